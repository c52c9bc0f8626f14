"""PSNR of our encoding beside Manim's default encoding of the same frames: `quality.py disk_ring`."""

import sys
from collections.abc import Collection
from fractions import Fraction
from pathlib import Path

import numpy as np
from manim import config
from manim._config.video_encoder import VideoEncoderSpec
from manim.scene.video_segment_encoder import VideoSegmentEncoder
from manim.utils.module_ops import scene_classes_from_file

from nettopo.arrays import Array
from nettopo.course.catalogue import scene_files
from nettopo.media import yuv
from nettopo.media.convert import frames
from nettopo.media.encoder import Encoder
from nettopo.raster.compiling import Clip

EVERY = 53  # frames; a prime, so that the sample does not fall on one kind of frame
WIDTH, HEIGHT = 1920, 1080

spec = VideoEncoderSpec("mp4", "libx264", "yuv420p", WIDTH, HEIGHT, Fraction(60), (("crf", "23"),))
stock, write, originals = VideoSegmentEncoder(target=Path("stock.mp4"), spec=spec), Encoder.write, {}


def write_both(encoder: Encoder, rgba: Array, changed: Collection[Clip], repeat: int = 1) -> None:
    for number in range(encoder.frames, encoder.frames + repeat):
        if number % EVERY == 0:
            originals[number] = np.empty((HEIGHT * 3 // 2, WIDTH), np.uint8)
            yuv.convert(rgba.view(np.uint32)[..., 0], *yuv.planes(originals[number]), (0, 0, WIDTH, HEIGHT))
    stock.write_frame(rgba, repeat=repeat)
    write(encoder, rgba, changed, repeat)


def luma_psnr(video: Path) -> float:
    """Of luma alone, because the two sides subsample colour with different filters."""
    pairs = ((frame.to_ndarray(), originals[n]) for n, frame in enumerate(frames(video)) if n in originals)
    return 10 * np.log10(255**2 / np.mean([np.mean((a[:HEIGHT] - b[:HEIGHT].astype(float)) ** 2) for a, b in pairs]))


Encoder.write = write_both
config.quality, config.output_file, config.progress_bar = "high_quality", str(Path("ours.mp4").resolve()), "none"
scene_classes_from_file(scene_files()[sys.argv[1]], full_list=True)[0]().render()
stock.finish()
print(f"PSNR {luma_psnr(Path('ours.mp4')):.2f} dB; Manim's default {luma_psnr(Path('stock.mp4')):.2f} dB")
