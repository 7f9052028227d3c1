"""The small values that every game speaks in."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Side(StrEnum):
    """Black and White in Go and Othello, whoever moves first under a handicap."""

    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Side":
        return Side.SECOND if self is Side.FIRST else Side.FIRST

    @property
    def sign(self) -> int:
        """Turns a value for this side into one for the first side, and back."""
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
    """None for a draw."""
    margin: float | None = None
    """First minus second, where the game counts."""
