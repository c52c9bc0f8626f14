"""The course page, used as a student would."""

import pytest
from browser import served
from helpers import run

from nettopo.output.manifest import Manifest

pytestmark = pytest.mark.xdist_group("page")
SCENE = """
from nettopo.film import Lesson

LONGER = "Эта подпись читается заметно дольше, чем её английская пара: "

class Part(Lesson):
    words = {key: {"en": key, "ru": LONGER + key} for key in ("one", "two", "three")}

    def construct(self):
        for key in self.words:
            self.chapter(key)
            self.say(key, hold=1.5)
"""
VISIBLE = ".course:not([hidden]) [data-video={}] .edition:not([hidden])"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "course.toml").write_text('videos = ["first.py", "disk_ring.py", "own.py"]')
    for name in ("first", "disk_ring", "own"):
        (folder / f"{name}.py").write_text(SCENE, encoding="utf-8")
    for arguments in (
        "render first.py disk_ring.py --lang en --lang ru -q l",
        "render own.py --lang ru -q l",
        "render disk_ring.py --theme light --clean -q l",
        "publish renders --out site",
    ):
        assert run("nettopo", *arguments.split(), cwd=folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def origin(course):
    with served(course / "site") as origin:
        yield origin


def start_of(course, stem, beat):
    return next(cue.start for cue in Manifest.load(course / f"renders/{stem}.json").cues if cue.key == beat)


def video_of(page, name):
    return page.locator(f"{VISIBLE.format(name)} video")


def jump(page, name, chapter):
    page.locator(f"{VISIBLE.format(name)} .chapters button").nth(chapter).click()
    wait_until_it_plays(page, name)
    video_of(page, name).evaluate("video => video.pause()")


def wait_until_it_plays(page, name):
    page.wait_for_function("video => !video.paused && video.readyState > 2", arg=video_of(page, name).element_handle())


def assert_at(page, name, language, seconds):
    page.wait_for_selector(f"#{language}:not([hidden])")
    video = video_of(page, name)
    page.wait_for_function("video => video.readyState > 0 && !video.seeking", arg=video.element_handle())
    assert seconds - 0.01 <= video.evaluate("video => video.currentTime") < seconds + 1.4
    assert_wholly_seen(page, video)


def assert_wholly_seen(page, video):
    box = video.bounding_box()
    assert box["y"] > -1 and box["y"] + box["height"] < page.viewport_size["height"] + 1
    assert video.evaluate(
        "v => (b => document.elementFromPoint(b.x + b.width / 2, b.y + 3) == v)(v.getBoundingClientRect())"
    )


def test_the_address_names_the_video_and_the_moment(course, origin, page):
    page.goto(origin)
    jump(page, "first", 1)
    assert page.url.endswith("#en-first&beat=two")
    video_of(page, "disk_ring").evaluate("video => { video.muted = true; return video.play() }")
    page.wait_for_url("**/#en-disk_ring&beat=*")
    jump(page, "disk_ring", 2)
    address = page.url
    page.goto("about:blank")
    page.goto(address)
    assert_at(page, "disk_ring", "en", start_of(course, "disk_ring.en", "three"))


def test_the_beat_survives_a_switch_by_keyboard_back_and_reload(course, origin, page):
    page.goto(origin)
    jump(page, "disk_ring", 2)
    page.locator(f"{VISIBLE.format('disk_ring')} .chapters button").first.focus()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    english, russian = (start_of(course, f"disk_ring.{code}", "three") for code in ("en", "ru"))
    assert russian > english + 1.4
    assert_at(page, "disk_ring", "ru", russian)
    assert page.evaluate("document.activeElement.lang") == "en", "one more press switches back"
    page.reload()
    assert_at(page, "disk_ring", "ru", russian)
    page.go_back()
    assert_at(page, "disk_ring", "en", english)
    page.locator(".languages a[lang=ru]").click()
    assert_at(page, "disk_ring", "ru", russian)


@pytest.mark.parametrize("size", [(390, 700), (844, 340)], ids=["upright", "sideways"])
def test_a_phone_shows_the_whole_picture_above_the_controls(origin, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(f"{origin}/#en-first")
    page.mouse.wheel(0, 200)
    jump(page, "first", 1)
    assert_wholly_seen(page, video_of(page, "first"))
    box = video_of(page, "first").bounding_box()
    assert box["height"] - box["width"] * 480 / 854 > 70 and page.evaluate("document.body.scrollWidth") <= size[0]


@pytest.mark.parametrize("by_chapter", [True, False], ids=["chapter", "play"])
def test_a_player_recovers_when_the_network_does(origin, page, by_chapter):
    page.goto(origin)
    page.route("**/*.mp4", lambda route: route.abort())
    video = video_of(page, "first")
    video.evaluate("video => video.addEventListener('error', () => { window.hasFailed = true })")

    def tap():
        page.locator("#en .chapters button").nth(1).click() if by_chapter else video.press("Space")

    tap()
    page.wait_for_function("window.hasFailed")
    page.unroute("**/*.mp4")
    tap()
    wait_until_it_plays(page, "first")


@pytest.mark.parametrize("ending", ["#%", "#ru-first%", "#en-first&beat=%&t=x"])
def test_a_broken_address_shows_one_language(origin, page, ending):
    page.goto(f"{origin}/{ending}")
    assert page.locator(".course:visible").get_attribute("lang") == ("ru" if "ru" in ending else "en")


def test_every_video_is_listed_in_every_language_and_posters_wait(origin, page):
    page.set_viewport_size({"width": 900, "height": 500})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{origin}/#en", wait_until="networkidle")
    assert [url.rpartition("/")[2] for url in requests if url.endswith((".png", ".mp4"))] == ["first.en.png"]
    assert page.locator("#en article").count() == page.locator("#ru article").count() == 3
    assert "Русский" in page.inner_text("#en-own") and video_of(page, "own").get_attribute("src") == "own.ru.mp4"


def test_an_edition_is_chosen_by_its_name_and_has_its_own_snippet_and_challenge(course, origin, page):
    page.goto(origin)
    jump(page, "disk_ring", 1)
    page.locator(f"{VISIBLE.format('disk_ring')} select").select_option(label="Light, captions optional")
    page.wait_for_selector("[data-edition='light.clean']:not([hidden])")
    assert_at(page, "disk_ring", "en", start_of(course, "disk_ring.en", "two"))
    page.wait_for_function(
        "video => video.textTracks[0].activeCues?.[0]?.text == 'two'", arg=video_of(page, "disk_ring").element_handle()
    )
    assert "disk_ring.en.light.clean.html" in page.text_content(
        f"{VISIBLE.format('disk_ring')} [data-site=iframe] code"
    )
    page.locator(f"{VISIBLE.format('disk_ring')} .challenge a").click()
    page.wait_for_selector("#train:has-text('Train')")
    assert page.input_value("[name=width]") == "2"
