"""The scoring of a game in which the players must first agree on which pieces are dead."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from plyground.games.position import Position
from plyground.games.values import Outcome, Side
from plyground.system.stop import StopFlag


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


@dataclass(frozen=True)
class Assessment:
    """The state of the pieces at the end of a game."""

    dead: frozenset[int] = frozenset()
    unsettled: frozenset[int] = frozenset()
    """The pieces whose fate depends on who plays first. Each is also counted as dead or alive."""


class Status(StrEnum):
    """What best play makes of a chain, with one side moving first."""

    ALIVE = "alive"
    """It can never be captured."""
    SEKI = "seki"
    """It can never be captured, but cannot make two eyes."""
    KO = "ko"
    """It is saved or captured by the side that wins a ko."""
    DEAD = "dead"
    ESCAPES = "escapes"
    """It is sure of some more liberties, in the open. Its later fate is not known."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Reading:
    """The proven status of a chain."""

    status: Status
    line: tuple[int, ...] = ()
    """The main line of the proof."""
    liberties: int = 0
    """The liberties that a chain which escapes is sure of."""
    assumes_safe: bool = False
    """Whether the proof takes some stones nearby to be alive."""


@dataclass(frozen=True)
class Verdict:
    """The answer to whether a chain is alive."""

    stones: frozenset[int]
    readings: Mapping[Side, Reading]
    """By the side that moves first."""
    captors: Status | None = None
    """SEKI or DEAD, if the chain can be captured, but the stones around it can get no more."""

    @property
    def is_dead(self) -> bool:
        statuses = {each.status for each in self.readings.values()}
        return statuses == {Status.DEAD} and self.captors is None


class Scorer(Protocol):
    def is_due(self, position: Position) -> bool:
        """Whether the game has ended in a way that calls for a count."""

    def estimate(self, position: Position) -> Estimate:
        """Estimates the score by playouts, in a fraction of a second and without the GIL."""

    def propose(self, position: Position) -> frozenset[int]:
        """The dead pieces of `assess`."""

    def assess(self, position: Position) -> Assessment:
        """Finds the dead and the unsettled pieces. It may take a second, without the GIL."""

    def removes_dead(self, position: Position) -> bool:
        """Whether the rules let dead pieces be taken off for the count."""

    def disputed(self, position: Position, cells: frozenset[int]) -> Position:
        """A copy in which the pieces on those cells count as alive until they are captured."""

    def cleanup_move(self, position: Position, stop: StopFlag) -> int | None:
        """A move to make in place of a pass, to capture dead pieces that would count as alive."""

    def read(self, position: Position, cell: int, stop: StopFlag) -> Verdict:
        """Reads out whether the chain on `cell` lives. It may take seconds, without the GIL."""

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        """The dead pieces after the group on `cell`, if any, is switched: dead or alive."""

    def count(self, position: Position, dead: frozenset[int]) -> Count: ...
