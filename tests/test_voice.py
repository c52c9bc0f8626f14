import json
import re
import shutil
import wave

import av
import numpy as np
import pyloudnorm
import pytest
from helpers import SCENES, assert_refused, run
from piper_tts.phonemize_espeak import EspeakPhonemizer

from nettopo.course.catalogue import ANY_TRACE
from nettopo.course.languages import BUILT_IN
from nettopo.course.phrasebook import entries_in
from nettopo.film.words.script import Script, use_language
from nettopo.media.sound import RATE, read_sound
from nettopo.output.manifest import Manifest
from nettopo.voice.spoken import spoken

pytestmark = pytest.mark.xdist_group("voice")
SCENE = """
from nettopo.film import Lesson, Scenery
from nettopo.topology.motion import replay

class Talk(Lesson):
    words = {
        "long": {"en": "With tanh, two neurons get 88.3% right. That is not enough, however long we train them."},
        "short": {"en": "No."},
    }

    def construct(self):
        trace = self.load("disk_ring_2")
        space = Scenery(trace.dataset)
        self.say("long", space.appear(seconds=0.3), hold=0)
        self.say("short", space.follow(replay(trace), 2), hold=0)
"""


def phonemes(text, language):
    sentences = EspeakPhonemizer().phonemize({"en": "en-us"}.get(language, language), spoken(text, language))
    return " ".join(map("".join, sentences))


@pytest.mark.parametrize(
    ("language", "written", "said"),
    [
        ("en", "det W < 0", "The determinant of W is less than zero"),
        ("en", "A disk of class A, then B.", "A disk of class eigh, then B."),
        (
            "en",
            "F(x) → x² − 0.50 at 1,000 of x₁",
            "F of x goes to x squared minus zero point five at one thousand of x one",
        ),
        ("en", "widths 2–3–1, [[sˈiːkɹət]]", "Widths two, three, one, sˈiːkɹət"),
        ("ru", "Точность — 88,3%.", "Точность — восемьдесят восемь целых три десятых процента."),
        ("ru", "застревает на 21,1%", "Застревает на двадцати одной целой одной десятой процента"),
        (
            "ru",
            "1%, 2%, 11% и до 21%",
            "Один процент, два процента, одиннадцать процентов и до двадцати одного процента",
        ),
        ("ru", "на этих 300 точках", "На этих трёхстах точках"),
        ("ru", "с 2 слоями, 2 точки, 2 слоя", "С двумя слоями, две точки, два слоя"),
        ("ru", "от −1 до 0", "От минус единицы до нуля"),
        ("ru", "в 100-мерном и 21-мерном", "В стомерном и двадцатиодномерном"),
        (
            "ru",
            "слой с tanh; у tanh; det W < 0",
            "Слой с гиперболическим тангенсом; у гиперболического тангенса; определитель дубль-вэ меньше нуля",
        ),
    ],
)
def test_spoken_forms(language, written, said):
    assert spoken(written, language) == said


def test_the_phonemes_avoid_the_known_traps():
    assert "tˈæntʃ" in phonemes("tanh", "en") and "tˈæntʃ" in phonemes("Tanh(x)", "en")
    assert "ˈeɪ" in phonemes("class A is", "en") and "ˈɑːɹ" not in phonemes("ReLU", "en")
    assert "tˈɑnɡʲins" in phonemes("tanh", "ru") and "vˈɛ" in phonemes("W", "ru")
    assert phonemes("88,3%", "ru").endswith("a")


@pytest.mark.parametrize("language", BUILT_IN)
@pytest.mark.parametrize("path", [*SCENES, ANY_TRACE], ids=lambda path: path.stem)
def test_every_caption_is_spoken_as_plain_words(path, language):
    use_language(BUILT_IN[language])
    templates = {key: text[language] for key, text in entries_in(path.with_suffix(".toml")).items()}
    script, letters = Script(path.stem, templates, BUILT_IN[language]), {"en": "A-Za-z", "ru": "А-Яа-яёЁ"}[language]
    for key, template in templates.items():
        values = {name: 0.123 if style else 12 for name, style in re.findall(r"\{(\w+)(:?)", template)}
        words = spoken(script.phrase(key, values).text, language)
        assert re.fullmatch(rf"[{letters} .,;:?!()’“”«»—…-]+", words) and "tanh" not in words.lower(), words


