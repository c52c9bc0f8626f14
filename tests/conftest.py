import os

import pytest
from hypothesis import settings

from nettopo.course.languages import BUILT_IN
from nettopo.film.words.script import use_language
from nettopo.theme import THEMES, use_theme

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def default_edition(monkeypatch):
    use_language(BUILT_IN["en"])
    use_theme(THEMES["dark"])
    for name in [name for name in os.environ if name.startswith("NETTOPO_")]:
        monkeypatch.delenv(name)
