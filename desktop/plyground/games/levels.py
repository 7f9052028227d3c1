"""A game's levels, as data: how each chooses its moves, and how strong it was measured to be."""

from dataclasses import dataclass
from typing import TypeAlias

MAX_LEVELS = 10


@dataclass(frozen=True)
class DepthLimited:
    """A strategy that looks a few moves ahead, and adds noise to the values that it finds."""

    depth: float
    """The moves to look ahead; a fraction is the chance of one more. At 1 it misses threats."""
    noise: float = 0
    """The standard deviation of its error in a move's value, which runs from -1 to 1."""
    nodes: int = 300_000
    """The node limit, which cuts the depth short where that would take more."""
    is_learned: bool = False
    """Whether it evaluates with the shipped model, where there is one."""
    solver_nodes: int = 0
    """The nodes for the solver, once the end is in reach. It applies only without noise."""


@dataclass(frozen=True)
class MonteCarlo:
    """A strategy of MCTS, with playouts or with the shipped network."""

    sims: int
    is_learned: bool = False


@dataclass(frozen=True)
class RankImitation:
    """A strategy that samples moves from a rank's policy, and picks one by a short search."""

    rank: str
    draws: float
    """The mean number of moves that are drawn. The same one may come twice."""
    temperature: float
    """1 draws them just as people play them, and less favours their likelier moves."""
    min_share: float = 0
    """The least chance, against the likeliest move's, of a move that may be drawn."""


Strategy: TypeAlias = DepthLimited | MonteCarlo | RankImitation


@dataclass(frozen=True)
class Level:
    strategy: Strategy
    rating: int
    """The Elo rating, from the matches of benchmarks/levels.py."""
    rank: str = ""
    """The estimated rank, in a game where people have ranks."""


@dataclass(frozen=True)
class LevelSet:
    """The levels for some boards, weakest first. A user's rating is stored under its name."""

    name: str
    levels: tuple[Level, ...]
    board: tuple[int, int] | None = None
    """The rows and columns that it is for, if not any."""
    fallback: tuple[Strategy, ...] = ()
    """The strategies that replace its own, level for level, where the network does not load."""
    starts_from: str = ""
    """The name of the rating that it goes on from, until it has games of its own."""

    @property
    def numbers(self) -> range:
        return range(1, len(self.levels) + 1)

    def within(self, level: int) -> int:
        """The nearest level that this set has: a short set's top stands for all those above."""
        return min(level, len(self.levels))

    def level(self, level: int) -> Level:
        return self.levels[self.within(level) - 1]


SMALL_BOARD = 16
"""The number of cells up to which perfect play is too near to chance for ten levels."""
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
"""The levels of a game that has none of its own. The ratings are guesses."""
