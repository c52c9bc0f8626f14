"""Videos end to end in one file, without re-encoding them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import merge
from itertools import accumulate, chain, repeat
from pathlib import Path
from typing import Any

import av
import numpy as np

from nettopo.errors import NettopoError
from nettopo.media.convert import open_video, streamable
from nettopo.media.sound import PACKET, RATE, add_sound_stream, encoded, read_sound


def facts_of(path: Path) -> tuple[object, Fraction, bool]:
    """What must be alike in all, the picture's exact length, and whether it has sound."""
    with open_video(path) as video:
        stream = video.streams.video[0]
        likeness = (stream.codec_context.name, stream.width, stream.height, stream.codec_context.extradata)
        assert stream.guessed_rate
        rate = Fraction(stream.guessed_rate.numerator, stream.guessed_rate.denominator)
        return (likeness, rate), stream.frames / rate, bool(video.streams.audio)


def as_aac(samples: Any) -> list[bytes]:
    with av.open("-", "w", "null") as nowhere:
        return [bytes(packet) for packet in encoded(add_sound_stream(nowhere), samples)][1:]


def sound_of(path: Path) -> list[bytes]:
    """Packets from time 0 on. Only sound that is not a narration's is encoded again."""
    with open_video(path) as video:
        if not video.streams.audio:
            return []
        codec = video.streams.audio[0].codec_context
        if (codec.name, codec.sample_rate, codec.channels) == ("aac", RATE, 1):
            return [bytes(packet) for packet in video.demux(audio=0) if packet.pts is not None and packet.pts >= 0]
    return as_aac(read_sound(path))


def sound_packets(paths: Sequence[Path], starts: list[Fraction], stream: av.AudioStream) -> Iterator[av.Packet]:
    """Each video's sound starts at the packet nearest to its picture, so no error adds up."""
    silence, slots = as_aac(np.zeros(4 * PACKET))[2], [round(start * RATE / PACKET) for start in starts]
    for path, first, end in zip(paths, slots, slots[1:], strict=False):
        for slot, data in zip(range(first, end), chain(sound_of(path), repeat(silence)), strict=False):
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, RATE), True
            packet.pts = packet.dts = slot * PACKET
            packet.duration = PACKET
            yield packet


def picture_packets(paths: Sequence[Path], starts: list[Fraction], stream: av.VideoStream) -> Iterator[av.Packet]:
    for path, start in zip(paths, starts, strict=False):
        with open_video(path) as video:
            for packet in video.demux(video=0):
                if packet.pts is not None and packet.dts is not None and packet.time_base:
                    shift = round(start / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                    yield packet


def join(paths: Sequence[Path], titles: Sequence[str], target: Path) -> list[float]:
    """Each becomes a chapter. Returns when each starts, and the end."""
    kinds, lengths, have_sound = zip(*map(facts_of, paths), strict=True)
    if odd := next((path for path, kind in zip(paths, kinds, strict=True) if kind != kinds[0]), None):
        raise NettopoError(f"{odd.name} and {paths[0].name} differ in size, rate or encoding; render all with one -q")
    starts = list(accumulate(lengths, initial=Fraction()))
    with open_video(paths[0]) as first, streamable(target) as film:
        tracks = [picture_packets(paths, starts, film.add_stream_from_template(first.streams.video[0]))]
        if any(have_sound):
            tracks.append(sound_packets(paths, starts, add_sound_stream(film)))
        marks = [round(1000 * start) for start in starts]
        film.set_chapters(
            [
                {
                    "id": index,
                    "start": marks[index],
                    "end": marks[index + 1],
                    "time_base": Fraction(1, 1000),
                    "metadata": {"title": title},
                }
                for index, title in enumerate(titles)
            ]
        )
        for packet in merge(*tracks, key=lambda packet: float((packet.dts or 0) * (packet.time_base or 0))):
            film.mux(packet)
    return list(map(float, starts))
