"""The review of the game on the study board, which follows its edits and is stored with it."""

import time
from functools import partial

from plyground.errors import LibraryError, PlygroundError
from plyground.play.analysis.grades import Evaluation
from plyground.play.analysis.review import Review
from plyground.play.analysis.stored_reviews import load_review, save_review
from plyground.play.study import Study
from plyground.system.tasks import BackgroundTasks, Task

REPORT_SECONDS = 0.1


class StudyReview:
    """Shows a stored review at once, and searches only after `start`. Call `update` often."""

    def __init__(self, study: Study) -> None:
        self._study, self._tasks = study, BackgroundTasks()
        self._evaluations: dict[str, Evaluation] = {}
        self._version: int | None = None
        self._line: object = None
        self._stored_as: object = None
        self._is_wanted = False
        self.analyst = ""
        self.review: Review | None = None
        self.error: Exception | None = None
        try:
            if study.slot and (stored := load_review(study.library, study.slot.id)):
                self.analyst, self._evaluations = stored
                self._stored_as = self._state()
        except LibraryError as error:
            self.error = error
        self.update()

    @property
    def is_running(self) -> bool:
        return self._tasks.busy

    def start(self, analyst: str, anew: bool = False) -> None:
        """Goes on with the review. `analyst` is for a new one."""
        if anew or (not self._evaluations and analyst != self.analyst):
            self.analyst, self._evaluations = analyst, {}
        elif self._is_wanted:
            return
        self._is_wanted, self._version, self._line = True, None, None
        self.update()

    def update(self) -> bool:
        study = self._study
        if self._version == study.version or not (self._is_wanted or self._evaluations):
            return self._tasks.poll()
        self._version, tree = study.version, study.tree
        if (
            line := (study.record.game, tree.info.result, [n.steps for n in tree.main_line])
        ) != self._line:
            self._line = line
            self._restart()
        return True

    def stop(self) -> None:
        """Stops the search, and stores what it has found."""
        self._tasks.cancel()
        self._is_wanted = False
        self._store()

    def _restart(self) -> None:
        self._tasks.cancel()
        try:
            self.review, self.error = Review(self._study.tree, self._evaluations), None
        except PlygroundError as error:
            self.review, self.error = None, error
            return
        if self._is_wanted and not self.review.is_finished:
            job, fail = partial(_run, self.review, self.analyst), partial(setattr, self, "error")
            self._tasks.start(job, lambda _none: self._store(), fail, lambda _: None, replace=True)

    def _state(self) -> object:
        return self._study.slot and self._study.slot.id, dict(self._evaluations)

    def _store(self) -> None:
        study = self._study
        if not self._evaluations or self._stored_as == self._state():
            return
        if study.slot is None:
            study.save()
        try:
            if study.slot is not None:
                save_review(study.library, study.slot.id, self.analyst, self._evaluations)
                self._stored_as = self._state()
        except LibraryError as error:
            self.error = error


def _run(review: Review, analyst: str, task: Task) -> None:
    due = 0.0

    def report() -> None:
        nonlocal due
        if (now := time.perf_counter()) >= due:
            due = now + REPORT_SECONDS
            task.report(None)

    review.run(task.stop, report, analyst)
