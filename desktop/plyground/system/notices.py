"""Notices: what the user must be told when work goes on in a lesser way, in place of failing.

Any thread gives one with `notify`. The command line prints it and the window shows it, each once.
Where neither runs, as under the Python API, it is a warning of the `logging` module.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

from plyground.errors import Note

T = TypeVar("T")
_Receiver: TypeAlias = tuple[Callable[[Note], object], set[str]]
"""Who shows the notices, and the texts that it has had."""

log = logging.getLogger(__name__)
_receivers: list[_Receiver] = [(lambda note: log.warning("%s", note), set())]
_lock = threading.Lock()


def notify(note: Note) -> None:
    """Hands a notice to the newest receiver, unless that has had the same one."""
    with _lock:
        show, shown = _receivers[-1]
        if str(note) in shown:
            return
        shown.add(str(note))
    show(note)


@contextmanager
def receiving(show: Callable[[Note], object]) -> Iterator[None]:
    """Makes `show` the receiver of notices. It is called on the thread that gives one."""
    receiver: _Receiver = show, set()
    with _lock:
        _receivers.append(receiver)
    try:
        yield
    finally:
        with _lock:
            _receivers[:] = [each for each in _receivers if each is not receiver]


def with_notices(job: Callable[[], T]) -> tuple[T, list[Note]]:
    """Runs a job in a worker process, and returns its notices too, for the parent to give."""
    notes: list[Note] = []
    with receiving(notes.append):
        return job(), notes
