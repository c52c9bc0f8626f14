"""The course page and its snippets, in a real browser."""

import io
import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from helpers import TINY_SCENE, decode, rgb, run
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


class RangeHandler(SimpleHTTPRequestHandler):
    """A browser seeks only on a server that sends parts of files."""

    def do_GET(self):
        if not (wanted := re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))):
            return super().do_GET()
        with open(self.translate_path(self.path), "rb") as file:  # noqa: PTH123
            whole, start = file.read(), int(wanted[1])
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        self.send_header("Content-Length", str(len(whole) - start))
        self.end_headers()
        self.wfile.write(whole[start:])


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(RangeHandler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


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
        page.eval_on_selector("video", "v => v.onseeked = () => { window.landed ??= v.currentTime }")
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
        v.controls = false; v.style = "position:fixed;inset:0;z-index:9;width:1920px;border:0";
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
    page.get_by_role("link", name="Русский").click()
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
        assets = page.eval_on_selector("video", "v => [v.poster, ...[...v.children].map(c => c.src ?? c.href)]")
        assert [page.request.get(url).status for url in assets] == [200] * 4
        assert_plays_with_captions(page)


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
