"""A game's levels, as data: how each chooses its moves, and how strong it was measured to be."""

from dataclasses import dataclass
from typing import TypeAlias

MAX_LEVELS = 10


@dataclass(frozen=True)
class DepthLimited:
    """Looks a few moves ahead, and misjudges what it sees there."""

    depth: float
    """A fraction is the chance of seeing one move further. At 1 it overlooks every threat."""
    noise: float = 0
    """The standard deviation of its error in a move's value, which runs from -1 to 1."""
    nodes: int = 300_000
    """It sees less far where the depth would take more."""
    is_learned: bool = False
    """Whether it judges by the shipped model, where there is one."""
    solver_nodes: int = 0
    """Nodes for the solver, once the end is in reach. Only without blur."""


@dataclass(frozen=True)
class MonteCarlo:
    """MCTS, guided by the shipped network where there is one."""

    sims: int


@dataclass(frozen=True)
class RankImitation:
    """Draws a few moves as people of a rank would play them, and reads a little among them."""

    rank: str
    draws: float
    temperature: float


Strategy: TypeAlias = DepthLimited | MonteCarlo | RankImitation


@dataclass(frozen=True)
class Level:
    strategy: Strategy
    rating: int
    """In Elo, from the matches of benchmarks/levels.py."""
    rank: str = ""
    """An estimate, where people have ranks."""


@dataclass(frozen=True)
class LevelSet:
    name: str
    """A user has one rating for each ladder, stored under this name."""
    levels: tuple[Level, ...]
    board: tuple[int, int] | None = None
    """The rows and columns that it is for, if not any."""
    fallback: "LevelSet | None" = None
    """Stands in, rung for rung, on a machine where the network does not load."""

    @property
    def numbers(self) -> range:
        return range(1, len(self.levels) + 1)

    def within(self, level: int) -> int:
        """A short ladder's top stands for all the levels above it."""
        return min(level, len(self.levels))

    def level(self, level: int) -> Level:
        return self.levels[self.within(level) - 1]


SMALL_BOARD = 16
"""Cells. Up to here, perfect play is too near to chance for ten levels."""
SMALL_BOARD_LEVELS = (
    Level(DepthLimited(1, 3), 600),
    Level(DepthLimited(1.5, 1), 715),
    Level(DepthLimited(1.87, 0.4), 820),
    Level(DepthLimited(2 * SMALL_BOARD, nodes=3_000_000), 935),
)
DEFAULT_LEVELS = (
    Level(DepthLimited(1, 1), 600),
    Level(DepthLimited(1.4, 0.4), 780),
    Level(DepthLimited(1.8, 0.2), 960),
    Level(DepthLimited(2.3, 0.1), 1140),
    Level(DepthLimited(3, 0.05), 1320),
    Level(DepthLimited(4, 0.02), 1500),
    Level(DepthLimited(5), 1680),
    Level(DepthLimited(7), 1860),
    Level(DepthLimited(10), 2040),
    Level(DepthLimited(16, nodes=2_000_000), 2220),
)
"""For a game that brings no ladder of its own. The ratings are guesses."""
