"""The limits of one search, and the time manager that turns a clock into one of them."""

import math
import operator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from plyground.errors import PlygroundError
from plyground.games import Cell, Position

MIN_SECONDS = 0.001
MOVE_OVERHEAD = 0.1
"""The seconds that are held back from each move, for the answer to reach whoever keeps the time."""
LAST_PERIOD_OVERHEAD = 1.0
"""The same in the last period of Japanese byo-yomi, where one late move loses the game."""
MIN_CLOCK_SECONDS = 0.01
MIN_MOVES_TO_GO = 12
"""The number of moves to keep time for, however near the end of the game looks."""
RESERVE = 1.0
"""The seconds of the main time that are never planned for, where an increment keeps it up."""
INCREMENT_SHARE = 0.6
MAX_STRETCH, MAX_SHARE = 2.5, 0.2
"""A hard move may take this many times its share, but no more than this much of the time left."""


@dataclass(frozen=True)
class Clock:
    """One side's time: main time, and then byo-yomi of `period_stones` moves in each `period`."""

    seconds: float
    period: float = 0
    period_stones: int = 0
    stones: int = 0
    """The moves that are still to be made in `seconds`, or 0 in main time."""
    periods: int = 0
    """The periods left in Japanese byo-yomi, where a move that overruns one uses it up."""
    increment: float = 0
    """The seconds that Fischer's clock adds after each move."""

    @property
    def until_flag(self) -> float:
        """The longest that this move may take."""
        if self.periods:
            return self.seconds + self.period * (self.periods - self.stones)
        return self.seconds + (0 if self.stones else self.period)

    def after_move(self, spent: float) -> "Clock":
        seconds, stones, periods = self.seconds - spent, self.stones, self.periods
        if self.period_stones and not stones and seconds <= 0:
            seconds, stones = seconds + self.period, self.period_stones
        if periods and seconds < 0:
            periods = max(periods - math.ceil(min(-seconds / self.period, periods)), 1)
        if stones == 1:
            return replace(self, seconds=self.period, stones=self.period_stones, periods=periods)
        return replace(self, seconds=seconds + self.increment, stones=max(stones - 1, 0))


@dataclass(frozen=True)
class Limits:
    """How far one search may go. It ends at the first limit that it reaches."""

    depth: int | None = None
    """The number of moves to look ahead. MCTS has no depth, and ignores it."""
    nodes: int | None = None
    """The number of positions to visit, or of simulations in MCTS."""
    time: float | None = None
    """The seconds for this move."""
    clock: Clock | None = None
    """The time that the side to move has left for the game."""
    usual_share: float = 1
    """The part of `time` that a move of usual difficulty takes. The time manager sets it."""

    def __post_init__(self) -> None:
        for count in (self.depth, self.nodes):
            if count is not None and operator.index(count) < 1:
                raise PlygroundError("depth and nodes must be at least 1")
        if self.time is not None and not self.time > 0:
            raise PlygroundError("time must be more than 0")
        if self.clock is not None and not isinstance(self.clock, Clock):
            raise TypeError(f"clock must be a Clock, not {type(self.clock).__name__}")

    def with_defaults(self, defaults: "Limits") -> "Limits":
        """These limits, with those of `defaults` for the ones that are not given."""
        return Limits(*(a or b for a, b in zip(self._all(), defaults._all(), strict=True)))

    def within(self, other: "Limits") -> "Limits":
        """The stricter of each depth, node count and time."""
        if self.clock is None and not any(other._all()):
            return self
        pairs = zip(self._all()[:-1], other._all(), strict=False)
        depth, nodes, time = (min(a, b) if a and b else a or b for a, b in pairs)
        return Limits(depth, nodes, time, None, self.usual_share if time == self.time else 1)

    def with_time(self, seconds: float) -> "Limits":
        return Limits(self.depth, self.nodes, max(seconds, MIN_SECONDS), None, self.usual_share)

    def since(self, started: float) -> "Limits":
        """What is left of these limits, if their time began at that `perf_counter`."""
        return self if self.time is None else self.with_time(self.time - perf_counter() + started)

    def _all(self) -> tuple[Any, ...]:
        return self.depth, self.nodes, self.time, self.clock


def allot_time(limits: Limits, position: Position, may_stretch: bool = False) -> Limits:
    """The time manager: replaces the clock with this move's share of it.

    A search that can tell a hard move from an easy one may be let to stretch that share.
    """
    if (clock := limits.clock) is None:
        return limits
    seconds = _share(clock, max(position.cells().count(Cell.EMPTY) // 2, MIN_MOVES_TO_GO))
    most = min(MAX_STRETCH * seconds, MAX_SHARE * clock.seconds) if may_stretch else 0
    most = min(max(most, seconds), limits.time or math.inf)
    return replace(limits.with_time(most), usual_share=min(seconds / most, 1))


def _share(clock: Clock, moves_to_go: int) -> float:
    if clock.increment:
        share = max(clock.seconds - RESERVE, 0) / moves_to_go
        return max(
            min(share + INCREMENT_SHARE * clock.increment, MAX_SHARE * clock.seconds), MIN_SECONDS
        )
    if clock.stones:
        share = clock.seconds / clock.stones
    else:
        share = clock.seconds / moves_to_go
        share += clock.period / clock.period_stones if clock.period_stones else 0
    overhead = LAST_PERIOD_OVERHEAD if clock.periods == 1 else MOVE_OVERHEAD
    return max(share - overhead, share / 2, min(MIN_CLOCK_SECONDS, 2 * share), MIN_SECONDS)
