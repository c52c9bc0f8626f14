"""The film and the slides."""

import io
import re
import shutil
import subprocess

import av
import numpy as np
import pptx
import pypdf
import pytest
from helpers import SCENES, assert_refused, decode, run
from PIL import Image
from test_voice import write_tone

from nettopo.course.languages import BUILT_IN
from nettopo.course.phrasebook import entries_in
from nettopo.media.sound import RATE, read_sound
from nettopo.output.manifest import Manifest

pytestmark = pytest.mark.xdist_group("lecture")
NASTY = '</script><i> #panic("x") & \\'
SCENE = f"""
from nettopo.film import Episode, Scenery
from nettopo.topology.motion import replay

class Part(Episode):
    texts = {{"title": "Part NAME", "all": "All", "all_picture": "A ring."}}
    texts |= {{"one": {NASTY!r}, "two": "NAME", "next": "?"}}
    words = {{key: {{"en": text}} for key, text in texts.items()}}

    def construct(self):
        trace = self.load("disk_ring_2")
        space = Scenery(trace.dataset)
        self.chapter("all")
        self.open_on(space, space.scenery)
        self.say("one", hold=0.2)
        self.say("two", space.follow(replay(trace), 0.53), hold=0.2)
        self.close_on("next", space.zoom((0, 0), 2, 0.3), hold=0.2)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The order is not the alphabet's, and the middle video has no voiced edition."""
    folder = tmp_path_factory.mktemp("lecture")
    (folder / "course.toml").write_text('videos = ["c.py", "a.py", "b.py"]')
    for name in "abc":
        (folder / f"{name}.py").write_text(SCENE.replace("NAME", name))
        for beat in ("one", "two", "next"):
            write_tone(folder / f"recordings/en/{name}/{beat}.wav", 0.5)
    for arguments in ((), ("c.py", "b.py", "--voice")):
        assert run("nettopo", "render", *arguments, "-q", "l", cwd=folder).returncode == 0
    return folder


def slides(course, name, *videos):
    result = run("nettopo", "slides", "renders", *videos, "--lang", "en", "--out", name, cwd=course)
    assert result.returncode == 0, result.stderr
    return course / name


def test_the_film_has_the_same_frames_with_chapters_subtitles_and_sound_in_step(course):
    for _ in range(2):  # a film in the folder is not one of the videos
        result = run("nettopo", "film", "renders", "--lang", "en", "--out", "renders/film.mp4", cwd=course)
    film, parts = (
        course / "renders/film.mp4",
        [course / f"renders/{name}.mp4" for name in ("c.en.voice", "a.en", "b.en.voice")],
    )
    assert np.array_equal(decode(film), np.concatenate(list(map(decode, parts))))
    starts = np.cumsum([0, *(Manifest.beside(part).seconds for part in parts)])
    assert result.stdout.splitlines() == [
        f"0:{int(start):02} Part {name}" for start, name in zip(starts, "cab", strict=False)
    ]
    with av.open(str(film)) as file:
        chapters = [(float(each["start"] * each["time_base"]), each["metadata"]["title"]) for each in file.chapters()]
        assert float(file.streams.audio[0].duration / RATE) == pytest.approx(starts[-1], abs=0.025)
    assert chapters == [
        (pytest.approx(start, abs=1e-3), f"Part {name}") for start, name in zip(starts, "cab", strict=False)
    ]
    last_word, own = (np.flatnonzero(np.abs(read_sound(path)) > 0.05)[-1] / RATE for path in (film, parts[-1]))
    assert last_word == pytest.approx(starts[2] + own, abs=0.012)
    assert Manifest.beside(film).cues[-1].end == pytest.approx(starts[-1])
    assert film.with_suffix(".srt").read_text().count("-->") == 9


def test_what_cannot_be_joined_is_named(course, tmp_path):
    folder = shutil.copytree(course, tmp_path / "course")

    def film(*options):
        return run("nettopo", "film", "renders", *options, cwd=folder)

    assert_refused(film("--voice", "--out", "f.mp4"), "of a;", "--voice")
    assert_refused(film("--lang", "ru", "--out", "f.mp4"), "--lang ru")
    assert_refused(film("--out", "renders/a.en.mp4"), "would replace")
    run("nettopo", "render", "a.py", "-q", "m", cwd=folder)
    assert_refused(film("--out", "f.mp4"), "a.en.mp4", "one -q")


