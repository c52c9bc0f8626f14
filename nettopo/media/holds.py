"""A picture that stands still, as a key frame and then frames of H.264 that only say "no change".

Those are the same after any key frame, so x264 makes them once, from a blank picture.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise

import av
import numpy as np
from av.video.frame import PictureType

LONGEST_RUN = 240  # frames; after 250, x264 would put in a key frame of its own


def runs(hold: range, key_frames: Collection[int], shortest: int) -> list[range]:
    """The parts of a hold that are worth a key frame at each end. They start at one if they can."""
    keys = [frame for frame in hold if frame in key_frames]
    if not keys or keys[0] - hold.start >= shortest:
        keys.insert(0, hold.start)
    starts = [start for key, end in pairwise([*keys, hold.stop]) for start in range(key, end, LONGEST_RUN)]
    return [range(start, end) for start, end in pairwise([*starts, hold.stop]) if end - start >= shortest]


class Repeats:
    def __init__(self, codec: av.VideoCodecContext) -> None:
        """`codec` is an unused encoder with the video's size and settings."""
        self.codec = codec
        self.blank = np.full((codec.height * 3 // 2, codec.width), 128, np.uint8)
        self.given = 0
        self.packets: list[bytes] = []
        self.wanted: dict[int, int] = {}  # how many repeats follow the key frame that starts each run
        self.next_dts: int | None = None

    def after(self, packet: av.Packet) -> Iterator[av.Packet]:
        """A packet of the video, then any repeats of it. x264 has not seen those, so decoding is timed anew."""
        assert packet.pts is not None and packet.dts is not None and packet.time_base
        start, count = packet.pts, self.wanted.pop(packet.pts, 0)
        repeats = map(av.Packet, self.first(count) if count else [])
        stream, time_base = packet.stream, packet.time_base
        self.next_dts = packet.dts if self.next_dts is None else self.next_dts
        for offset, each in enumerate([packet, *repeats]):
            each.stream, each.time_base, each.duration = stream, time_base, 1
            each.pts, each.dts = start + offset, self.next_dts
            self.next_dts += 1
            yield each

    def first(self, count: int) -> list[bytes]:
        """What shows a key frame that many more times."""
        while len(self.packets) <= count:
            frame = av.VideoFrame.from_numpy_buffer(self.blank, "yuv420p")
            frame.pts = self.given
            frame.pict_type = PictureType.P if self.given else PictureType.I  # no B, so that a run can stop anywhere
            self.packets += map(bytes, self.codec.encode(frame))
            self.given += 1
        return self.packets[1 : count + 1]
