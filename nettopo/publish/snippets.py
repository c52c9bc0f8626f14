"""Text to paste into another site, so that a video plays there."""

from base64 import b64encode
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from nettopo.errors import NettopoError
from nettopo.publish.videos import Video

BASE = "\n\n"  # stands for the folder's address; `attribute` leaves no line break in a title
WIDTH, CONTROLS = 960, 72  # pixels


class Snippet(NamedTuple):
    """The folder's address goes between the pieces, so that a served page can put its own there."""

    pieces: list[str]
    base: str

    def __str__(self) -> str:
        return self.base.join(self.pieces)


def checked_base(base_url: str) -> str:
    refusal = NettopoError(f"--base-url must be a folder's http(s) address or path, not {base_url!r}")
    try:
        parts = urlsplit(base_url)
        _ = parts.port, base_url.encode()  # each raises if it is malformed
    except ValueError:
        raise refusal from None
    if (
        parts.scheme not in ("", "http", "https")
        or parts.query
        or parts.fragment
        or (parts.scheme and not parts.hostname)
    ):
        raise refusal
    return quote(base_url.rstrip("/") + "/", safe="/:%@[]") if base_url else ""


def attribute(text: str) -> str:
    """Escaped for HTML, and for the Markdown fence or template around it."""
    return escape(" ".join(text.split())).replace("`", "&#96;").replace("{", "&#123;")


def video_element(video: Video, track_name: str) -> str:
    """The captions stand in the text itself, because a track from another host would need CORS."""
    manifest, title = video.manifest, attribute(video.manifest.title)
    source, poster = (BASE + quote(video.file(suffix)) for suffix in (".mp4", ".png"))
    track = f"data:text/vtt;base64,{b64encode(manifest.vtt().encode()).decode()}"
    return (
        f'<video controls playsinline preload="none" {size_of(video, 0)} poster="{poster}" title="{title}"'
        f' style="max-width:100%;height:auto">\n'
        f'  <source src="{source}" type="video/mp4">\n'
        f'  <track kind="captions" srclang="{manifest.language}" label="{attribute(track_name)}"'
        f'{" default" * manifest.clean} src="{track}">\n'
        f'  <a href="{source}">{title}</a>\n'
        "</video>"
    )


def size_of(video: Video, below: int) -> str:
    """Moodle sizes a player by these attributes, and not by its style."""
    return f'width="{WIDTH}" height="{round(WIDTH * video.manifest.height / video.manifest.width) + below}"'


def frame_element(video: Video) -> str:
    source, title = BASE + quote(video.file(".html")), attribute(video.manifest.title)
    return (
        f'<iframe src="{source}" title="{title}" {size_of(video, CONTROLS)} loading="lazy" allowfullscreen'
        ' style="max-width:100%;border:0"></iframe>'
    )


def snippets(video: Video, base: str, track_name: str) -> dict[str, Snippet]:
    frame, place = frame_element(video), attribute(base)
    # MkDocs serves page.md as page/, one level below the files beside it, and leaves raw HTML as it is.
    is_relative = not (base.startswith("/") or urlsplit(base).netloc)
    return {
        "iframe": Snippet(frame.split(BASE), place),
        "HTML, Moodle, Canvas": Snippet(video_element(video, track_name).split(BASE), place),
        "MkDocs": Snippet(frame.split(BASE), "../" * is_relative + place),
        "Quarto": Snippet(f"```{{=html}}\n{frame}\n```".split(BASE), place),
        "MyST": Snippet(frame.split(BASE), place),  # both Jupyter Book 2 and Sphinx take an iframe as it stands
    }
