"""New files from a finished video."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import av.filter
from av.container import InputContainer, OutputContainer
from PIL.Image import Image

from nettopo.files import replacing

INTERLEAVING = 2  # seconds, at most, between a packet's time and that of its neighbours in a file
GIF_MAX_RATE = 50  # browsers slow down any GIF frame shorter than 1/50 s


def open_video(path: Path) -> InputContainer:
    return av.open(str(path.absolute()))  # FFmpeg would take the start of week1:a/x.mp4 for a protocol


@contextmanager
def streamable(target: Path) -> Iterator[OutputContainer]:
    """An MP4 gets its index first, so that it plays while it downloads."""
    container = target.suffix.removeprefix(".")
    options = {"movflags": "faststart"} if container in ("mp4", "mov") else {}
    with replacing(target) as draft, av.open(str(draft), "w", container, options=options) as file:
        yield file


def copy_for_streaming(source: Path, target: Path, start: float = 0, end: float = float("inf")) -> None:
    """Copy a video, or the part between two key frames, without re-encoding."""
    with open_video(source) as video, streamable(target) as copy:
        streams = {stream.index: copy.add_stream_from_template(stream) for stream in video.streams}
        if start:
            video.seek(int(max(start - INTERLEAVING, 0) * av.time_base))
        for packet in video.demux():
            if packet.dts is None or packet.pts is None or packet.time_base is None:
                continue
            time = packet.pts * packet.time_base
            if time > end + INTERLEAVING:
                break
            if (start - 1e-3 <= time or not start) and time < end - 1e-3:
                shift = round(start / packet.time_base)
                packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
                packet.stream = streams[packet.stream_index]
                copy.mux(packet)


def frames(source: Path, start: float = 0, end: float = float("inf")) -> Iterator[av.VideoFrame]:
    """The frames from `start` up to `end`, in seconds."""
    with open_video(source) as video:
        video.streams.video[0].codec_context.thread_type = "AUTO"
        video.seek(int(start * av.time_base))
        for frame in video.decode(video=0):
            time = (frame.time or 0) + 1e-4
            if time >= end:
                return
            if time >= start:
                yield frame


def frame_at(source: Path, seconds: float) -> Image:
    return next(frames(source, seconds)).to_image()


def frame_rate(source: Path) -> Fraction:
    with open_video(source) as video:
        rate = video.streams.video[0].guessed_rate or 0
        return Fraction(rate.numerator, rate.denominator)


def write_gif(
    source: Path,
    target: Path,
    start: float = 0,
    end: float = float("inf"),
    width: int | None = None,
    max_rate: int = GIF_MAX_RATE,
) -> None:
    """A looping GIF. Two passes, palette then frames, keep memory flat in the video's length."""
    stride = -(-frame_rate(source) // max_rate)
    rate = frame_rate(source) / stride

    def pictures(every: int) -> Iterator[av.VideoFrame]:
        for number, frame in enumerate(islice(frames(source, start, end), 0, None, every)):
            height = width and round(width * frame.height / frame.width)
            picture = frame.reformat(width, height, "bgra", interpolation="AREA")
            picture.pts, picture.time_base = number, 1 / rate
            yield picture

    first = next(pictures(1))
    size = {"width": first.width, "height": first.height}
    counting = av.filter.Graph()
    buffer = counting.add_buffer(format=first.format, time_base=1 / rate, **size)  # type: ignore[arg-type]
    counting.link_nodes(buffer, counting.add("palettegen"), counting.add("buffersink")).configure()
    for picture in pictures(stride * max(1, int(rate // 2))):
        counting.vpush(picture)
    counting.vpush(None)
    palette = counting.vpull()

    mapping = av.filter.Graph()
    picture_input = mapping.add_buffer(format=first.format, time_base=1 / rate, **size)  # type: ignore[arg-type]
    palette_input = mapping.add_buffer(width=16, height=16, format=palette.format, time_base=1 / rate)
    use = mapping.add("paletteuse", "dither=none:diff_mode=rectangle")
    picture_input.link_to(use, 0, 0)
    palette_input.link_to(use, 0, 1)
    mapping.link_nodes(use, mapping.add("buffersink")).configure()
    palette.pts = 0
    palette_input.push(palette)
    palette_input.push(None)
    with replacing(target) as draft, av.open(str(draft), "w", "gif") as gif:
        stream = gif.add_stream("gif", rate=rate, pix_fmt="pal8", **size)  # type: ignore[call-overload]
        for picture in pictures(stride):
            picture_input.push(picture)
            gif.mux(stream.encode(mapping.vpull()))
        gif.mux(stream.encode())
