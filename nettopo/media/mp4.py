"""Whether an MP4 file is all there, from the sizes that its own boxes declare."""

from pathlib import Path


def is_truncated(path: Path) -> bool:
    """False for a file that is no MP4 at all."""
    size = path.stat().st_size
    kinds, end = [], 0
    with path.open("rb") as file:
        while len(header := file.read(8)) == 8 and (length := int.from_bytes(header[:4])) >= 8:
            kinds.append(header[4:])
            end = file.seek(end + length)
    return kinds[:1] == [b"ftyp"] and (b"mdat" not in kinds or (end > size and kinds[-1] in (b"mdat", b"moov")))
