from array import array
from collections.abc import Iterable
from typing import NamedTuple

from plyground.games import Evaluator, Position
from plyground.games.rng import Rng

MAX_SIMULATIONS: int

class Improved(NamedTuple):
    """What a search has made of the evaluator's policy and value."""

    move: int
    policy: array[float]
    """A share for every move, the pass last. An illegal one has none."""
    value: float
    """That of `move`, from -1 to 1, for the side that makes it."""

def gumbel_search(
    positions: Iterable[Position],
    evaluator: Evaluator,
    simulations: int,
    rng: Rng,
    exploration: float = 1,
) -> list[Improved]:
    """Searches positions of one game. `exploration` scales the noise on the root's logits."""
