"""Background tasks: work on other threads, with progress reports and cancelling."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from plyground.errors import PlygroundError, explained
from plyground.system.stop import StopFlag

T = TypeVar("T")
Checkpoint: TypeAlias = Callable[[], object]
"""A function that long work calls several times a second. It may wait, or raise to end the work."""

WAKE_SECONDS = 0.05
"""The longest single wait. Windows delivers Ctrl-C only between waits."""

log = logging.getLogger(__name__)
_checkpoints_open = threading.Event()
_checkpoints_open.set()


@contextmanager
def checkpoints_held() -> Iterator[None]:
    """Makes every task wait at its next checkpoint, so that the caller has the GIL to itself."""
    _checkpoints_open.clear()
    try:
        yield
    finally:
        _checkpoints_open.set()


class Task:
    """One run of a job. The job is given it as its argument, and its owner keeps it to end it."""

    def __init__(self, report: Callable[[Any], None]) -> None:
        self.stop = StopFlag()
        """Ends the task early. Its answer so far, or CancelledError, is still delivered."""
        self.report = report
        """Sends a value to `on_progress`."""
        self.is_cancelled = False

    def checkpoint(self) -> None:
        """Waits while checkpoints are held, and raises CancelledError once `stop` is set."""
        if not _checkpoints_open.is_set():
            _checkpoints_open.wait()
        if self.stop.is_set():
            raise CancelledError

    def cancel(self) -> None:
        """Stops the task, and none of its callbacks runs after this."""
        self.is_cancelled = True
        self.stop.set()


class BackgroundTasks:
    """A group of tasks, each on a thread of its own. An idle group has no thread.

    The group belongs to one thread, and every callback runs there, in `poll`.
    """

    def __init__(self, logs_errors: bool = True) -> None:
        self._logs_errors = logs_errors
        self._threads: dict[Task, threading.Thread] = {}
        """The tasks whose end `poll` has not yet seen, the cancelled ones too."""
        self._posts: SimpleQueue[tuple[Task, Callable[[], object], bool]] = SimpleQueue()

    @property
    def busy(self) -> bool:
        """Whether any task has still to deliver its answer."""
        return not all(task.is_cancelled for task in self._threads)

    def start(
        self,
        job: Callable[[Task], T],
        on_done: Callable[[T], object],
        on_error: Callable[[Exception], object],
        on_progress: Callable[[Any], object] | None = None,
        *,
        replace: bool = False,
    ) -> Task:
        """Runs `job` beside the group's other tasks.

        With `replace` it cancels them instead, and begins only when they have ended, so that two
        jobs never use one player at once.
        """
        if replace:
            self.cancel()
        replaced = self._running() if replace else []

        def post(callback: Callable[[Any], object] | None, is_last: bool, value: object) -> None:
            if callback is not None:
                self._posts.put((task, partial(callback, value), is_last))

        def run() -> None:
            for thread in replaced:
                thread.join()
            try:
                if task.is_cancelled:
                    raise CancelledError
                post(on_done, True, job(task))
            except BaseException as error:
                fail(error)

        def fail(error: BaseException) -> None:
            error = explained(error) if isinstance(error, Exception) else error
            is_expected = isinstance(error, PlygroundError | CancelledError)
            if self._logs_errors and not (is_expected or task.is_cancelled):
                log.error("A background task failed", exc_info=error)
            post(on_error, True, error)

        task = Task(partial(post, on_progress, False))
        self._threads[task] = threading.Thread(target=run, name="task", daemon=True)
        try:
            self._threads[task].start()
        except RuntimeError as error:
            fail(error)
        return task

    def after_all(self, clean_up: Callable[[], object]) -> None:
        """Runs `clean_up` in the background, after the present tasks. Nothing cancels it."""
        threads = self._running()

        def run() -> None:
            for thread in threads:
                thread.join()
            clean_up()

        try:
            threading.Thread(target=run, name="clean-up", daemon=True).start()
        except RuntimeError:
            run()

    def hurry(self) -> None:
        """Asks every task for the best answer that it has so far."""
        for task in self._threads:
            task.stop.set()

    def cancel(self) -> None:
        for task in self._threads:
            task.cancel()

    def poll(self) -> bool:
        """Runs the callbacks that are due, and says whether there were any."""
        delivered = False
        while not self._posts.empty():
            task, callback, is_last = self._posts.get()
            if is_last:
                del self._threads[task]
            if not task.is_cancelled:
                callback()
                delivered = True
        return delivered

    def join(self, seconds: float) -> None:
        """Waits up to `seconds` for each task to end."""
        for thread in self._running():
            thread.join(seconds)

    def close(self) -> None:
        self.cancel()
        self.join(1)

    def _running(self) -> list[threading.Thread]:
        return [thread for thread in self._threads.values() if thread.is_alive()]


class JobRunner:
    """The base of a service that runs one job at a time, and reports an error that ends it."""

    def __init__(self, tasks: BackgroundTasks, on_error: Callable[[Exception], object]) -> None:
        self._tasks, self._on_error, self._stop = tasks, on_error, StopFlag()
        self.running: str | None = None
        """The game that the job is playing, until it is asked to stop."""
        self.is_busy = False
        """Whether a job is under way, even one that is stopping."""

    def stop(self) -> None:
        self.running = None
        self._stop.set()

    def _start(self, job: Callable[[Checkpoint], None], game: str | None = None) -> None:
        """Starts `job`, unless another is under way."""
        if not self.is_busy:
            self.running, self.is_busy = game, True
            self._stop = self._tasks.start(lambda t: job(t.checkpoint), self._end, self._end).stop

    def _end(self, error: Exception | None) -> None:
        self.running, self.is_busy = None, False
        if error is not None and not isinstance(error, CancelledError):
            self._on_error(error)


def run_task(job: Callable[[Task], T], on_progress: Callable[[Any], object] | None = None) -> T:
    """Runs `job` in the background and waits for it, since Ctrl-C cannot reach into a kernel."""
    tasks, answer = BackgroundTasks(logs_errors=False), Future[T]()  # The caller gets them.
    tasks.start(job, answer.set_result, answer.set_exception, on_progress)
    try:
        while tasks.busy:
            tasks.join(WAKE_SECONDS)
            tasks.poll()
    finally:
        tasks.cancel()
    return answer.result()
