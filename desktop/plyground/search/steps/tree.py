"""What minimax and alpha-beta share. Scores are for MAX, the side to move at the root."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from plyground.games import Position, Side
from plyground.search.deepening import WIN_SCORE

Path: TypeAlias = tuple[int, ...]
"""The moves from the root to a node."""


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


def leaf_score(position: Position, maximiser: Side, ply: int) -> int:
    """A quicker win scores higher than a slower one, and any win higher than any evaluation."""
    outcome = position.raw_outcome()
    if outcome is None:
        return maximiser.sign * position.evaluation()
    if outcome.winner is None:
        return 0
    return WIN_SCORE - ply if outcome.winner is maximiser else ply - WIN_SCORE
