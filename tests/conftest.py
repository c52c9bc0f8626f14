import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def default_edition(monkeypatch):
    for name in [name for name in os.environ if name.startswith("NETTOPO_")]:
        monkeypatch.delenv(name)
