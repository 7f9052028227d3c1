"""The file that holds the user's rated games."""

import datetime
import json
import operator
from pathlib import Path
from typing import Any

from plyground.errors import RatingsError
from plyground.files import atomically
from plyground.games.ladder import MOST_LEVELS, Ladder
from plyground.players.career import Career, Outing
from plyground.players.glicko import Rating

VERSION = 1
MAX_BYTES = 64 << 20
MOST_ELO = 10_000
MOST_OPEN = 100


class Careers:
    """Every use reads the file anew, since another window may have written it.

    A file that cannot be read raises RatingsError, and is never written over.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / "ratings.json"

    def career(self, ladder: Ladder) -> Career:
        return Career(ladder, self._load()[0].get(ladder.name, []))

    def add(self, ladder: Ladder, level: int, points: float) -> Career:
        ladders, open_games = self._load()
        career = Career(ladder, ladders.setdefault(ladder.name, []))
        career.add(level, points, datetime.date.today().isoformat())
        self._save(ladders, open_games)
        return career

    def is_open(self, game: int) -> bool:
        """Whether that unfinished game of the library is still to be rated."""
        return game in self._load()[1]

    def set_open(self, game: int, is_open: bool) -> None:
        ladders, open_games = self._load()
        if (game in open_games) != is_open:
            others = [each for each in open_games if each != game]
            self._save(ladders, (others + [game] * is_open)[-MOST_OPEN:])

    def _load(self) -> tuple[dict[str, list[Outing]], list[int]]:
        try:
            with self.path.open("rb") as file:
                stored = json.loads(file.read(MAX_BYTES))
            if type(version := stored["version"]) is not int or version < 1:
                raise ValueError("there is no such version")
            if version <= VERSION:
                ladders = {name: list(map(_outing, rows)) for name, rows in stored["games"].items()}
                return ladders, list(map(operator.index, stored["open"]))
        except (FileNotFoundError, NotADirectoryError):
            return {}, []
        except OSError as error:
            raise self._unusable(error) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise RatingsError(
                "your ratings in {path} are damaged; restore the file, or move it away",
                path=self.path,
            ) from None
        raise RatingsError("your ratings in {path} are from a newer Plyground", path=self.path)

    def _save(self, ladders: dict[str, list[Outing]], open_games: list[int]) -> None:
        games = {name: [(*o[:3], *o.after) for o in outings] for name, outings in ladders.items()}
        text = json.dumps({"version": VERSION, "games": games, "open": open_games})
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with atomically(self.path) as file:
                file.write(text.encode() + b"\n")
        except OSError as error:
            raise self._unusable(error) from None

    def _unusable(self, error: OSError) -> RatingsError:
        return RatingsError(
            "your ratings in {path} cannot be used: {cause}", path=self.path, cause=error.strerror
        )


def _outing(row: list[Any]) -> Outing:
    date, level, points, value, deviation, volatility = row
    is_game = type(level) is int and 1 <= level <= MOST_LEVELS and points in (0, 0.5, 1)
    if not (is_game and abs(value) < MOST_ELO and 0 < deviation < MOST_ELO):
        raise ValueError("that is no rated game")
    if not 1 / MOST_ELO < volatility < MOST_LEVELS:
        raise ValueError("that is no volatility")
    return Outing(str(date), level, points, Rating(value, deviation, volatility))
