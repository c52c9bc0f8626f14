"""Several frames drawn at once, each by one thread on a canvas of its own, and handed on in order."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from queue import LifoQueue

from nettopo.raster.canvas import DeferredCanvas

CANVAS_BYTES = 200_000_000  # of all the canvases together
BYTES_A_PIXEL = 16  # a canvas has four buffers
MOST_ERRANDS = 240


def cores() -> int:
    return os.process_cpu_count() or 1


class Crew:
    def __init__(self, width: int, height: int) -> None:
        self.drawers, self.courier = ThreadPoolExecutor(cores()), ThreadPoolExecutor(1)
        self.errands: deque[Future[None]] = deque()
        self.idle: LifoQueue[DeferredCanvas] = LifoQueue()  # the last one used is still in the cache
        for _ in range(min(cores() + 2, max(CANVAS_BYTES // (BYTES_A_PIXEL * width * height), 2))):
            self.idle.put(DeferredCanvas(height, width))

    @contextmanager
    def drawing(self, hand_on: Callable[[DeferredCanvas], None]) -> Iterator[DeferredCanvas]:
        """A canvas that may hold anything. With all of them in use, this waits."""
        canvas = self.idle.get()
        try:
            yield canvas
        finally:
            self.then(partial(self._deliver, canvas, self.drawers.submit(canvas.finish), hand_on))

    def _deliver(self, canvas: DeferredCanvas, drawn: Future[None], hand_on: Callable[[DeferredCanvas], None]) -> None:
        try:
            drawn.result()
            hand_on(canvas)
        finally:
            self.idle.put(canvas)

    def then(self, errand: Callable[[], None]) -> None:
        """Run it on another thread, after all that was asked for so far."""
        self.errands.append(self.courier.submit(errand))
        while self.errands and (self.errands[0].done() or len(self.errands) > MOST_ERRANDS):
            self.errands.popleft().result()

    def wait(self) -> None:
        """Until all is done, even if something has failed."""
        errands, self.errands = self.errands, deque()
        wait(errands)
        for errand in errands:
            errand.result()
