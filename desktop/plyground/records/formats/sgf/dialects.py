"""The games that have an SGF form, and how each is read, written and replayed.

A game that is not listed here is stored in the .plyg format, which suits any game.
"""

from collections.abc import Callable
from typing import Protocol

from plyground.errors import RecordError, quote
from plyground.games import GAMES, Position
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go, gomoku, othello
from plyground.records.record import GameInfo, Record


class Dialect(Protocol):
    """A module that knows what SGF's properties mean in one game."""

    def read(self, game: sgf.Game) -> Record:
        """Checks the main line, and makes a record of the whole tree."""

    def write(self, position: Position, info: GameInfo) -> Record:
        """Makes a record of the moves that led to `position`."""

    def root_for(self, start: Position) -> sgf.Node:
        """The root properties of a game that begins at `start`: rules, set-up and side to move."""

    def size_of(self, game: sgf.Game) -> int:
        """The side of the board."""

    def replayer(self, game: sgf.Game) -> Callable[[list[int]], sgf.Replay]:
        """A function that plays any line of steps under the rules of `game`."""


DIALECTS: dict[str, Dialect] = {"go": go, "othello": othello, "gomoku": gomoku}
"""By the name of the game, which must have an `sgf_number`."""

_BY_NUMBER = {str(GAMES[name].sgf_number): dialect for name, dialect in DIALECTS.items()}


def dialect_of(game: sgf.Game) -> Dialect:
    """The dialect that the property GM names. Its default in SGF is 1."""
    if (number := sgf.simple_text(game.root, "GM") or "1") not in _BY_NUMBER:
        raise RecordError("GM[{kind}] is not Go, Othello or Gomoku", kind=quote(number))
    return _BY_NUMBER[number]
