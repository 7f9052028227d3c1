"""The optimizer: Muon for the 3x3 layers, and AdamW for the rest."""

import torch
from torch import Tensor

from plyground.learning.network.batch_norm import BatchNormModel
from plyground.learning.network.muon import (
    ADAM_UPDATE_RMS,
    MAX_GRADIENT_NORM,
    WEIGHT_DECAY,
    orthogonalize,
)

MOMENTUM = 0.95
ADAM_SHARE = 0.4
"""Adam's share of the learning rate. The small layers have no normalisation to bound them."""


class MuonAdamW:
    def __init__(self, model: BatchNormModel) -> None:
        self._muon_weights = [each for name, each in model.kernels.items() if name in model.gains]
        small = [each for name, each in model.kernels.items() if name not in model.gains]
        self._adam_weights = [*small, *model.biases.values(), *model.gains.values()]
        self._weights = [*self._muon_weights, *self._adam_weights]
        self._running_stats = [*model.means.values(), *model.variances.values()]
        self._velocities = [torch.zeros_like(each) for each in self._muon_weights]
        self._adam = torch.optim.AdamW(
            self._adam_weights, 0, (0.9, 0.99), weight_decay=0, foreach=True
        )
        for each in self._adam_weights:  # A step of no length gives Adam its state.
            each.grad = torch.zeros_like(each)
        self._adam.step()

    def state(self) -> list[Tensor]:
        """Every tensor that training changes, the weights included."""
        moments = (m for each in self._adam_weights for m in self._adam.state[each].values())
        return [*self._weights, *self._running_stats, *self._velocities, *moments]

    def step(self, loss: Tensor, rate: float) -> None:
        for each in self._weights:
            each.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, MAX_GRADIENT_NORM, foreach=True)
        self._adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self._adam.step()
        with torch.no_grad():
            for weights, velocity in zip(self._muon_weights, self._velocities, strict=True):
                assert weights.grad is not None
                ahead = weights.grad.lerp(velocity.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM)
                length = rate * ADAM_UPDATE_RMS * max(weights.shape) ** 0.5
                weights.mul_(1 - rate * WEIGHT_DECAY).sub_(orthogonalize(ahead), alpha=length)
