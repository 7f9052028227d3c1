from collections.abc import Callable

from plyground.games.inputs import FeatureSpec, InputSpec
from plyground.games.position import Position
from plyground.games.rng import Rng
from plyground.games.values import Advice, Side

class Knowledge:
    """What a game knows about good play on one board. knowledge.pxd has the details."""

    max_score: int
    score_unit: int
    proof_growth: float
    feature_spec: FeatureSpec | None
    input_spec: InputSpec
    def __init__(self, position: Position) -> None: ...
    def canonical_features(self) -> bytes | None:
        """For each feature, as an int32, the lowest that symmetry gives the same weight."""
    def final_owners(self, position: Position) -> bytes | None:
        """Whose each cell is in a finished game, as a `Cell`, where that decides the score."""
    def advice(self, position: Position, may_continue: Callable[[], bool]) -> Advice | None:
        """Finds which moves still matter, if it can tell. It asks `may_continue` every few ms."""

def knowledge_of(position: Position) -> Knowledge: ...
def sensible_moves(position: Position) -> list[int]:
    """The legal moves without those that the game knows to be pointless."""

def moves_left(position: Position) -> int | None:
    """The most moves, passes aside, that can still come, or None if there is no such bound."""

def playout(position: Position, rng: Rng, *, heavy: bool = False) -> tuple[list[int], Side | None]:
    """The moves and the winner of one random game from here. The position stays as it is."""

def features(position: Position) -> tuple[int, list[tuple[int, int]]]:
    """The stage, and each feature's index and amount, from the view of the side to move."""

def mlp_inputs(position: Position) -> list[int]:
    """The inputs of an MLP that are on."""

def observe(position: Position) -> tuple[bytes, tuple[float, ...]]:
    """A network's input: a uint32 for each cell with a bit for each plane, and the scalars."""
