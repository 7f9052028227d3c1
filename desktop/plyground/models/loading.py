"""Makes an evaluator from a network's weights. Only this loads numpy and onnxruntime."""

import threading
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from plyground.errors import ModelError
from plyground.games import Position, new_game
from plyground.games.inputs import InputSpec
from plyground.games.knowledge import knowledge_of
from plyground.models.fallback import missing_runtime
from plyground.models.model_file import Model
from plyground.models.network.architecture import Shape
from plyground.models.network.evaluator import EvaluationCache, NetworkEvaluator

if TYPE_CHECKING:
    from plyground.models.network.runtime import Network

_loading = threading.Lock()


@dataclass(frozen=True)
class _Board:
    """A position that stands for all those with its inputs, which share a running network."""

    spec: InputSpec
    position: Position = field(compare=False)

    def start(self) -> Position:
        if self.spec.is_any_size:
            return new_game(self.position.game.spec(size=self.spec.rows).text)
        return self.position.initial()


def network_evaluator(
    model: Model,
    position: Position,
    *,
    quantized: bool = False,
    rank: int | None = None,
    cache: EvaluationCache | None = None,
) -> NetworkEvaluator:
    """Makes the evaluator, or raises ModelError on a machine where onnxruntime does not load.

    A `quantized` one is a little less accurate and much faster. With a `rank`, a network that has
    learned ranks predicts the moves of such people.
    """
    if missing := missing_runtime():
        raise missing
    with _loading:
        board = _Board(knowledge_of(position).input_spec, position)
        network = _network(board, model.shape, model.weights, quantized)
    if isinstance(network, str):
        raise ModelError("the network cannot run on this machine: {cause}", cause=network)
    return NetworkEvaluator(position, partial(network.run, rank=rank), cache)


@lru_cache(maxsize=16)
def _network(board: _Board, shape: Shape, weights: bytes, quantized: bool) -> "Network | str":
    """The running network for a board, or the reason why there can be none."""
    try:
        from plyground.models.network.runtime import Network

        return Network(board.start(), shape, weights, quantized)
    except Exception as error:  # A missing library, or a processor that it refuses.
        return " ".join(str(error).split()) or type(error).__name__
