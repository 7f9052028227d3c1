"""The file that holds the user's rated games."""

import datetime
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import RatingsError
from plyground.games.levels import MAX_LEVELS, LevelSet
from plyground.rating.glicko import Rating
from plyground.rating.history import RatedResult, RatingHistory, Statement
from plyground.rating.profiles import Profiles
from plyground.system.files import AccessError
from plyground.system.paths import user_folder
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json

VERSION = 2
"""Version 1 has no stated ratings."""
MAX_ELO = 10_000
MAX_OPEN_GAMES = 100


class _Stored(NamedTuple):
    """The file's content. The names are those of level sets."""

    games: dict[str, list[RatedResult]]
    open: list[int]
    stated: dict[str, Statement]

    def history(self, level_set: LevelSet) -> RatingHistory:
        name = level_set.name
        if name not in self.games:
            name = level_set.starts_from or name
        stated = self.stated.get(level_set.name) or self.stated.get(name)
        return RatingHistory(level_set, list(self.games.get(name, [])), stated)


class RatingStore:
    """The user's ratings. Every use reads the file anew, since another window may have written it.

    A file that cannot be read raises RatingsError, and is never written over.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / "ratings.json"

    def history(self, level_set: LevelSet) -> RatingHistory:
        return self._load().history(level_set)

    def add(self, level_set: LevelSet, level: int, points: float) -> RatingHistory:
        history = (stored := self._load()).history(level_set)
        history.add(level, points, datetime.date.today().isoformat())
        stored.games[level_set.name] = history.results
        if history.stated:
            stored.stated[level_set.name] = history.stated
        self._save(stored)
        return history

    def state(self, level_set: LevelSet, rating: float) -> None:
        """Takes a person's word for their rating, from now on."""
        stored = self._load()
        stored.stated[level_set.name] = Statement(rating, len(stored.history(level_set).results))
        self._save(stored)

    def is_open(self, game: int) -> bool:
        """Whether that unfinished game of the library is still to be rated."""
        return game in self._load().open

    def set_open(self, game: int, is_open: bool) -> None:
        if (game in (stored := self._load()).open) != is_open:
            others = [each for each in stored.open if each != game]
            self._save(stored._replace(open=(others + [game] * is_open)[-MAX_OPEN_GAMES:]))

    def _load(self) -> _Stored:
        with _ratings_errors(self.path):
            return load_json(self.path, VERSION, _parse) or _Stored({}, [], {})

    def _save(self, stored: _Stored) -> None:
        games = {name: [(*r[:3], *r.after) for r in rows] for name, rows in stored.games.items()}
        with _ratings_errors(self.path):
            save_json(self.path, VERSION, stored._asdict() | {"games": games})


def current_ratings() -> RatingStore:
    """The ratings of the profile that was chosen last."""
    return RatingStore(Profiles(user_folder()).current().folder(user_folder()))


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


def _parse(stored: dict[str, Any]) -> _Stored:
    games = {name: list(map(_result, rows)) for name, rows in stored["games"].items()}
    stated = {name: Statement(*row) for name, row in stored.get("stated", {}).items()}
    if not all(0 < value < MAX_ELO and operator.index(n) >= 0 for value, n in stated.values()):
        raise ValueError("that is no rating")
    return _Stored(games, list(map(operator.index, stored["open"])), stated)


def _result(row: list[Any]) -> RatedResult:
    date, level, points, value, deviation, volatility = row
    is_game = type(level) is int and 1 <= level <= MAX_LEVELS and points in (0, 0.5, 1)
    if not (is_game and abs(value) < MAX_ELO and 0 < deviation < MAX_ELO):
        raise ValueError("that is no rated game")
    if not 1 / MAX_ELO < volatility < MAX_LEVELS:
        raise ValueError("that is no volatility")
    return RatedResult(str(date), level, points, Rating(value, deviation, volatility))
