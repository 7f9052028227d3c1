"""Makes an evaluator from a network's weights. Only this loads numpy and onnxruntime."""

import threading
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from plyground.errors import ModelError
from plyground.games import Position, new_game
from plyground.models.fallback import missing_runtime
from plyground.models.model_file import Model
from plyground.models.network.architecture import Shape
from plyground.models.network.evaluator import EvaluationCache, NetworkEvaluator

if TYPE_CHECKING:
    from plyground.models.network.runtime import Network

_loading = threading.Lock()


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
        network = _network(
            position.game.spec(size=position.rows).text, model.shape, model.weights, quantized
        )
    if isinstance(network, str):
        raise ModelError("the network cannot run on this machine: {cause}", cause=network)
    return NetworkEvaluator(position, partial(network.run, rank=rank), cache)


@lru_cache(maxsize=16)
def _network(game: str, shape: Shape, weights: bytes, quantized: bool) -> "Network | str":
    """The running network for the board of a game's spec, or the reason why there can be none."""
    try:
        from plyground.models.network.runtime import Network

        return Network(new_game(game), shape, weights, quantized)
    except Exception as error:  # A missing library, or a processor that it refuses.
        return " ".join(str(error).split()) or type(error).__name__
