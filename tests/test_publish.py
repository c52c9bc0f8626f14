"""The course page and its snippets, in a real browser."""

import io
import json
import re
import shutil

import numpy as np
import pytest
from browser import served
from helpers import TINY_SCENE, assert_refused, decode, rgb, run
from PIL import Image

from nettopo import NettopoError
from nettopo.edition import Edition
from nettopo.output.manifest import Manifest
from nettopo.output.rendering import Job, render_all
from nettopo.publish.site import publish
from nettopo.publish.snippets import checked_base, snippets
from nettopo.publish.videos import find_videos
from nettopo.theme import THEMES

pytestmark = pytest.mark.xdist_group("browser")
NASTY = '</script><img src=x onerror="document.title=1"> & ``` {{x}}'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    folder = root / "курс 1" / "videos"
    (root / "tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    render_all(
        [Job(root / "tiny.py", Edition(code), quality, folder) for code, quality in [("en", "h"), ("ru", "l")]], 2
    )
    manifest = Manifest.load(folder / "tiny.ru.json")
    manifest.title = manifest.chapters[0].text = manifest.cues[0].text = NASTY
    manifest.save(folder / "tiny.ru.json")
    publish(folder, with_clips=True)
    return folder


def player_in(page):
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("video[poster]")
    return frame


def assert_plays_with_captions(page):
    page.eval_on_selector("video", "v => { v.textTracks[0].mode = 'hidden'; v.muted = true; return v.play() }")
    page.wait_for_function("document.querySelector('video').ended")
    page.wait_for_function("document.querySelector('track').readyState > 1")
    assert page.eval_on_selector("video", "v => [...v.textTracks[0].cues].map(c => c.text)") == ["one", "two"]


@pytest.mark.parametrize("from_disk", [True, False], ids=["disk", "sub-path"])
def test_the_page_plays_seeks_by_keyboard_and_asks_nothing_outside(site, page, from_disk):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with served(site.parent.parent) as origin:
        base = site.as_uri() if from_disk else f"{origin}/%D0%BA%D1%83%D1%80%D1%81%201/videos"
        page.goto(f"{base}/index.html")
        assert page.eval_on_selector_all("video", "all => all.every(v => v.paused && !v.autoplay)")
        page.eval_on_selector("video", "v => v.onseeking = () => { window.landed ??= v.currentTime }")
        page.locator("#en .chapters button").first.focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_function("window.landed !== undefined")
        assert page.evaluate("landed") == pytest.approx(Manifest.load(site / "tiny.en.json").chapters[1].start, abs=0.1)
        assert_plays_with_captions(page)
    assert all(url.startswith((base, "blob:", "data:")) for url in requests), requests


def test_the_browser_shows_the_class_colours_at_1080p(site, page):
    page.goto((site / "index.html").as_uri())
    video = page.locator("#en video")
    video.evaluate("""v => new Promise(done => {
        v.controls = false; v.style = "position:fixed;inset:0;z-index:9;width:1920px;height:1080px";
        v.parentElement.style.containerType = "normal";
        // After a seek while paused, Chromium may keep the blank first frame on screen. Playing always paints.
        const shown = (_, frame) => {
            if (frame.mediaTime < 0.5) return v.requestVideoFrameCallback(shown);
            v.pause(); setTimeout(done, 300);
        };
        v.muted = true;
        v.onloadeddata = () => { v.playbackRate = 0.5; v.requestVideoFrameCallback(shown); v.play() };
        v.preload = "auto"; v.load();
    })""")
    shot = np.array(Image.open(io.BytesIO(video.screenshot())).convert("RGB")).astype(int)
    for (x, y), colour in zip(((975, 440), (1315, 440)), THEMES["dark"].classes, strict=False):
        assert np.abs(np.median(shot[y - 9 : y + 9, x - 9 : x + 9], axis=(0, 1)) - rgb(colour)).max() <= 4


def test_the_switch_shows_russian_text_as_text_on_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="Русский").first.click()
    page.wait_for_selector("#en", state="hidden")
    page.eval_on_selector_all("details", "all => all.forEach(d => d.open = true)")
    assert NASTY in page.inner_text("#ru h2") and NASTY in page.inner_text("#ru .transcript")
    assert page.locator("img").count() == 0 and page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.inner_text("#ru [data-site=Quarto] code").count("```") == 2
    links = page.eval_on_selector_all("a[download]", "all => all.map(a => decodeURI(a.getAttribute('href')))")
    assert len(links) == 18 and all((site / link).is_file() for link in links)


