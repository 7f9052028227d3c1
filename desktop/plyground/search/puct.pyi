from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search.result import Progress, SearchResult
from plyground.search.tree import Memory
from plyground.system.stop import StopFlag

_Judge: TypeAlias = Callable[[bytearray, bytearray], Any]

def puct(
    position: Position,
    rng: Rng,
    judge: _Judge,
    *,
    sims: int | None = None,
    time: float | None = None,
    c: float | None = None,
    threads: int = 1,
    memory: int | None = None,
    earlier: Memory | None = None,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """MCTS in which a network gives the priors and takes the place of the playouts.

    `judge` gets the planes and the terms of some positions as floats; see `InputSpec`. It gives an
    array of floats with a row for each: every move's logit, the logit of winning, and the lead.
    Without `sims`, the search ends once no move can catch up with the best in the time left, and
    takes a fifth of the time in a game that is as good as over.
    """
