"""Text to paste into another site, so that a video plays there."""

from html import escape
from urllib.parse import quote, urlsplit

from nettopo.errors import NettopoError
from nettopo.publish.videos import Video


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


def player(video: Video, base: str, track_name: str) -> str:
    manifest = video.manifest
    source, poster, track = (attribute(base + quote(video.file(suffix))) for suffix in (".mp4", ".png", ".vtt"))
    # With crossorigin, a host that sends no CORS header blocks the video itself. So ask for it only when
    # the captions are not in the picture and the track has to load.
    cors = ' crossorigin="anonymous"' * (manifest.clean and bool(urlsplit(base).netloc))
    title, language = attribute(manifest.title), manifest.language
    return (
        f'<video controls playsinline preload="none"{cors} poster="{poster}" title="{title}"'
        f' style="width:100%;max-width:960px;aspect-ratio:{manifest.width:d}/{manifest.height:d}">\n'
        f'  <source src="{source}" type="video/mp4">\n'
        f'  <track kind="captions" src="{track}" srclang="{language}" label="{attribute(track_name)}"'
        f"{' default' * manifest.clean}>\n"
        f'  <a href="{source}">{title}</a>\n'
        "</video>"
    )


def snippets(video: Video, base: str, track_name: str) -> dict[str, str]:
    html = player(video, base, track_name)
    # MkDocs serves page.md as page/, one level below the files beside it, and leaves raw HTML as it is.
    is_relative = not (base.startswith("/") or urlsplit(base).netloc)
    return {
        "HTML, Moodle, Canvas": html,
        "MkDocs": player(video, "../" + base, track_name) if is_relative else html,
        "Quarto": f"```{{=html}}\n{html}\n```",
        "MyST": f"```{{raw}} html\n{html}\n```",
    }
