from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nettopo.media.encoder import Encoder
from nettopo.media.holds import LONGEST_RUN, runs

WHOLE = (0, 0, 96, 64)


def picture(number):
    rgba = np.full((64, 96, 4), 255, np.uint8)
    rgba[8:40, 2 * number : 2 * number + 20, :3] = 6 * number
    return rgba


@pytest.mark.parametrize("options", [None, {"bf": "0"}], ids=["spared", "encoded"])
@pytest.mark.parametrize("lengths", [[700, 1, 1, 1, 40, 1, 5, 1, 1, 90], [1, 50, 1, 1], [50], [1]])
def test_holds_of_any_length_keep_their_picture_and_the_frame_rate(lengths, options, tmp_path):
    encoder = Encoder(tmp_path / "v.mp4", WHOLE[2:], Fraction(30), options=options)
    for number, length in enumerate(lengths):
        encoder.write(picture(number), [WHOLE], length)
        if number == 3:
            encoder.clear_ghosts()
    encoder.close()
    with av.open(str(tmp_path / "v.mp4")) as video:
        video.streams.video[0].codec_context.options = {"err_detect": "explode+bitstream+buffer"}
        frames = list(video.decode(video=0))
        assert video.duration / av.time_base == pytest.approx(sum(lengths) / 30, abs=1e-3)
    assert [round(30 * frame.time, 3) for frame in frames] == list(range(sum(lengths)))
    for frame, number in zip(frames, np.repeat(range(len(lengths)), lengths), strict=True):
        assert np.abs(frame.to_ndarray(format="rgba").astype(int) - picture(number)).mean() < 1


def test_x264_is_spared_a_long_hold(tmp_path):
    encoder = Encoder(tmp_path / "v.mp4", WHOLE[2:], Fraction(30))
    given_to_x264 = []
    encode = encoder._encode
    encoder._encode = lambda frame, numbers: (given_to_x264.extend(numbers), encode(frame, numbers))
    encoder.write(picture(0), [WHOLE], 100)
    encoder.write(picture(1), [WHOLE], 3)
    encoder.close()
    assert given_to_x264 == [0, 100, 101, 102]


@given(st.integers(0, 50), st.integers(1, 900), st.sets(st.integers(0, 950), max_size=5), st.integers(2, 40))
def test_a_run_stays_in_its_hold_and_hides_no_key_frame(start, length, keys, shortest):
    hold = range(start, start + length)
    found = runs(hold, keys, shortest)
    frames = [frame for run in found for frame in run]
    assert len(frames) == len(set(frames) & set(hold))
    assert all(shortest <= len(run) <= LONGEST_RUN and not keys & set(run[1:]) for run in found)
