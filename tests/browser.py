"""Finds an installed Chromium or Chrome. As a script, it fails if there is none."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def installed_browser():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def served(folder):
    """By `nettopo preview`. Each call is another origin, which sends no CORS header."""
    if not (folder / "index.html").exists():
        (folder / "index.html").touch()
    command = [sys.executable, "-m", "nettopo", "preview", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip().rstrip("/")
        finally:
            server.terminate()


if __name__ == "__main__":
    sys.exit(installed_browser() is None)
