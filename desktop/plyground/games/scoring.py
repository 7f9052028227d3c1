"""The scoring of a game in which the players must first agree on which pieces are dead."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from plyground.games.position import Position
from plyground.games.values import Outcome, Side


class Item(StrEnum):
    """What a side gets points for."""

    TERRITORY = "territory"
    STONES = "stones"
    PRISONERS = "prisoners"
    HANDICAP = "handicap"
    KOMI = "komi"


@dataclass(frozen=True)
class Count:
    """The score of a finished game, given its dead pieces."""

    dead: frozenset[int]
    territory: bytes
    """For each cell, the `Cell` of the side whose territory it is, or else `Cell.EMPTY`."""
    items: Mapping[Item, tuple[float, float]]
    """The first and the second side's points, for each item that the rules count."""

    @property
    def totals(self) -> tuple[float, float]:
        first, second = (sum(points) for points in zip(*self.items.values(), strict=True))
        return first, second

    @property
    def outcome(self) -> Outcome:
        margin = self.totals[0] - self.totals[1]
        return Outcome(Side.FIRST if margin > 0 else Side.SECOND if margin < 0 else None, margin)


@dataclass(frozen=True)
class Estimate:
    """An estimate of the ownership and of the first side's lead, in a game that is not over."""

    ownership: tuple[float, ...]
    """For each cell: 1 if it will surely be the first side's, down to -1."""
    lead: float
    is_learned: bool = False


class Scorer(Protocol):
    def is_due(self, position: Position) -> bool:
        """Whether the game has ended in a way that calls for a count."""

    def estimate(self, position: Position) -> Estimate:
        """Estimates the score by playouts, in a fraction of a second and without the GIL."""

    def propose(self, position: Position) -> frozenset[int]:
        """Finds the cells of the dead pieces. It may take a second, without the GIL."""

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        """The dead pieces after the group on `cell`, if any, is switched: dead or alive."""

    def count(self, position: Position, dead: frozenset[int]) -> Count: ...
