"""Long work with files, each piece on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from plyground.errors import PlygroundError

T = TypeVar("T")
Pause: TypeAlias = Callable[[], None]
"""A job calls it often. It raises CancelledError once the job is no longer wanted."""

log = logging.getLogger(__name__)


class Errands:
    """Their callbacks run in `poll`, on the window's thread."""

    def __init__(self) -> None:
        self._running: dict[threading.Thread, tuple[threading.Event, Callable[[], None]]] = {}
        self._window_rests = threading.Event()
        self._window_rests.set()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(
        self,
        job: Callable[[Pause], T],
        on_done: Callable[[T], object],
        on_error: Callable[[Exception], object],
    ) -> Callable[[], None]:
        """Returns a function that cancels it, whereupon `on_error` gets a CancelledError."""
        cancelled = threading.Event()
        future: Future[Any] = Future()

        def pause() -> None:
            if not self._window_rests.is_set():
                self._window_rests.wait()
            if cancelled.is_set():
                raise CancelledError

        def run() -> None:
            try:
                future.set_result(job(pause))
            except Exception as error:
                if not isinstance(error, PlygroundError | CancelledError):
                    log.exception("An errand failed")
                future.set_exception(error)

        def finish() -> None:
            if isinstance(error := future.exception(), Exception):
                on_error(error)
            else:
                on_done(future.result())

        thread = threading.Thread(target=run, name="errand", daemon=True)
        self._running[thread] = cancelled, finish
        thread.start()
        return cancelled.set

    def poll(self) -> bool:
        ended = [thread for thread in self._running if not thread.is_alive()]
        for thread in ended:
            self._running.pop(thread)[1]()
        return bool(ended)

    @contextmanager
    def held(self) -> Iterator[None]:
        """They are Python, and would take turns with a frame for the GIL."""
        self._window_rests.clear()
        try:
            yield
        finally:
            self._window_rests.set()

    def close(self) -> None:
        for cancelled, _finish in self._running.values():
            cancelled.set()
        for thread in self._running:
            thread.join(timeout=1)
