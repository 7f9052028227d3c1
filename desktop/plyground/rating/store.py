"""The file that holds the user's rated games."""

import datetime
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from plyground.errors import RatingsError
from plyground.games.levels import MAX_LEVELS, LevelSet
from plyground.rating.glicko import Rating
from plyground.rating.history import RatedResult, RatingHistory
from plyground.system.files import AccessError
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json

VERSION = 1
MAX_ELO = 10_000
MAX_OPEN_GAMES = 100


class RatingStore:
    """The user's ratings. Every use reads the file anew, since another window may have written it.

    A file that cannot be read raises RatingsError, and is never written over.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / "ratings.json"

    def history(self, level_set: LevelSet) -> RatingHistory:
        return RatingHistory(level_set, self._load()[0].get(level_set.name, []))

    def add(self, level_set: LevelSet, level: int, points: float) -> RatingHistory:
        level_sets, open_games = self._load()
        history = RatingHistory(level_set, level_sets.setdefault(level_set.name, []))
        history.add(level, points, datetime.date.today().isoformat())
        self._save(level_sets, open_games)
        return history

    def is_open(self, game: int) -> bool:
        """Whether that unfinished game of the library is still to be rated."""
        return game in self._load()[1]

    def set_open(self, game: int, is_open: bool) -> None:
        level_sets, open_games = self._load()
        if (game in open_games) != is_open:
            others = [each for each in open_games if each != game]
            self._save(level_sets, (others + [game] * is_open)[-MAX_OPEN_GAMES:])

    def _load(self) -> tuple[dict[str, list[RatedResult]], list[int]]:
        with _ratings_errors(self.path):
            return load_json(self.path, VERSION, _parse) or ({}, [])

    def _save(self, level_sets: dict[str, list[RatedResult]], open_games: list[int]) -> None:
        games = {name: [(*r[:3], *r.after) for r in rows] for name, rows in level_sets.items()}
        with _ratings_errors(self.path):
            save_json(self.path, VERSION, {"games": games, "open": open_games})


@contextmanager
def _ratings_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except AccessError as error:
        raise RatingsError(
            "your ratings in {path} cannot be used: {cause}", path=path, cause=error.cause
        ) from None
    except DamagedFileError:
        raise RatingsError(
            "your ratings in {path} are damaged; restore the file, or move it away", path=path
        ) from None
    except NewerFileError:
        raise RatingsError("your ratings in {path} are from a newer Plyground", path=path) from None


def _parse(stored: dict[str, Any]) -> tuple[dict[str, list[RatedResult]], list[int]]:
    games = {name: list(map(_result, rows)) for name, rows in stored["games"].items()}
    return games, list(map(operator.index, stored["open"]))


def _result(row: list[Any]) -> RatedResult:
    date, level, points, value, deviation, volatility = row
    is_game = type(level) is int and 1 <= level <= MAX_LEVELS and points in (0, 0.5, 1)
    if not (is_game and abs(value) < MAX_ELO and 0 < deviation < MAX_ELO):
        raise ValueError("that is no rated game")
    if not 1 / MAX_ELO < volatility < MAX_LEVELS:
        raise ValueError("that is no volatility")
    return RatedResult(str(date), level, points, Rating(value, deviation, volatility))
