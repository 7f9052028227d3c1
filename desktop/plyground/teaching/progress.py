"""The file that holds one person's puzzle ratings, solved problems and old mistakes."""

import datetime
import operator
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import PuzzleError
from plyground.games.coaching import Theme
from plyground.rating.glicko import Rating
from plyground.system.files import AccessError
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json

FILE_NAME, VERSION = "puzzles.json", 1
INTERVALS = (1, 3, 7, 21)
"""The days until a mistake comes back, after each success in a row. One more, and it is learned."""
MAX_ELO = 10_000


class Mistake(NamedTuple):
    """A position in which the person blundered."""

    game: str
    """The game's name."""
    record: str
    """The game up to that position, as SGF or .plyg."""
    played: int
    better: int
    due: str
    """The day on which it comes back."""
    successes: int = 0

    @property
    def is_learned(self) -> bool:
        return self.successes > len(INTERVALS)

    def is_due(self, today: datetime.date) -> bool:
        return not self.is_learned and self.due <= today.isoformat()

    def after_try(self, is_solved: bool, today: datetime.date) -> "Mistake":
        successes = self.successes + 1 if is_solved else 0
        days = INTERVALS[min(max(successes - 1, 0), len(INTERVALS) - 1)]
        return self._replace(due=str(today + datetime.timedelta(days)), successes=successes)


class ReviewedGame(NamedTuple):
    """What the review of one of the person's games has shown."""

    game: str
    """The game's spec."""
    accuracy: float | None
    themes: list[Theme]
    """That of each mistake which has a reason."""


@dataclass
class Progress:
    ratings: dict[str, Rating] = field(default_factory=dict)
    """The puzzle ratings, by game."""
    results: dict[str, bool] = field(default_factory=dict)
    """Whether each exercise that was tried has ever been solved cleanly, the latest last."""
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    reviewed: dict[str, ReviewedGame] = field(default_factory=dict)
    """By the game's id in the library."""
    collections: list[list[str]] = field(default_factory=list)
    """The paths of each collection that was opened, the latest first."""

    def note_result(self, exercise: str, is_solved: bool) -> None:
        self.results[exercise] = self.results.pop(exercise, False) or is_solved

    def due(self, game: str | None, today: datetime.date) -> list[str]:
        """The ids of the mistakes that are due in one game or in all, the most overdue first."""
        ids = (
            id_ for id_, m in self.mistakes.items() if game in (None, m.game) and m.is_due(today)
        )
        return sorted(ids, key=lambda id_: self.mistakes[id_].due)


class ProgressStore:
    """Every use reads the file anew. One that cannot be read raises, and is never written over."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def load(self) -> Progress:
        with self._errors():
            return load_json(self.path, VERSION, _parse) or Progress()

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        yield (progress := self.load())
        with self._errors():
            save_json(self.path, VERSION, asdict(progress))

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (AccessError, DamagedFileError, NewerFileError) as error:
            raise PuzzleError(
                "your progress is not being kept: {cause}", cause=error.note
            ) from None


def _parse(stored: dict[str, Any]) -> Progress:
    ratings = {game: Rating(*row) for game, row in stored["ratings"].items()}
    if not all(0 < number < MAX_ELO for rating in ratings.values() for number in rating):
        raise ValueError("that is no rating")
    reviewed = {
        id_: ReviewedGame(game.strip(), accuracy and float(accuracy), [*map(Theme, themes)])
        for id_, (game, accuracy, themes) in stored["reviewed"].items()
    }
    return Progress(
        ratings,
        {id_: bool(result) for id_, result in stored["results"].items()},
        {id_: _mistake(*row) for id_, row in stored["mistakes"].items()},
        reviewed,
        [[*map(os.fspath, paths)] for paths in stored["collections"] if paths],
    )


def _mistake(game: str, record: str, played: int, better: int, due: str, successes: int) -> Mistake:
    played, better, successes = map(operator.index, (played, better, successes))
    day = datetime.date.fromisoformat(due).isoformat()
    return Mistake(game.strip(), record.strip(), played, better, day, successes)
