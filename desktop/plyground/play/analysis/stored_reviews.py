"""Keeps reviews in the library, and makes them for its games one after another."""

import json
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from pathlib import Path

from plyground.errors import LibraryError, RecordError
from plyground.play.analysis.grades import Evaluation
from plyground.play.analysis.review import Review
from plyground.records.library.store import Library
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from plyground.system.tasks import BackgroundTasks, Task

MAX_QUEUED = 1000


def load_review(library: Library, game_id: int) -> tuple[str, dict[str, Evaluation]] | None:
    """The analyst and the evaluations that are stored with a game."""
    query = "SELECT analyst, evaluations FROM reviews WHERE id = ?"
    for analyst, text in library.database.query(query, game_id):
        try:
            found = {key: Evaluation(*row) for key, row in json.loads(text).items()}
            return analyst, {key: each._replace(line=(*each.line,)) for key, each in found.items()}
        except (ValueError, TypeError, AttributeError):
            raise LibraryError("the review that is stored with this game is damaged") from None
    return None


def save_review(
    library: Library, game_id: int, analyst: str, evaluations: dict[str, Evaluation]
) -> None:
    statement = "INSERT OR REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?"
    library.database.execute(statement, analyst, json.dumps(dict(evaluations)), game_id)


@dataclass(eq=False)
class ReviewQueue:
    """Reviews games of the library in the background. One that is reviewed already is kept."""

    folder: Path
    tasks: BackgroundTasks
    analyst_for: Callable[[str], str]
    """The analyst's spec for a game's name."""
    on_error: Callable[[Exception], object]
    waiting: list[int] = field(default_factory=list)
    """The games' ids. The first is being reviewed."""
    done: int = 0
    skipped: int = 0
    """The games that have no moves, or too many."""
    _task: Task | None = None

    def add(self, ids: Iterable[int]) -> None:
        if not self.waiting:
            self.done = self.skipped = 0
        self.waiting = list(dict.fromkeys([*self.waiting, *ids]))
        self._start_next()

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self.waiting, self._task, self.done, self.skipped = [], None, 0, 0

    def _start_next(self) -> None:
        if self.waiting and self._task is None:
            game_id = self.waiting[0]
            self._task = self.tasks.start(lambda t: self._review(game_id, t), self._end, self._end)

    def _review(self, game_id: int, task: Task) -> None:
        with Library(self.folder) as library:
            if (stored := library.load(game_id)) is None:
                return
            record = read_one(stored.text)
            analyst, known = load_review(library, game_id) or (self.analyst_for(record.kind), {})
            if not (review := Review(GameTree.from_record(record), known)).is_finished:
                review.run(task.stop, task.checkpoint, analyst)
                save_review(library, game_id, analyst, known)

    def _end(self, error: Exception | None) -> None:
        self._task = None
        if error is None or isinstance(error, RecordError):
            del self.waiting[0]
            self.done, self.skipped = self.done + (not error), self.skipped + bool(error)
            self._start_next()
        else:
            self.waiting = []
            if not isinstance(error, CancelledError):
                self.on_error(error)