@pytest.fixture(scope="module")
def voiced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voice")
    (folder / "talk.py").write_text(SCENE)
    result = render(folder)
    assert result.returncode == 0, result.stderr
    return folder


def render(folder, **environment):
    return run("nettopo", "render", "talk.py", "-q", "l", "--voice", "--clean", cwd=folder, **environment)


def speech_in(folder):
    video = folder / "renders" / "talk.en.clean.voice.mp4"
    return read_sound(video), Manifest.load(video.with_suffix(".json"))


def test_a_voice_speaks_each_beat_inside_it_at_the_right_loudness(voiced):
    sound, manifest = speech_in(voiced)
    with av.open(str(voiced / "renders" / "talk.en.clean.voice.mp4")) as video:
        assert video.streams.audio[0].codec_context.name == "aac"
    assert len(sound) / RATE == pytest.approx(manifest.seconds, abs=0.05) and manifest.cues[0].end > 5
    assert pyloudnorm.Meter(RATE).integrated_loudness(sound) == pytest.approx(-16, abs=1)
    assert np.abs(sound).max() < 0.95
    for cue in manifest.cues:
        beat = np.abs(sound[round(cue.start * RATE) : round(cue.end * RATE)])
        assert beat[: RATE // 10].max() < 1e-3 and beat[-RATE // 3 :].max() < 1e-3 and beat[:RATE].max() > 0.1
    assert manifest.cues[1].end - manifest.cues[1].start < 2, "the motion keeps pace with a short sentence"


def write_tone(path, seconds, rate=44100):
    path.parent.mkdir(parents=True, exist_ok=True)
    tone = 300 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(tone, 2).astype("<i2").tobytes())


def test_a_recording_takes_the_place_of_the_voice_and_nothing_goes_stale(voiced, tmp_path):
    folder = shutil.copytree(voiced, tmp_path / "course")
    assert "up to date" in render(folder).stdout
    (folder / "course.toml").write_text('videos = ["talk.py"]')
    script = run("nettopo", "words", "en", "--script", cwd=folder).stdout
    assert "recordings/en/talk/short.wav\nNo.\n" in script
    write_tone(folder / "recordings/en/talk/Short.WAV", 4)
    assert render(folder, HF_HUB_OFFLINE="1").returncode == 0
    sound, manifest = speech_in(folder)
    beat = sound[round(manifest.cues[1].start * RATE) :]
    assert np.abs(np.fft.rfft(beat)).argmax() * RATE / len(beat) == pytest.approx(440, abs=2) and len(beat) > 4.5 * RATE
    assert pyloudnorm.Meter(RATE).integrated_loudness(beat) == pytest.approx(-16, abs=1)
    write_tone(folder / "recordings/en/talk/lung.wav", 1)
    assert "did you mean 'long'" in render(folder).stderr
    (folder / "recordings/en/talk/lung.wav").rename(folder / "recordings/en/talk/long.mp3").write_text("no sound")
    assert "long.mp3 cannot be read" in render(folder).stderr


@pytest.mark.parametrize(
    ("voice", "cause"),
    [("en_US-nobody-low", "could not be fetched"), ("mine.onnx", "is missing"), ("Anna", "look like")],
)
def test_a_voice_that_cannot_be_had_gets_one_line_and_no_video(voice, cause, tmp_path):
    (tmp_path / "talk.py").write_text(SCENE)
    (tmp_path / "course.toml").write_text(f"voice.en = {json.dumps(voice)}")
    result = run(
        "manim",
        "--silent",
        "-ql",
        "--progress_bar",
        "none",
        "talk.py",
        cwd=tmp_path,
        NETTOPO_VOICE="1",
        HF_HUB_OFFLINE="1",
    )
    assert_refused(result, cause)
    assert not list(tmp_path.rglob("*.mp4"))
