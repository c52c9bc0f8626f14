"""A published folder, served to this machine alone. Python's own server sends no parts of files, so it cannot seek."""

import socket
from pathlib import Path

import uvicorn
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.staticfiles import StaticFiles

from nettopo.errors import NettopoError

LOOPBACK = "127.0.0.1"


def preview(folder: Path, port: int) -> None:
    if not (folder / "index.html").is_file():
        raise NettopoError(
            f"{folder} has no index.html; run `nettopo publish` first, and name the folder that it wrote"
        )
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise NettopoError(f"port {port} cannot be used ({error.strerror}); choose another with --port") from error
    # The check of the host's name keeps a web page from reading the folder by a name that it points here.
    site = TrustedHostMiddleware(StaticFiles(directory=folder, html=True), [LOOPBACK, "localhost"])
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
    settings = uvicorn.Config(site, log_level="error", lifespan="off", timeout_graceful_shutdown=1)
    uvicorn.Server(settings).run([listener])
