"""Writing the page and its files to a folder that is safe to upload."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from nettopo.course.settings import Course, load_course
from nettopo.errors import NettopoError
from nettopo.explorer.own import explore
from nettopo.explorer.page import FILE as EXPLORER_FILE
from nettopo.explorer.page import ROWS_MARKER, explorer_page
from nettopo.files import DRAFT_SUFFIX, digest, replacing, require_ours, write_text
from nettopo.output.delivery import COMPANIONS
from nettopo.publish.clips import clips_of, cut_clips
from nettopo.publish.ledger import Ledger, read_ledger
from nettopo.publish.page import languages_of, page_of, player_of
from nettopo.publish.snippets import checked_base
from nettopo.publish.videos import Video, find_videos
from nettopo.storage.archive import holds_rows

TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".arff", ".data", ".dat", ".tab", ".parquet"}
ROWS_OF_NUMBERS = re.compile(r"(?:^.*\d[,;\t| ]+-?\d.*\n){4}", re.MULTILINE)


def may_hold_rows(path: Path) -> bool:
    """A table, a table's trace under any name, an explorer of one, or a trace that a kill left half written."""
    if path.suffix == DRAFT_SUFFIX:
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    if path.suffix.lower() in (".html", ".htm"):
        with path.open(encoding="latin-1") as text:
            return ROWS_MARKER in text.read(1000)
    if path.suffix.lower() == ".txt":
        with path.open(encoding="latin-1") as text:
            return bool(ROWS_OF_NUMBERS.search(text.read(10_000).replace("\0", "")))
    return Path(path.name.lower().removesuffix(".gz").removesuffix(".zip")).suffix in TABLES or holds_rows(path)


def check_holds_no_rows(site: Path, earlier: Ledger, remedy: str) -> None:
    for path in site.rglob("*"):
        if path.is_file() and may_hold_rows(path) and not earlier.lists(site, path.relative_to(site).as_posix()):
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


def pages_beside(videos: list[list[Video]], course: Course) -> dict[str, str]:
    """The explorer, and a small player for each edition."""
    languages = {language.code: language for language in languages_of(videos)}
    editions = [video for each in videos for video in each]
    players = {video.file(".html"): player_of(video, languages[video.manifest.language]) for video in editions}
    if taken := players.keys() & {"index.html", EXPLORER_FILE}:
        raise NettopoError(f"the player of a video would replace {taken.pop()}; give that video another name")
    return {EXPLORER_FILE: explorer_page(list(languages.values()), course), **players}


def publish(
    folder: Path, base_url: str = "", with_clips: bool = False, out: Path | None = None, explored: Iterable[str] = ()
) -> Path:
    """`explored` names traces whose networks, with their rows, are to be published too."""
    base = checked_base(base_url)
    course = load_course()
    videos = find_videos(folder, course.videos)
    site = out or folder
    index = site / "index.html"
    require_ours(index, lambda path: read_ledger(path) is not None)

    played = [editions[0] for editions in videos]
    earlier = read_ledger(index, [name for video in played for name in clips_of(video).names]) or Ledger()
    check_holds_no_rows(site, earlier, f"move it away, or run: nettopo publish {folder} --out NEW_FOLDER")
    explorers = {f"explore-{Path(trace).stem}.html": explore(trace).page for trace in explored}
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
        for name, text in (pages_beside(videos, course) | explorers).items():
            sources[name] = Path(scratch, name)
            write_text(sources[name], text)
        place(site, page_of(videos, base, clips, course, list(explorers)), sources, clipped, earlier)
    return index
