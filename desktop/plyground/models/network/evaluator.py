"""A network's opinion of a position. Only the first one loads numpy and onnxruntime."""

import logging
import math
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from plyground.errors import ModelError
from plyground.games import Position, new_game
from plyground.models.model_file import Model, shipped_network
from plyground.models.network.architecture import Shape

if TYPE_CHECKING:
    from plyground.models.network.runtime import Network

ALL_SYMMETRIES = 8

log = logging.getLogger(__name__)
_loading = threading.Lock()


@dataclass(frozen=True)
class Prediction:
    """For the side whose turn it is, or would be."""

    logits: list[float]
    """By move, legal or not."""
    value: float
    """From -1 to 1."""
    lead: float
    """In points, komi included."""
    ownership: list[float]
    """By cell: 1 if it will surely be that side's, down to -1."""


class NetworkEvaluator:
    """Raises ModelError on a machine where onnxruntime does not load."""

    def __init__(self, model: Model, position: Position) -> None:
        self._key = position.game.name, model.shape, model.weights
        self.exact = self._session(is_rounded=False)

    @property
    def rounded(self) -> "Network":
        """A little less right and much faster, for a long search."""
        return self._session(is_rounded=True)

    def opinion(
        self, position: Position, symmetries: int = ALL_SYMMETRIES, level: int | None = None
    ) -> Prediction:
        row = self.exact.mean_row(position.sight(), level, symmetries)
        moves = position.pass_move + 1
        return Prediction(row[:moves], math.tanh(row[moves] / 2), row[moves + 1], row[moves + 2 :])

    def _session(self, is_rounded: bool) -> "Network":
        with _loading:
            session = _session(*self._key, is_rounded)
        if isinstance(session, str):
            raise ModelError("the network cannot run on this machine: {cause}", cause=session)
        return session


def usual_judge(position: Position) -> NetworkEvaluator | None:
    """The shipped network, where there is one and it loads."""
    try:
        model = shipped_network(position)
        return NetworkEvaluator(model, position) if model else None
    except ModelError as error:
        _warn_once(str(error))
        return None


@lru_cache(maxsize=8)
def _session(game: str, shape: Shape, weights: bytes, is_rounded: bool) -> "Network | str":
    """Or why there can be none. A game's network is for its usual board."""
    start = new_game(game)
    input_spec = start.input_spec()
    assert input_spec is not None
    try:
        from plyground.models.network.runtime import float_network, quantized_network

        if is_rounded:
            return quantized_network(start, input_spec, shape, weights)
        return float_network(input_spec, shape, weights)
    except Exception as error:  # A missing library, or a processor that it refuses.
        return " ".join(str(error).split()) or type(error).__name__


@lru_cache
def _warn_once(cause: str) -> None:
    log.warning("Playouts take the place of the network: %s", cause)
