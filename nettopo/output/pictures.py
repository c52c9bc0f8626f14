"""Stills and frames as PNG files that say whose they are."""

from pathlib import Path

from PIL import Image, PngImagePlugin

from nettopo.arrays import Array
from nettopo.edition import THEMES
from nettopo.files import replacing, require_ours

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


def save_picture(pixels: Array, path: Path) -> None:
    require_ours(path, is_our_picture)
    signature = PngImagePlugin.PngInfo()
    signature.add_text("Software", SOFTWARE)
    with replacing(path) as draft:
        Image.fromarray(pixels).save(draft, "PNG", pnginfo=signature, compress_level=3)
