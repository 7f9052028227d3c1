"""The count that ends a game in which the players must first agree on which pieces are dead."""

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
    """Of a game that is not over, for the first side."""

    shares: tuple[float, ...]
    """By cell: 1 if it will surely be that side's, down to -1."""
    lead: float
    is_learned: bool = False


class Scorer(Protocol):
    def is_due(self, position: Position) -> bool:
        """Whether the game has ended in a way that calls for a count."""

    def estimate(self, position: Position) -> Estimate:
        """It takes a fraction of a second, without the GIL."""

    def propose(self, position: Position) -> frozenset[int]:
        """The cells of the dead pieces. It may take a second, without the GIL."""

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        """`dead` once a player has said the opposite about the group on `cell`, if there is one."""

    def count(self, position: Position, dead: frozenset[int]) -> Count: ...
