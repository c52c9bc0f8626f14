"""Sound as mono samples at one rate: reading it, and adding it to a video."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import av.filter
import numpy as np
from av.container import OutputContainer

from nettopo.arrays import Array
from nettopo.media.convert import open_video, streamable

RATE = 48_000
PACKET = 1024  # samples in one packet of AAC
AAC = {"b": "80k", "aac_coder": "fast"}


def frame_of(samples: Array, rate: int = RATE) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples, np.float32)[None], "fltp", "mono")
    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
    return frame


def samples_of(frames: Iterable[av.AudioFrame]) -> Array:
    resampler = av.AudioResampler("fltp", "mono", RATE)
    pieces = [piece.to_ndarray()[0] for frame in (*frames, None) for piece in resampler.resample(frame)]
    return np.concatenate([np.zeros(0, np.float32), *pieces])


def read_sound(path: Path) -> Array:
    """Empty for a file without sound."""
    with open_video(path) as file:
        return samples_of(file.decode(audio=0) if file.streams.audio else ())


def limited(samples: Array, ceiling: float) -> Array:
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="fltp", sample_rate=RATE, layout="mono", time_base=Fraction(1, RATE))
    limiter = graph.add("alimiter", f"limit={ceiling}:level=false:latency=true")
    graph.link_nodes(source, limiter, graph.add("abuffersink")).configure()
    graph.push(frame_of(samples))
    graph.push(None)

    def pulled() -> Iterator[av.AudioFrame]:
        try:
            while isinstance(frame := graph.pull(), av.AudioFrame):
                yield frame
        except av.EOFError:
            return

    return samples_of(pulled())


def add_sound_stream(container: OutputContainer) -> av.AudioStream:
    return container.add_stream("aac", RATE, AAC, layout="mono")


def encoded(stream: av.AudioStream, samples: Array) -> list[av.Packet]:
    """The first packet only primes a decoder, and stands before time 0."""
    return [*stream.encode(frame_of(samples)), *stream.encode(None)]


def copy_with_sound(source: Path, target: Path, samples: Array) -> None:
    with streamable(target) as copy, open_video(source) as video:  # in this order, the two may be one file
        picture, sound = copy.add_stream_from_template(video.streams.video[0]), add_sound_stream(copy)
        waiting = encoded(sound, samples)[::-1]
        for packet in video.demux(video=0):
            if packet.dts is None or packet.time_base is None:
                continue
            while waiting and (waiting[-1].pts or 0) <= packet.dts * packet.time_base * RATE:
                copy.mux(waiting.pop())
            packet.stream = picture
            copy.mux(packet)
        copy.mux(waiting[::-1])
