"""Every scene, rendered small by the plain manim command and decoded."""

import json

import numpy as np
import pytest
from helpers import SCENES, decode, run, share_of

from nettopo.theme import theme

RATE = 2


@pytest.mark.parametrize("scene", SCENES, ids=lambda path: path.stem)
def test_smoke(scene, tmp_path):
    result = run("manim", "--silent", "-r", "426,240", "--fps", RATE, scene, cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0, result.stderr[-2000:]
    assert "| torch\n" not in result.stderr.replace("  ", "") and "numba" in result.stderr
    [video] = tmp_path.rglob("*.mp4")
    frames, manifest = decode(video), json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))
    assert video.name == f"{scene.stem}.en.mp4" and len(frames) == round(manifest["seconds"] * RATE)
    assert sum(share_of(colour, frames[0], 40) for colour in theme().classes) > 0.001, "the first frame is a picture"
    assert manifest["cues"][-1]["end"] == manifest["chapters"][-1]["end"] == manifest["seconds"]
    for colour in theme().classes[:2]:
        assert max(share_of(colour, frame, 30) for frame in frames[::3]) > 0.001
    for cue in manifest["cues"]:
        assert frames[round(cue["end"] * RATE) - 1][205:].max() > 120, f"no caption for {cue['key']}"
    moved = [np.abs(a - b)[:195, 90:336].max() > 60 for a, b in zip(frames, frames[RATE:], strict=False)]
    assert np.mean(moved) > 0.4
