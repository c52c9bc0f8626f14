import os

import pytest
from browser import installed_browser
from hypothesis import settings
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from nettopo.course.languages import BUILT_IN
from nettopo.film.words.script import use_language
from nettopo.theme import THEMES, use_theme

# Two workers share the cores, and pools of threads would only spin against each other. Subprocesses inherit this.
os.environ["OMP_NUM_THREADS"] = "1"
threadpool_limits(1)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def default_edition(monkeypatch):
    use_language(BUILT_IN["en"])
    use_theme(THEMES["dark"])
    for name in [name for name in os.environ if name.startswith("NETTOPO_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def browser():
    path = installed_browser()
    assert path, "these tests need Chromium or Chrome; `make test` installs one"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--force-color-profile=srgb", "--disable-quic", "--enable-unsafe-swiftshader"]
        )


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1920, "height": 1200}, locale="en-GB") as context:
        context.set_default_timeout(20_000)
        yield context.new_page()
