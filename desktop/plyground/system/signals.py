"""Makes SIGTERM and SIGHUP end the program as Ctrl-C does, by a KeyboardInterrupt."""

import atexit
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
GRACE_SECONDS = 3
"""The time to tidy up, in which more signals are ignored. A closing terminal sends two."""


class Interrupted(KeyboardInterrupt):
    """A signal has come. Python makes the status 130 if its base class passes through `eval`."""


class SignalHandler:
    """The handler of the signals, which remembers the first."""

    def __init__(self) -> None:
        self.status: int | None = None
        """The exit status that the signal calls for, once one has come."""
        self.instead: Callable[[], object] | None = None
        """What the first signal does in place of raising."""
        self._since = 0.0

    def __call__(self, number: int, _frame: object) -> None:
        if self.status is None:
            self.status, self._since = 128 + number, monotonic()
            if self.instead is None:
                raise Interrupted
            self.instead()
        elif monotonic() > self._since + GRACE_SECONDS:
            raise Interrupted


@contextmanager
def interruptible() -> Iterator[SignalHandler]:
    """Handles the signals in the block, but for any that is ignored, as SIGHUP is under nohup."""
    handler, usual = SignalHandler(), (signal.SIG_DFL, signal.default_int_handler)
    free = [each for each in SIGNALS if _is_main_thread() and signal.getsignal(each) in usual]
    before = {each: signal.signal(each, handler) for each in free}
    try:
        yield handler
    finally:
        for each, earlier in before.items():
            if handler.status is None:
                signal.signal(each, earlier)
            else:  # The tidying up goes on, and late in its exit Python drops its handlers.
                atexit.register(signal.signal, each, signal.SIG_IGN)


@contextmanager
def deferred(on_signal: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Lets the block finish: a signal only calls `on_signal`, and interrupts at the block's end."""
    handlers = (each for each in map(signal.getsignal, SIGNALS) if isinstance(each, SignalHandler))
    handler = next(handlers, None)
    if handler is None or handler.instead or handler.status or not _is_main_thread():
        yield
        return
    handler.instead = on_signal
    try:
        yield
    finally:
        handler.instead = None
    if handler.status:
        raise Interrupted


@contextmanager
def blocked() -> Iterator[None]:
    """Holds the signals back from this thread, and from any process that it starts meanwhile."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
