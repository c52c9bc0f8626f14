"""Frames in, one video file out. Encoding runs on its own thread, beside the drawing."""

from collections import deque
from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
from av.video.frame import PictureType
from av.video.reformatter import Colorspace

from nettopo.arrays import Array
from nettopo.media.holds import Repeats, runs
from nettopo.media.yuv import Converter
from nettopo.raster.compiling import Clip
from nettopo.raster.crew import cores

KEY_FRAME_GAP = 0.4  # seconds, at least, between those that clear ghosts
MOST_THREADS = 6  # each holds frames of its own
SHORTEST_HOLD = 0.6  # seconds, from which x264 is spared the repeats
WAITING_FRAMES = 6

# The matrix that yuv.convert uses, and sRGB's curve, so that a browser shows the colours that were drawn.
COLOUR_TAGS = {"colorspace": "smpte170m", "color_primaries": "bt709", "color_trc": "iec61966-2-1", "color_range": "tv"}
# A constant quantiser with fixed frame types needs no look-ahead, which is half of x264's time on these
# pictures. Fine key frames are cheap because most of the frame then stands still.
X264 = (
    "b-adapt=0:scenecut=0:weightp=0:weightb=0:ipratio=2.5:pbratio=1.5:"
    "me=dia:subme=1:partitions=p8x8,i4x4:8x8dct=0:deadzone-inter=14:deadzone-intra=8:dct-decimate=0:"
    "mvrange=64:mvrange-thread=64"  # equal, so that the number of threads changes no pixel
)
TUNING = {
    "libx264": {"preset": "veryfast", "qp": "27", "forced-idr": "1", "x264-params": X264},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "7", "row-mt": "1", "crf": "30", "b": "0"},
}


class Encoder:
    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        rate: Fraction,
        codec: str = "libx264",
        pixel_format: str = "yuv420p",
        options: Mapping[str, str] | None = None,
    ) -> None:
        self.container = av.open(str(path), "w")
        self.is_yuv = pixel_format.startswith("yuv")
        settings = {**(COLOUR_TAGS if self.is_yuv else {}), **TUNING.get(codec, {}), **(options or {})}
        self.size, self.pixel_format, self.time_base = size, pixel_format, 1 / rate
        self.stream = cast(av.VideoStream, self.container.add_stream(codec, rate=rate))
        # Never one thread, with which x264 makes other choices.
        self._configure(self.stream.codec_context, settings, threads=min(cores() + 1, MOST_THREADS))
        self.repeats: Repeats | None = None
        if (codec, pixel_format) == ("libx264", "yuv420p") and not options:
            self.repeats = Repeats(self._configure(av.CodecContext.create("libx264", "w"), settings, threads=1))
        self.frames = 0
        self.key_frames = {0}
        self.worker = ThreadPoolExecutor(1)
        self.pending: deque[Future[None]] = deque()  # of the frames that changed, oldest first
        self.frame: av.VideoFrame | None = None
        self.held_since = 0
        self.converter = Converter(*size, buffers=WAITING_FRAMES + 1)

    def _configure(self, context: av.VideoCodecContext, settings: dict[str, str], threads: int) -> av.VideoCodecContext:
        context.width, context.height = self.size
        context.pix_fmt, context.time_base, context.framerate = self.pixel_format, self.time_base, 1 / self.time_base
        context.thread_type, context.thread_count = "FRAME", threads
        context.options = dict(settings)
        return context

    def write(self, rgba: Array, changed: Collection[Clip], repeat: int = 1) -> None:
        """Add a frame that differs from the last one only in the `changed` boxes, which have even sides."""
        if changed or self.frame is None:
            self._submit()
            while len(self.pending) >= WAITING_FRAMES:
                self.pending.popleft().result()
            if self.pixel_format == "yuv420p":
                self.frame = av.VideoFrame.from_numpy_buffer(self.converter.updated(rgba, set(changed)), "yuv420p")
            else:
                matrix = Colorspace.ITU601 if self.is_yuv else None
                frame = av.VideoFrame.from_ndarray(rgba.copy(), "rgba")
                self.frame = frame.reformat(format=self.pixel_format, dst_colorspace=matrix)
        self.frames += repeat

    def _submit(self) -> None:
        hold = range(self.held_since, self.frames)
        self.held_since, numbers = self.frames, set(hold)
        if self.repeats:
            for run in runs(hold, self.key_frames, shortest=max(round(SHORTEST_HOLD / self.time_base), 2)):
                self.key_frames |= {run.start, run.stop}
                self.repeats.wanted[run.start] = len(run) - 1
                numbers -= set(run[1:])
        if self.frame is not None:
            self.pending.append(self.worker.submit(self._encode, self.frame, sorted(numbers)))

    def force_key_frame(self) -> None:
        """Make the next frame a key frame, so that a player seeks to it at once and a clip can be cut there."""
        self.key_frames = {frame for frame in self.key_frames if frame < self.frames} | {self.frames}

    def clear_ghosts(self) -> None:
        """Put a key frame soon. Other frames skip small differences, so the last of a fade would stay for good."""
        latest = max(self.key_frames)
        if latest < self.frames:
            self.key_frames.add(max(self.frames, latest + round(KEY_FRAME_GAP / self.time_base)))

    def _encode(self, frame: av.VideoFrame, numbers: list[int]) -> None:
        for number in numbers:
            frame.pts, frame.time_base = number, self.time_base
            frame.pict_type = PictureType.I if number in self.key_frames else PictureType.NONE
            self._mux(self.stream.encode(frame))

    def _mux(self, packets: list[av.Packet]) -> None:
        for packet in packets:
            for each in self.repeats.after(packet) if self.repeats else [packet]:
                self.container.mux(each)

    def close(self) -> None:
        with self.container, self.worker:
            self._submit()
            while self.pending:
                self.pending.popleft().result()
            self._mux(self.stream.encode())

    def abandon(self) -> None:
        self.worker.shutdown(cancel_futures=True)
        self.container.close()
