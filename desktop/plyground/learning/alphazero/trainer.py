"""Takes gradient steps: Muon for the 3x3 layers, and Adam for the rest."""

from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np

from plyground.errors import TrainingError
from plyground.games.inputs import InputSpec
from plyground.learning.alphazero import backprop
from plyground.learning.alphazero.loss import Losses
from plyground.learning.alphazero.replay import Floats, Samples, batch_of
from plyground.learning.alphazero.settings import Settings
from plyground.learning.alphazero.weights import Weights, by_layer
from plyground.learning.network.muon import (
    ADAM_UPDATE_RMS,
    MAX_GRADIENT_NORM,
    WEIGHT_DECAY,
    orthogonalize,
)
from plyground.models.network.architecture import layers

BATCH = 64
MOMENTUM, SQUARE_MOMENTUM = 0.9, 0.99
ADAM_SHARE = 0.2
"""Adam's share of the learning rate."""
WARM_UP_STEPS = 30
AVERAGED_SHARE, MAX_AVERAGED_STEPS = 0.05, 400
"""Of the steps so far, the latest over which the weights that play are averaged."""
MAX_LOSS, MAX_WEIGHT = 100, 100
"""Beyond either, the run has diverged. A network that knows nothing has a loss under 7."""


@dataclass(frozen=True)
class TrainerState:
    """All that training changes. Each row of `vectors` has a number for every weight."""

    vectors: Floats
    """The weights, their running average, and the running means of gradients and their squares."""
    steps: int

    @classmethod
    def starting_from(cls, weights: Floats) -> "TrainerState":
        return cls(np.stack([weights, weights, 0 * weights, 0 * weights]), 0)

    @property
    def average(self) -> Floats:
        average: Floats = self.vectors[1]
        return average


def has_torch() -> bool:
    return find_spec("torch") is not None


def train(
    state: TrainerState,
    spec: InputSpec,
    settings: Settings,
    samples: Samples,
    unseen: Samples,
    seed: int,
    uses_torch: bool,
) -> tuple[TrainerState, Losses]:
    """Goes once through `samples`. It gives the losses on `unseen` from before that."""
    gradients = backprop.gradients
    if uses_torch and has_torch():  # A cluster's worker may lack it.
        from plyground.learning.alphazero.torch_backprop import gradients
    rng, vectors, steps = np.random.default_rng(seed), state.vectors.copy(), state.steps
    shape = settings.shape
    weights, average, means, squares = (by_layer(row, spec, shape) for row in vectors)
    is_wide = {name: layer.side > 1 for name, layer in layers(spec, shape).items()}
    with np.errstate(all="ignore"):
        plain = np.zeros(len(unseen), np.int64)
        losses, _ = gradients(spec, shape, average, batch_of(unseen, spec, plain))
        for places in rng.permutation(len(samples)).reshape(-1, BATCH):
            batch = batch_of(samples.take(places), spec, rng.integers(spec.symmetries, size=BATCH))
            steps += 1
            rate = settings.rate * min(steps / WARM_UP_STEPS, 1)
            own_losses, found = gradients(spec, shape, weights, batch)
            if not sum(own_losses) < MAX_LOSS:
                raise _diverged(settings)
            for name, parts in _clipped(found).items():
                for part, gradient in enumerate(parts):
                    own = weights[name][part], means[name][part], squares[name][part]
                    (_muon if is_wide[name] and not part else _adam)(gradient, *own, rate, steps)
            span = min(1 + AVERAGED_SHARE * steps, MAX_AVERAGED_STEPS)
            vectors[1] += (vectors[0] - vectors[1]) / span
    if not (abs(vectors[0]) < MAX_WEIGHT).all():
        raise _diverged(settings)
    return TrainerState(vectors, steps), losses


def _diverged(settings: Settings) -> TrainingError:
    return TrainingError(
        "the network has diverged, so a run needs a learning rate below {rate}; "
        "the snapshots so far are kept",
        rate=settings.rate,
    )


def _clipped(gradients: Weights) -> Weights:
    norm = sum(float(np.vdot(part, part)) for parts in gradients.values() for part in parts) ** 0.5
    share = MAX_GRADIENT_NORM / max(norm, MAX_GRADIENT_NORM)
    return {name: [share * part for part in parts] for name, parts in gradients.items()}


def _muon(
    gradient: Floats, weights: Floats, mean: Floats, _square: Floats, rate: float, _steps: int
) -> None:
    mean += (1 - MOMENTUM) * (gradient - mean)
    direction = orthogonalize(gradient + MOMENTUM * (mean - gradient))
    weights *= 1 - rate * WEIGHT_DECAY
    weights -= rate * ADAM_UPDATE_RMS * max(weights.shape) ** 0.5 * direction


def _adam(
    gradient: Floats, weights: Floats, mean: Floats, square: Floats, rate: float, steps: int
) -> None:
    mean += (1 - MOMENTUM) * (gradient - mean)
    square += (1 - SQUARE_MOMENTUM) * (gradient * gradient - square)
    weights -= ADAM_SHARE * rate * mean / (np.sqrt(square / (1 - SQUARE_MOMENTUM**steps)) + 1e-8)
