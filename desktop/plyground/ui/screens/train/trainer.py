"""Runs one course at a time beside the window, whichever screen is shown."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import TYPE_CHECKING

from plyground.errors import PlygroundError
from plyground.learning.course import Course, course_for
from plyground.learning.crew import local_crew
from plyground.learning.journal import Journal
from plyground.records.batches import Batches
from plyground.records.library import Library
from plyground.ui.errands import Pause
from plyground.ui.i18n import N_

if TYPE_CHECKING:
    from plyground.ui.app import App


class Trainer:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._courses: dict[str, Course | PlygroundError] = {}
        self._cancel: Callable[[], None] = lambda: None
        self.running: str | None = None
        """The game whose course is under way."""
        self.is_busy = False
        """Running, stopping or erasing."""

    def course(self, game: str) -> Course | PlygroundError:
        """Or why its progress cannot be read."""
        if game not in self._courses:
            try:
                self._courses[game] = course_for(game, self._journal(game), _batch_name(game))
            except PlygroundError as error:
                self._courses[game] = error
        return self._courses[game]

    def start(self, game: str) -> None:
        if not self.is_busy and isinstance(course := self.course(game), Course):
            self.running = game
            self._begin(partial(self._run, course))

    def stop(self) -> None:
        self.running = None
        self._cancel()

    def erase(self, game: str) -> None:
        def job(pause: Pause) -> None:
            with Library(self._app.folder) as library:
                if batch := Batches(library).find(_batch_name(game)):
                    Batches(library).delete(batch)
            self._journal(game).erase()
            self._courses.pop(game, None)

        if not self.is_busy:
            self._begin(job)

    def _run(self, course: Course, pause: Pause) -> None:
        with Library(self._app.folder) as library, local_crew(pause=pause) as crew:
            for _round in course.rounds(library, crew):
                pause()

    def _begin(self, job: Callable[[Pause], None]) -> None:
        self.is_busy = True
        self._cancel = self._app.errands.start(job, self._end, self._end)

    def _end(self, error: Exception | None) -> None:
        self.running, self.is_busy = None, False
        if error is not None and not isinstance(error, CancelledError):
            self._app.complain(N_("Training has stopped"), error)

    def _journal(self, game: str) -> Journal:
        return Journal(self._app.folder / "training" / game)


def _batch_name(game: str) -> str:
    return f"training {game}"
