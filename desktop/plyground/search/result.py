"""What a search reports, both on its way and at its end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Candidate:
    """One move at the root. Its value is for the side to move there."""

    move: int
    value: float
    nodes: int
    """Positions visited below it, or its simulations."""
    exact: bool = True
    """False where a cut-off left `value` as an upper bound."""
    line: tuple[int, ...] = ()
    """The replies that the search expects."""
    score: float | None = None
    """The evaluation behind `value`, in a search that has one; a model's is in points or discs."""


@dataclass(frozen=True)
class SearchResult:
    """The best move so far, and what stands behind it."""

    move: int
    value: float
    """From -1 to 1, for the side to move."""
    nodes: int
    """Positions visited, the root included; simulations for MCTS."""
    seconds: float
    depth: int | None = None
    """The deepest finished iteration; None where the search has no depth."""
    candidates: tuple[Candidate, ...] = ()
    """Best first."""
    resign: bool = False
    """The game is hopeless. `move` is still there for a side that plays on."""


Progress: TypeAlias = Callable[[SearchResult], object]
"""Hears the answer so far. An exception from it ends the search, and is raised to its caller."""


@dataclass(frozen=True)
class Solution:
    """What the solver has proven about the final score of the side to move.

    A score is the margin where the solver counts it (`Position.top_score`), or else 1, 0 or -1.
    """

    low: int
    high: int
    best: tuple[int, ...]
    """Moves that are sure of `low`. There may be none while that is the worst score."""
    is_complete: bool
    """Then `low` and `high` are the same. It is false where a limit came first."""
    nodes: int
    seconds: float

    @property
    def result(self) -> int | None:
        """1, 0 or -1, once that much is known."""
        low, high = ((score > 0) - (score < 0) for score in (self.low, self.high))
        return low if low == high else None
