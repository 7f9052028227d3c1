from collections.abc import Callable, Iterable

from plyground.games import Position
from plyground.search.result import Solution
from plyground.system.stop import StopFlag

def solve(
    position: Position,
    *,
    every_move: bool = False,
    result_first: bool = False,
    nodes: int | None = None,
    time: float | None = None,
    threads: int = 1,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Callable[[Solution], object] | None = None,
) -> Solution:
    """The score under best play, and one best move or `every_move` that is best.

    `result_first` settles who wins before by how much, which is slower but suits a time limit.
    Of `moves` that are as good, it is likely to name the first. With no `time`, it soon gives up on
    a position that would take days.
    """
