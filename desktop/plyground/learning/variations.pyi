from array import array
from collections.abc import Iterable, Sequence

from plyground.games import Evaluator, Position
from plyground.games.rng import Rng

def play_variations(
    start: Position,
    games: Iterable[Sequence[int]],
    evaluator: Evaluator,
    depth: int,
    solved_nodes: float,
    rng: Rng,
) -> list[tuple[array[int], array[float]]]:
    """Plays a variation of each game. It gives all the moves, and the labels from the branch on.

    The solver labels a position whose proof is likely to take `solved_nodes` at most.
    """
