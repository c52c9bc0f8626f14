"""Any trace as a video."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from tqdm import tqdm

from nettopo.course.catalogue import ANY_LAYERS, ANY_TRACE, QUALITIES
from nettopo.edition import Edition
from nettopo.errors import NettopoError, look_up, unwinding_on_sigterm
from nettopo.network.layers import Dense
from nettopo.output.delivery import check_target, deliver
from nettopo.output.manifest import Manifest
from nettopo.output.process import run_scene
from nettopo.storage import archive
from nettopo.trace import Trace, flaw_of, load

MOST_CLASSES_IN_3D = 4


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


def check_name(path: Path) -> None:
    if path.suffix != ".mp4":
        raise NettopoError(f"the video's name must end in .mp4, not {path}")


def scene_for(trace: Trace) -> Path:
    """A layer's three steps are worth watching only while three dimensions can hold the cuts between the classes."""
    is_crowded = len(trace.dataset.names) > MOST_CLASSES_IN_3D and trace.dataset.dimension > 3
    return ANY_LAYERS if trace.samples or is_crowded or trace.images is not None else ANY_TRACE


def render_trace(trace: Trace, path: Path, edition: Edition, quality: str, title: str, saves_trace: bool) -> None:
    look_up("quality", quality, QUALITIES)
    check_name(path)
    check_target(path, with_trace=saves_trace)
    if flaw := flaw_of(trace):
        raise NettopoError(f"what animate was given {flaw}; train or record it again")
    if others := [type(layer).__name__ for layer in trace.history.layers if not isinstance(layer, Dense)]:
        raise NettopoError(f"animate draws dense layers only, and this trace has a {others[0]} layer")
    with (
        unwinding_on_sigterm(),
        TemporaryDirectory(prefix="nettopo-") as scratch,
        TemporaryFile() as packed,  # it has no name, so no kill can leave the user's rows behind
        tqdm(desc="rendering", unit=" frames", leave=False) as bar,
    ):
        archive.pack(packed, trace)
        packed.seek(0)
        made = Path(scratch, "video.mp4")
        run_scene(
            scene_for(trace), quality, made, {**edition.environment, "NETTOPO_TITLE": title}, bar.update, stdin=packed
        )
        manifest = Manifest.load(made.with_suffix(".json"))
        manifest.name = path.stem.removesuffix(edition.stem(""))  # so that x.en.mp4 and x.ru.mp4 are one video
        packed.seek(0)
        deliver(made, path, manifest, packed.read() if saves_trace else None)


def animate(
    trace: Trace | str | Path,
    path: str | Path,
    language: str | None = None,
    quality: str = "m",
    theme: str | None = None,
    title: str | None = None,
) -> Video:
    """Render a trace to an MP4, with subtitles, a poster and a manifest beside it."""
    edition = Edition.chosen(language, theme)
    opened = trace if isinstance(trace, Trace) else load(trace)
    render_trace(opened, Path(path), edition, quality, title or "", saves_trace=False)
    return Video(Path(path).resolve())
