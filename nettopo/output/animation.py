"""Any trace as a video."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from nettopo.edition import Edition
from nettopo.errors import NettopoError, look_up
from nettopo.network.layers import Dense
from nettopo.output.catalogue import QUALITIES
from nettopo.output.manifest import Manifest
from nettopo.output.rendering import PACKAGE, deliver, lock_for, run_manim
from nettopo.trace import Trace, load


@dataclass(frozen=True)
class Video:
    """A rendered file. As the value of a Jupyter cell, it plays there."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        # Embedded, because a notebook may be served from anywhere but this folder.
        source = f"data:video/mp4;base64,{b64encode(self.path.read_bytes()).decode()}"
        return f'<video controls playsinline style="max-width:100%" src="{source}"></video>'


def check_target(path: Path) -> None:
    if path.suffix != ".mp4" or path.is_dir():
        raise NettopoError(f"the video's name must end in .mp4, not {path}")
    companion = path.with_suffix(".json")
    strangers = [path.with_suffix(suffix) for suffix in (".json", ".png", ".srt", ".vtt")]
    try:
        Manifest.load(companion)
    except (NettopoError, OSError):
        if taken := [other for other in strangers if other.exists()]:
            raise NettopoError(
                f"{taken[0]} is not nettopo's and would be overwritten; name the video otherwise"
            ) from None


def animate(
    trace: Trace | str | Path,
    path: str | Path,
    language: str | None = None,
    quality: str = "m",
    theme: str | None = None,
    title: str | None = None,
) -> Video:
    """Render a trace to an MP4, with subtitles, a poster and a manifest beside it."""
    trace, path, default = trace if isinstance(trace, Trace) else load(trace), Path(path), Edition.current()
    edition = Edition(language or default.language, theme or default.theme, default.clean)
    look_up("quality", quality, QUALITIES)
    check_target(path)
    if others := [type(layer).__name__ for layer in trace.network.layers if not isinstance(layer, Dense)]:
        raise NettopoError(f"animate draws dense layers only, and this trace has a {others[0]} layer")
    with TemporaryDirectory(prefix="nettopo-") as scratch, tqdm(desc="rendering", unit=" frames", leave=False) as bar:
        saved, made = Path(scratch, "trace.npz"), Path(scratch, "video.mp4")
        trace.save(saved)
        environment = {**edition.environment, "NETTOPO_TRACE": str(saved), "NETTOPO_TITLE": title or ""}
        run_manim(PACKAGE / "film" / "generic" / "any_trace.py", quality, made, environment, bar.update)
        manifest = Manifest.load(made.with_suffix(".json"))
        manifest.name = path.stem.removesuffix(edition.stem(""))  # so that x.en.mp4 and x.ru.mp4 are one video
        with lock_for(path):
            deliver(made, path, manifest)
    return Video(path.resolve())
