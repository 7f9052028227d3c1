"""The steps and scores of minimax and alpha-beta. Scores are for MAX, who moves at the root."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, Self, TypeAlias

from plyground.errors import PlygroundError
from plyground.games import Outcome, Side
from plyground.search.alphabeta.deepening import WIN_SCORE

Path: TypeAlias = tuple[int, ...]
"""The moves from the root to a node."""


class Searchable(Protocol):
    """The part of a position that these searches use, so that a tree of numbers will do too."""

    @property
    def to_move(self) -> Side | None: ...
    def copy(self) -> Self: ...
    def legal_moves(self) -> list[int]: ...
    def play(self, move: int) -> None: ...
    def undo(self) -> int: ...
    def raw_outcome(self) -> Outcome | None: ...
    def evaluation(self) -> int: ...


class Event(Enum):
    ENTER = auto()
    """A node is visited."""
    LEAF = auto()
    """A node is scored, because the game is over or the depth is used up."""
    BACK_UP = auto()
    """One more child is finished; the score is the node's best so far."""
    CUT = auto()
    """A node's window has closed, so any other children are skipped."""


@dataclass(frozen=True)
class Step:
    event: Event
    path: Path
    score: float | None = None
    window: tuple[float, float] | None = None
    """Alpha and beta, in alpha-beta."""


Steps: TypeAlias = Generator[Step, None, tuple[float, int | None]]
"""A search's steps. It returns the node's score and its best move, which a leaf does not have."""


Scoring: TypeAlias = Callable[[Searchable, Side, int], float]
"""Scores a leaf for the maximiser, at that many plies below the root."""


def mover_in(position: Searchable) -> Side:
    if position.to_move is None:
        raise PlygroundError("the game is over, so there is no move to choose")
    return position.to_move


def leaf_score(position: Searchable, maximiser: Side, ply: int) -> int:
    """The score of a leaf. A quicker win beats a slower one, and any win beats any evaluation."""
    outcome = position.raw_outcome()
    if outcome is None:
        return maximiser.sign * position.evaluation()
    if outcome.winner is None:
        return 0
    return WIN_SCORE - ply if outcome.winner is maximiser else ply - WIN_SCORE
