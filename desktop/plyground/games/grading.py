"""What a review needs to know of a game that has a score, and the names of openings."""

from collections.abc import Callable
from typing import NamedTuple

from plyground.errors import Note
from plyground.games.position import Position


class Grading(NamedTuple):
    """How the moves of a game with a margin are judged."""

    unit: str
    """What a lead is counted in, as an English plural."""
    loss: Callable[[str], Note]
    """Says that a move loses that many of them."""
    mistake: Callable[[Position], float]
    """The loss from which a move on that board is a mistake."""
    phases: tuple[float, float]
    """The moves after which the opening and the middle game end, as shares of the board's cells."""


class Opening(NamedTuple):
    """A position with a name, and one order of moves that reaches it."""

    english: str
    japanese: str
    moves: str
