"""RGBA to limited-range YUV 4:2:0, for one box of a frame.

The matrix is BT.601's, and the file says so. BT.709's has a blue factor above 2, which Chromium's software
decoder clips: our orange then shows 7 levels off.
"""

from collections import deque

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.compiling import Clip, i32, index, kernel


@kernel
def convert(pixels: Array, luma: Array, blue: Array, red: Array, box: Clip) -> None:
    """`pixels` is packed RGBA, and the box has even sides. The factors are BT.601's, times 2¹⁶."""
    left, top, right, bottom = box
    for y in range(top // 2, bottom // 2):
        for row in (2 * y, 2 * y + 1):
            source, target = pixels[row, left:right], luma[row, left:right]
            for x in range(right - left):
                p = source[index(x)]
                r, g, b = i32(p & 255), i32(p >> 8 & 255), i32(p >> 16 & 255)
                target[index(x)] = i32(i32(16829 * r) + i32(33039 * g) + i32(6416 * b) + 1081344) >> 16
        upper, lower = pixels[2 * y, left:right], pixels[2 * y + 1, left:right]
        to_blue, to_red = blue[y, left // 2 : right // 2], red[y, left // 2 : right // 2]
        for x in range((right - left) // 2):
            p, q = upper[index(2 * x)], upper[index(2 * x + 1)]
            s, t = lower[index(2 * x)], lower[index(2 * x + 1)]
            both = i32((p & 0xFF00FF) + (q & 0xFF00FF) + (s & 0xFF00FF) + (t & 0xFF00FF))
            r, b = i32(both & 0xFFFF), i32(both >> 16)
            g = i32(i32((p & 0xFF00) + (q & 0xFF00) + (s & 0xFF00) + (t & 0xFF00)) >> 8)
            to_blue[index(x)] = i32(i32(28784 * b) - i32(9714 * r) - i32(19070 * g) + 33685504) >> 18
            to_red[index(x)] = i32(i32(28784 * r) - i32(24103 * g) - i32(4681 * b) + 33685504) >> 18


def planes(frame: Array) -> tuple[Array, Array, Array]:
    """The Y, U and V planes of a (3/2 height, width) buffer."""
    height, width = len(frame) * 2 // 3, frame.shape[1]
    blue, red = frame[height:].reshape(2, height // 2, width // 2)
    return frame[:height], blue, red


class Converter:
    """Buffers that take turns, so that an encoder can still read the earlier ones."""

    def __init__(self, width: int, height: int, buffers: int) -> None:
        self.whole, self.is_blank = (0, 0, width, height), True
        # Each with the boxes that have changed since it was last brought up to date.
        self.buffers = deque((np.empty((height * 3 // 2, width), np.uint8), {self.whole}) for _ in range(buffers))

    def updated(self, rgba: Array, changed: set[Clip]) -> Array:
        """The next buffer, holding a frame that differs from the last only in these boxes."""
        latest = self.buffers[0][0]
        self.buffers.rotate()
        buffer, stale = self.buffers[0]
        if self.is_blank:
            changed, self.is_blank = {self.whole}, False
        if stale - changed:
            buffer[:] = latest
        for box in changed:
            convert(rgba.view(np.uint32)[..., 0], *planes(buffer), box)
        for _, boxes in self.buffers:
            boxes |= changed
        stale.clear()
        return buffer
