"""What a page was published with. The list stands in the page itself, so a site holds nothing else."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from nettopo.files import digest

SEALED = re.compile(r"(?s)(?P<page>.*)<!-- nettopo (?P<seal>\w+) (?P<ledger>[^\n]*) -->\n")
CLIP_LINK = re.compile(r'<a download href="(clips/[^"/]+)"')
OWN_MARKUP = ('<link rel="icon" href="data:,">', '<section class="snippet" data-site=', "nettopo.</footer>")


@dataclass
class Ledger:
    files: dict[str, list[str]] = field(default_factory=dict)  # for each path in the site, the digests that are ours
    clipped: list[str] = field(default_factory=list)  # the digests of the videos whose clips these are

    def lists(self, site: Path, name: str) -> bool:
        return (site / name).is_file() and digest(site / name) in self.files.get(name, ())

    def appended_to(self, page: str) -> str:
        text = json.dumps(asdict(self), sort_keys=True).replace("-", r"\u002d")  # so that no name ends the comment
        return f"{page}<!-- nettopo {seal_of(page)} {text} -->\n"


def seal_of(page: str) -> str:
    return sha256(page.encode()).hexdigest()


def read_ledger(index: Path, clip_names: Iterable[str] = ()) -> Ledger | None:
    """None unless it is our page, as we wrote it.

    A page of ours with no ledger stands for the clips that it links to, and for those of the given names.
    """
    text = index.read_text(encoding="utf-8", errors="replace") if index.is_file() else ""
    if sealed := SEALED.match(text):
        is_unchanged = sealed.end() == len(text) and sealed["seal"] == seal_of(sealed["page"])
        return Ledger(**json.loads(sealed["ledger"])) if is_unchanged else None
    if not all(markup in text for markup in OWN_MARKUP):
        return None
    names = [*map(unquote, CLIP_LINK.findall(text)), *clip_names]
    return Ledger({name: [digest(index.parent / name)] for name in names if (index.parent / name).is_file()})
