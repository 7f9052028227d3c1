from collections.abc import Callable, Iterable

from plyground.games import Evaluator, Position
from plyground.search import Limits, Solution
from plyground.system.stop import StopFlag

def solve(
    position: Position,
    limits: Limits = ...,
    *,
    every_move: bool = False,
    result_first: bool = False,
    evaluator: Evaluator | None = None,
    threads: int = 1,
    confidence: float = 1,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Callable[[Solution], object] | None = None,
) -> Solution:
    """Finds the score under best play, and one best move or `every_move` that is best.

    `result_first` settles who wins before by how much, which is slower but suits a time limit.
    Of `moves` that are as good, it is likely to name the first. With no time limit, it soon gives
    up on a position that would take days. The evaluator only orders the moves, and gives the
    estimates. With a `confidence` under 1, it may end with an estimate that is so sure.
    """