@pytest.mark.parametrize(("base", "home"), [("", "unit/one"), ("/course/media", "media")])
def test_the_mkdocs_snippet_works_on_a_nested_page(site, page, tmp_path, base, home):
    shutil.copytree(site, tmp_path / "docs" / home, ignore=shutil.ignore_patterns("index.html"))
    (tmp_path / "docs/unit/one").mkdir(parents=True, exist_ok=True)
    snippet = snippets(find_videos(site)[0][0], checked_base(base), "English")["MkDocs"]
    (tmp_path / "docs/unit/one/lesson.md").write_text(f"# Lesson\n\n{snippet}\n", encoding="utf-8")
    (tmp_path / "mkdocs.yml").write_text("site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n")
    assert run("mkdocs", "build", "-d", "www/course", cwd=tmp_path).returncode == 0
    with served(tmp_path / "www") as origin:
        page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page.goto(f"{origin}/course/unit/one/lesson/")
        assert_plays_with_captions(player_in(page))


def test_clips_are_the_videos_own_frames(site):
    whole, clips = decode(site / "tiny.ru.mp4"), sorted(site.glob("clips/tiny.ru.*.mp4"))
    assert len(clips) == 2 and np.array_equal([frame for clip in clips for frame in decode(clip)], whole)
    assert np.array_equal(Image.open(clips[1].with_suffix(".png")), whole[-1])
    with Image.open(site / "clips/tiny.ru.gif") as gif:
        assert gif.info["loop"] == 0 and gif.n_frames > 10


def test_videos_come_in_the_lessons_order(site, tmp_path):
    for name in ("a_mine", "threads", "three_steps"):
        for path in site.glob("tiny.ru.*"):
            (tmp_path / path.name.replace("tiny", name)).write_bytes(
                path.read_bytes().replace(b'"tiny"', f'"{name}"'.encode())
            )
    assert [editions[0].manifest.name for editions in find_videos(tmp_path)] == ["three_steps", "threads", "a_mine"]
    with pytest.raises(NettopoError, match="base-url"):
        publish(tmp_path, "javascript:alert(1)")


# What Canvas's sanitiser (canvas_sanitize.rb) leaves on these elements. It allows data: in a track's address.
CANVAS_KEEPS = {
    "iframe": "src width height allowfullscreen style title",
    "video": "src poster width height controls playsinline style title",
    "source": "src type",
    "track": "default kind label src srclang",
    "a": "href",
}


def as_canvas_saves(snippet):
    def cleaned(tag):
        attributes = re.findall(r' ([\w-]+)(="[^"]*")?', tag[2])
        return (
            f"<{tag[1]}{''.join(f' {key}{value}' for key, value in attributes if key in CANVAS_KEEPS[tag[1]].split())}>"
        )

    return re.sub(r"<(\w+)([^>]*)>", cleaned, snippet)


def copied_from(page, origin, kind):
    page.goto(f"{origin}/#en")
    return page.text_content(f'#en [data-site="{kind}"] code')


@pytest.mark.parametrize("kind", ["iframe", "HTML, Moodle, Canvas"])
def test_a_snippet_from_a_served_page_plays_with_captions_on_another_origin(site, page, tmp_path, kind):
    with served(site) as videos, served(tmp_path) as course:
        snippet = copied_from(page, videos, kind)
        assert 'width="960"' in snippet, "Moodle sizes the player by it"
        (tmp_path / "lesson.html").write_text(as_canvas_saves(snippet))
        page.goto(f"{course}/lesson.html")
        assert_plays_with_captions(player_in(page) if kind == "iframe" else page)


def test_the_myst_snippet_plays_on_a_nested_sphinx_page_and_is_a_player_to_jupyter_book_2(site, page, tmp_path):
    source = tmp_path / "source"
    (source / "unit/one").mkdir(parents=True)
    (source / "index.md").write_text("# Course\n")
    with served(site) as videos:
        (source / "unit/one/lesson.md").write_text(f"# Lesson\n\n{copied_from(page, videos, 'MyST')}\n")
        assert run("sphinx", "-C", "-D", "extensions=myst_parser", source, "www", cwd=tmp_path).returncode == 0
        with served(tmp_path / "www") as course:
            page.goto(f"{course}/unit/one/lesson.html")
            assert_plays_with_captions(player_in(page))
    # Jupyter Book fetches its theme from the network. Without one it still builds each page's content.
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/template.yml").write_text("jtex: v1\ntitle: None\nkind: site\nfiles: []\n")
    (source / "myst.yml").write_text("version: 1\nproject: {}\nsite: {template: ../theme}\n")
    built = run("jupyter_book", "build", "--site", "--ci", cwd=source)
    assert built.returncode == 0, built.stdout + built.stderr
    [lesson] = (source / "_build/site/content").glob("*lesson.json")
    [player] = json.loads(lesson.read_text())["mdast"]["children"][0]["children"]
    assert (player["type"], player["src"]) == ("iframe", f"{videos}/tiny.en.html")


def test_the_preview_answers_only_to_this_machines_names(site, page, tmp_path):
    with served(site) as origin:
        assert origin.startswith("http://127.0.0.1:")
        assert page.request.get(f"{origin}/tiny.en.mp4", headers={"Range": "bytes=5-9"}).status == 206
        assert page.request.get(origin, headers={"Host": "course.example"}).status == 400
    assert_refused(run("nettopo", "preview", tmp_path, cwd=tmp_path), "index.html")
