"""The results that the searches and the solver report, in progress and at the end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True)
class Candidate:
    """One move at the root. Its value is for the side to move there."""

    move: int
    value: float
    nodes: int
    """The positions visited below it, or its simulations."""
    exact: bool = True
    """Whether `value` is exact, and not just the upper bound that a cut-off leaves."""
    line: tuple[int, ...] = ()
    """The replies that the search expects."""
    score: float | None = None
    """The evaluation behind `value`, in a search that has one; a model's is in points or discs."""
    lead: float | None = None
    """The final margin that the search expects, in the game's unit, if it has a view on that."""
    is_proven: bool = False
    """Whether `value`, and any `lead`, is the result under best play and no estimate."""
    plies: int | None = None
    """The moves of both sides, this one included, within which a proven win or loss comes."""
    prior: float | None = None
    """The share that a network's policy gives it."""
    confidence: float | None = None
    """That of the selective search to the end of the game, if one has given `lead`."""

    @property
    def moves_to_end(self) -> int:
        """The winner's share of `plies`."""
        return ((self.plies or 0) + (self.value > 0)) // 2


@dataclass(frozen=True)
class SearchResult:
    """A search's best move so far, with its value, the effort spent and the other candidates."""

    move: int
    value: float
    """The value for the side to move, from -1 to 1."""
    nodes: int
    """The positions visited, the root included, or the simulations of MCTS."""
    seconds: float
    depth: int | None = None
    """The deepest finished iteration; None where the search has no depth."""
    candidates: tuple[Candidate, ...] = ()
    """The moves that were searched, best first."""
    resign: bool = False
    """Whether the player resigns. `move` is still there for a side that plays on."""
    ownership: tuple[float, ...] = ()
    """From -1 to 1 for each cell and the side to move, where an engine has reported it."""
    solver_nodes: int = 0
    """Those of `nodes` that the solver has visited."""

    @property
    def kept_nodes(self) -> int:
        """The simulations of MCTS that its candidates bring from the search before."""
        return (
            0
            if self.depth is not None
            else max(sum(each.nodes for each in self.candidates) - self.nodes, 0)
        )

    @property
    def lead(self) -> float | None:
        """The chosen move's lead."""
        return next((each.lead for each in self.candidates if each.move == self.move), None)

    def with_candidates(self, candidates: Iterable[Candidate]) -> "SearchResult":
        """This result with other candidates, which are ranked by their values alone."""
        ranked = tuple(sorted(candidates, key=_rank, reverse=True))
        return replace(self, move=ranked[0].move, value=ranked[0].value, candidates=ranked)


def _rank(candidate: Candidate) -> tuple[float, ...]:
    """By lead if there is one, and then by value. Of proven results, a quick win comes first."""
    lead = 0 if candidate.lead is None else candidate.lead
    soon = 0 if candidate.plies is None else candidate.value / candidate.plies
    return lead, candidate.value, soon


Progress: TypeAlias = Callable[[SearchResult], object]
"""A callback for the result so far. An exception from it ends the search, and is raised again."""


class Estimate(NamedTuple):
    """What a selective search to the end of the game has found."""

    score: int
    move: int
    confidence: float
    """About the least chance that any one line which it left out was rightly left out."""


@dataclass(frozen=True)
class Solution:
    """What the solver has proven about the final score of the side to move.

    A score is the margin where the solver counts it (`Knowledge.max_score`), or else 1, 0 or -1.
    """

    low: int
    high: int
    best: tuple[int, ...]
    """The moves that are sure of `low`. There may be none while that is the worst score."""
    is_complete: bool
    """Whether the proof ended before any limit, so that `low` and `high` are the same."""
    nodes: int
    seconds: float
    estimate: Estimate | None = None
    """The latest selective result, while there is no proof."""

    @property
    def result(self) -> int | None:
        """A win (1), a draw (0) or a loss (-1), once that much is known."""
        low, high = ((score > 0) - (score < 0) for score in (self.low, self.high))
        return low if low == high else None
