from collections.abc import Sequence

from plyground.games import Evaluator, Position

PROBCUT_STAGES: int
PROBCUT_STAGE_MOVES: int
"""A position's stage in `Model.spreads` is the moves that remain, divided by this."""

class LearnedEvaluator(Evaluator):
    """An evaluator with int16 `weights`; see `Model` for the rest."""

    def __init__(
        self,
        position: Position,
        weights: bytes,
        spread: int = 0,
        spreads: Sequence[Sequence[int]] = (),
    ) -> None: ...
