"""The thread that thinks, so that the thread that draws never has to."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from plyground.players import StopFlag

T = TypeVar("T")
Job: TypeAlias = Callable[[StopFlag, Callable[[T], None]], T]
"""Takes a stop flag and a function to report progress to, and returns its answer."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Ticket:
    job: Job[Any]
    on_answer: Callable[[Any], None]
    on_progress: Callable[[Any], None] | None
    on_error: Callable[[Exception], None]
    stop: StopFlag = field(default_factory=StopFlag)


class Worker:
    """Runs one job at a time. Its callbacks run in `poll`, on the thread that calls it.

    Only the newest ticket counts: whatever an older one posts is dropped.
    """

    def __init__(self) -> None:
        self._ticket: _Ticket | None = None
        self._requests: SimpleQueue[_Ticket | None] = SimpleQueue()
        self._posts: SimpleQueue[tuple[_Ticket, Callable[[Any], None], Any, bool]] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="thinker", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def submit(
        self,
        job: Job[T],
        on_answer: Callable[[T], None],
        on_error: Callable[[Exception], None],
        on_progress: Callable[[T], None] | None = None,
    ) -> None:
        """Starts `job` in place of whatever is running."""
        self.cancel()
        self._ticket = _Ticket(job, on_answer, on_progress, on_error)
        self._requests.put(self._ticket)

    def hurry(self) -> None:
        """Asks the running job for the best answer that it has."""
        if self._ticket is not None:
            self._ticket.stop.set()

    def cancel(self) -> None:
        self.hurry()
        self._ticket = None

    def poll(self) -> bool:
        """Delivers what has been posted, and says whether there was anything."""
        delivered = False
        while not self._posts.empty():
            ticket, callback, value, is_last = self._posts.get()
            if ticket is self._ticket:
                if is_last:
                    self._ticket = None
                callback(value)
                delivered = True
        return delivered

    def close(self, *, wait: bool = True) -> None:
        self.cancel()
        self._requests.put(None)
        self._thread.join(timeout=1 if wait else 0)

    def _serve(self) -> None:
        while (ticket := self._requests.get()) is not None:
            if ticket is self._ticket:
                self._run(ticket)

    def _run(self, ticket: _Ticket) -> None:
        def report(progress: object) -> None:
            if ticket.on_progress is not None:
                self._posts.put((ticket, ticket.on_progress, progress, False))

        try:
            self._posts.put((ticket, ticket.on_answer, ticket.job(ticket.stop, report), True))
        except Exception as error:
            if not isinstance(error, CancelledError):
                log.exception("A job on the worker failed")
            self._posts.put((ticket, ticket.on_error, error, True))
