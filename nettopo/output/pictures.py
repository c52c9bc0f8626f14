"""Stills and frames as PNG files that say whose they are."""

from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from nettopo.arrays import Array
from nettopo.files import replacing, require_ours
from nettopo.theme import THEMES

SOFTWARE = "nettopo"


def is_our_picture(path: Path) -> bool:
    """It is signed, or it is a frame as Manim saves one of ours: RGBA, with our background in the corner."""
    try:
        with Image.open(path, formats=["PNG"]) as image:
            if image.info.get("Software") == SOFTWARE:
                return True
            corner = image.crop((0, 0, 1, 1)).tobytes().hex().upper()
            return not image.info and any(f"#{corner}" == f"{theme.background}FF" for theme in THEMES.values())
    except OSError:
        return False


def cropped(pixels: Array, background: Array) -> Array:
    """To what differs from the background, with a thin margin."""
    drawn = (pixels != background).any(axis=2)
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    if not len(rows):
        return pixels
    margin = len(pixels) // 60
    top, left = max(rows[0] - margin, 0), max(columns[0] - margin, 0)
    return pixels[top : rows[-1] + margin + 1, left : columns[-1] + margin + 1]


def save_picture(pixels: Array, path: Path) -> None:
    require_ours(path, is_our_picture)
    signature = PngImagePlugin.PngInfo()
    signature.add_text("Software", SOFTWARE)
    with replacing(path) as draft:
        Image.fromarray(pixels).save(draft, "PNG", pnginfo=signature, compress_level=3)
