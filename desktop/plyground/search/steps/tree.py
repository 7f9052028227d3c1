"""What minimax and alpha-beta share. Scores are for MAX, the side to move at the root."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, Self, TypeAlias

from plyground.errors import PlygroundError
from plyground.games import Outcome, Side
from plyground.search.alphabeta.deepening import WIN_SCORE

Path: TypeAlias = tuple[int, ...]
"""The moves from the root to a node."""


class Searchable(Protocol):
    """All that they ask of a position, so that a tree of numbers will do too."""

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
    """It is scored, because the game is over or the depth is used up."""
    BACK_UP = auto()
    """One more child is finished; the score is the node's best so far."""
    CUT = auto()
    """Its window has closed, so any other children are skipped."""


@dataclass(frozen=True)
class Step:
    event: Event
    path: Path
    score: float | None = None
    window: tuple[float, float] | None = None
    """Alpha and beta, in alpha-beta."""


Steps: TypeAlias = Generator[Step, None, tuple[float, int | None]]
"""Returns the node's score and its best move, which a leaf does not have."""


def maximiser_in(position: Searchable) -> Side:
    if position.to_move is None:
        raise PlygroundError("the game is over, so there is no move to choose")
    return position.to_move


def moves_in(position: Searchable, ordered: bool) -> list[int]:
    """As the game lists them, or with those that look best after one move first."""
    mover = maximiser_in(position)

    def look(move: int) -> int:
        position.play(move)
        score = leaf_score(position, mover, 0)
        position.undo()
        return -score

    return sorted(position.legal_moves(), key=look) if ordered else position.legal_moves()


def leaf_score(position: Searchable, maximiser: Side, ply: int) -> int:
    """A quicker win scores higher than a slower one, and any win higher than any evaluation."""
    outcome = position.raw_outcome()
    if outcome is None:
        return maximiser.sign * position.evaluation()
    if outcome.winner is None:
        return 0
    return WIN_SCORE - ply if outcome.winner is maximiser else ply - WIN_SCORE
