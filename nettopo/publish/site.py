"""Writing the page and its files to a folder that is safe to upload."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from nettopo.course.settings import load_course
from nettopo.errors import NettopoError
from nettopo.files import DRAFT_SUFFIX, digest, replacing, require_ours, write_text
from nettopo.output.delivery import COMPANIONS
from nettopo.publish.clips import clips_of, cut_clips
from nettopo.publish.ledger import Ledger, read_ledger
from nettopo.publish.page import page_of
from nettopo.publish.snippets import checked_base
from nettopo.publish.videos import find_videos
from nettopo.storage.archive import holds_rows

TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".data", ".dat", ".tab", ".parquet"}
ROWS_OF_NUMBERS = re.compile(r"(?:^.*\d[,;\t| ]+-?\d.*\n){4}", re.MULTILINE)


def may_hold_rows(path: Path) -> bool:
    """A table, a table's trace under any name, or a trace that a kill left half written."""
    if path.suffix == DRAFT_SUFFIX:
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    if path.suffix.lower() == ".txt":
        with path.open(encoding="latin-1") as text:
            return bool(ROWS_OF_NUMBERS.search(text.read(10_000).replace("\0", "")))
    return Path(path.name.lower().removesuffix(".gz").removesuffix(".zip")).suffix in TABLES or holds_rows(path)


def check_holds_no_rows(site: Path, remedy: str) -> None:
    for path in site.rglob("*"):
        if path.is_file() and may_hold_rows(path):
            raise NettopoError(f"{path} holds rows of a table, and would be uploaded with the page; {remedy}")


def remove_unused(site: Path, earlier: Ledger, used: Iterable[str]) -> None:
    """Our own files that the page no longer links to, such as the clips of a removed video."""
    for name in earlier.files.keys() - set(used):
        if (site / name).resolve().is_relative_to(site.resolve()) and earlier.lists(site, name):
            (site / name).unlink()
    with suppress(OSError):
        (site / "clips").rmdir()


def place(site: Path, page: str, sources: dict[str, Path], clipped: list[str], earlier: Ledger) -> None:
    """While files change places the page lists both the old and the new, so that a kill orphans none."""
    current = Ledger({name: [digest(source)] for name, source in sources.items()}, clipped)
    names = earlier.files | current.files
    both = Ledger({name: [*earlier.files.get(name, ()), *current.files.get(name, ())] for name in names})
    for name in sources:
        require_ours(site / name, lambda path: both.lists(site, path.relative_to(site).as_posix()))
    write_text(site / "index.html", both.appended_to(page))
    for name, source in sources.items():
        if not current.lists(site, name):
            with replacing(site / name) as draft:
                shutil.copyfile(source, draft)
    remove_unused(site, earlier, used=sources)
    write_text(site / "index.html", current.appended_to(page))


def publish(folder: Path, base_url: str = "", with_clips: bool = False, out: Path | None = None) -> Path:
    base = checked_base(base_url)
    course = load_course()
    videos = find_videos(folder, course.videos)
    site = out or folder
    index = site / "index.html"
    require_ours(index, lambda path: read_ledger(path) is not None)
    check_holds_no_rows(site, f"move it away, or run: nettopo publish {folder} --out NEW_FOLDER")

    played = [editions[0] for editions in videos]
    earlier = read_ledger(index, [name for video in played for name in clips_of(video).names]) or Ledger()
    files = [video.file(suffix) for editions in videos for video in editions for suffix in (".mp4", *COMPANIONS)]
    sources = {name: folder / name for name in files}
    if site.resolve() == folder.resolve():  # these are the renders themselves, and not the page's copies
        earlier.files = {name: known for name, known in earlier.files.items() if name not in sources}
        sources = {}

    clips, clipped = {}, []
    with TemporaryDirectory(prefix="nettopo-") as scratch:
        for video in tqdm(played, "clips", leave=False, delay=0.5):
            names, version = clips_of(video).names, digest(video.path)
            are_current = version in earlier.clipped and all(earlier.lists(site, name) for name in names)
            if not (with_clips or earlier.files.keys() & names):
                continue
            if not are_current:
                cut_clips(video, Path(scratch))
            sources |= {name: (site if are_current else Path(scratch)) / name for name in names}
            clips[video.path] = clips_of(video)
            clipped.append(version)
        place(site, page_of(videos, base, clips, course), sources, clipped, earlier)
    return index