def test_the_presenter_plays_one_beat_a_press_and_holds_it_without_a_flash(course, page):
    page.set_viewport_size({"width": 854, "height": 480})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(slides(course, "talk.html", "c", "a").as_uri())
    page.wait_for_selector("video.front")
    page.evaluate("""() => {
        window.blanks = 0;
        const watch = () => { blanks += !document.querySelector(".front")?.videoWidth; requestAnimationFrame(watch) };
        watch();
    }""")
    frames, manifest = decode(course / "renders/c.en.mp4"), Manifest.load(course / "renders/c.en.json")

    def assert_holds(key, number):
        page.keyboard.press(key)
        page.wait_for_function(f"location.hash == '#{number}'")
        seconds = manifest.beats[number - 1].end - manifest.beats[number - 1].start
        page.wait_for_function(
            """seconds => {
                const {duration, paused, currentTime} = document.querySelector(".front");
                return Math.abs(duration - seconds) < 0.02 && paused && currentTime > seconds - 0.02;
            }""",
            arg=seconds,
        )
        page.wait_for_timeout(500)
        shot = np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)
        last = [frames[round(beat.end * manifest.frame_rate) - 1] for beat in manifest.beats]
        assert np.argmin([np.abs(shot - frame).mean() for frame in last]) == number - 1
        assert np.abs(shot - last[number - 1]).mean() < 3

    assert_holds("PageDown", 1)
    assert page.text_content("#words") == NASTY
    assert_holds("Space", 2)
    assert_holds("ArrowRight", 3)
    assert_holds("PageUp", 2)
    assert page.evaluate("blanks") == 0 and all(url.startswith(("file:", "blob:", "data:")) for url in requests)
    page.reload()
    page.wait_for_function("document.querySelector('output').value == '2 / 6'")


def test_the_deck_starts_each_beat_by_itself_and_opens_in_libreoffice(course, tmp_path):
    deck = slides(course, "talk.pptx", "a")
    pages = pptx.Presentation(deck).slides
    assert [page.notes_slide.notes_text_frame.text for page in pages] == [NASTY, "a", "?"]
    for page in pages:
        [target] = page.element.xpath("//p:cTn[@nodeType='afterEffect']//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid")
        assert int(target) == page.shapes[-1].shape_id
    office = shutil.which("soffice")
    assert office, "this test needs LibreOffice; `make test` installs it"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([office, profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, deck], check=True)
    assert [page.images[0].image.size for page in pypdf.PdfReader(tmp_path / "talk.pdf").pages] == [(854, 480)] * 3


def test_the_handout_has_a_still_and_the_words_of_each_beat_and_is_never_lost(course):
    handout = slides(course, "talk.pdf")
    pages = pypdf.PdfReader(slides(course, "talk.pdf")).pages
    assert [len(page.images) for page in pages] == [3, 3, 3]
    assert "Part c" in pages[0].extract_text() and NASTY in pages[0].extract_text()
    handout.write_bytes(handout.read_bytes() + b"% my notes")
    assert_refused(run("nettopo", "slides", "renders", "--out", "talk.pdf", cwd=course), "in the way")
    assert_refused(run("nettopo", "slides", "renders", "--out", "talk.key", cwd=course), ".pptx")


def test_a_last_chapters_still_is_its_conclusion_and_its_picture_is_described(course):
    assert run("nettopo", "publish", "renders", "--clips", "--out", "site", cwd=course).returncode == 0
    manifest = Manifest.load(course / "renders/a.en.json")
    conclusion = decode(course / "renders/a.en.mp4")[round(manifest.cues[1].end * manifest.frame_rate) - 1]
    assert np.array_equal(Image.open(course / "site/clips/a.en.1-all.png"), conclusion)
    assert manifest.transcript.startswith("[A ring.]\n") and "A ring." in (course / "site/index.html").read_text()


@pytest.mark.parametrize("scene", SCENES, ids=lambda path: path.stem)
def test_every_chapter_has_a_description(scene):
    chapters = re.findall(r'self\.chapter\("(\w+)"', scene.read_text())
    entries = entries_in(scene.with_suffix(".toml"))
    assert chapters and all(entries[f"{chapter}_picture"].keys() == BUILT_IN.keys() for chapter in chapters)
