"""Tells the user of an engine that is slow to start."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

from plyground.system.process import Process

QUIET_SECONDS = 2
"""A start that takes less is not printed."""
PRINT_SECONDS = 5
"""The least time between two printed lines."""

_watched: ContextVar["list[Startup] | None"] = ContextVar("startups", default=None)


@contextmanager
def watching_startups(startups: "list[Startup]") -> Iterator[None]:
    """Keeps in `startups` the engines that the block is waiting for, in place of printing them."""
    token = _watched.set(startups)
    try:
        yield
    finally:
        _watched.reset(token)


class Startup:
    """An engine that is starting, for as long as this context lasts. Any thread may read it."""

    def __init__(self, process: Process) -> None:
        self.name, self._process, self._began = process.name, process, perf_counter()
        self._watchers = _watched.get()
        self._printed: str | None = None
        self._next_print: float = QUIET_SECONDS

    @property
    def seconds(self) -> float:
        return perf_counter() - self._began

    @property
    def line(self) -> str:
        """The engine's latest line of output."""
        return self._process.latest_line

    def __enter__(self) -> None:
        if self._watchers is None:
            self._process.on_wait = self._print
        else:
            self._watchers.append(self)

    def __exit__(self, *_error: object) -> None:
        self._process.on_wait = None
        if self._watchers is not None:
            self._watchers.remove(self)

    def _print(self) -> None:
        if (seconds := self.seconds) >= self._next_print and (line := self.line) != self._printed:
            self._printed, self._next_print = line, seconds + PRINT_SECONDS
            text = f"plyground: {self.name} is starting ({seconds:.0f} s; Ctrl-C cancels)"
            print(f"{text}: {line}" if line else text, file=sys.stderr)
