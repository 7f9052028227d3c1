"""A background job that answers whichever question was asked last."""

from collections.abc import Callable
from typing import Generic, TypeVar

from plyground.system.tasks import BackgroundTasks, Task

T = TypeVar("T")


class LatestAnswer(Generic[T]):
    """The answer to one question at a time. A new question cancels the work on the last."""

    def __init__(self, tasks: BackgroundTasks | None = None) -> None:
        self._tasks = tasks or BackgroundTasks()
        self._question: object = None
        self._answer: T | None = None
        self.error: Exception | None = None

    @property
    def is_busy(self) -> bool:
        return self._tasks.busy

    def to(self, question: object) -> T | None:
        """The answer so far, if this is the question that was asked last."""
        return self._answer if question == self._question else None

    def ask(self, question: object, job: Callable[[Task], T]) -> bool:
        """Starts `job` if the question is new, and says whether anything has changed.

        What the job reports counts as its answer so far.
        """
        if question == self._question:
            return self._tasks.poll()
        self._question, self._answer, self.error = question, None, None
        self._tasks.start(job, self._set, self._fail, self._set, replace=True)
        return True

    def forget(self) -> None:
        """Cancels the work, so that even the same question is asked anew."""
        if self._question is not None:
            self._tasks.cancel()
        self._question = self._answer = self.error = None

    def _set(self, answer: T) -> None:
        self._answer = answer

    def _fail(self, error: Exception) -> None:
        self.error = error
