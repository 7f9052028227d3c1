"""The value types that every game shares."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Side(StrEnum):
    """One of the two players. In Go and Othello FIRST is Black, even where White moves first."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Side":
        return Side.SECOND if self is Side.FIRST else Side.FIRST

    @property
    def sign(self) -> int:
        """1 or -1, which turns a value for this side into one for the first side, and back."""
        return 1 if self is Side.FIRST else -1


class Cell(IntEnum):
    """What stands on one cell of a board."""

    EMPTY = 0
    FIRST = 1
    SECOND = 2
    BLOCKED = 3

    @classmethod
    def of(cls, side: Side) -> "Cell":
        return cls.FIRST if side is Side.FIRST else cls.SECOND


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    """The winning side, or None for a draw."""
    margin: float | None = None
    """The first side's points less the second's, in a game that counts them."""


@dataclass(frozen=True)
class Advice:
    """A game's advice before a search, where a search alone cannot tell when to stop playing."""

    moves: tuple[int, ...]
    """The legal moves that are worth a search; at least one."""
    playouts: int
    """The number of playouts that the advice took."""
    value: float | None = None
    """The result for the side to move (1, 0 or -1), given only when nothing is left but to pass."""
    hopeless: bool = False
