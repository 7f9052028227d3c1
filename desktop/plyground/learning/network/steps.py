"""One step downhill: Muon for the 3x3 layers, and AdamW for the rest.

Muon replaces a layer's gradient with the nearest matrix that stretches all directions alike, so
that rare patterns are learned as fast as common ones. PyTorch's own works in bfloat16, which most
processors only emulate.
"""

import torch
from torch import Tensor

from plyground.learning.network.normalised import Normalised

MOMENTUM = 0.95
NEWTON_STEPS = 5
NEWTON_TERMS = (3.4445, -4.775, 2.0315)
"""Keller Jordan's: they bring every singular value near 1 in the fewest steps."""
LIKE_ADAM = 0.2
"""The mean size of Adam's steps."""
ADAM_SHARE = 0.4
"""Of the rate. The small layers have no normalisation to keep them in bounds."""
DECAY = 0.05
STEEPEST = 4.0
"""A longer gradient is cut down to this."""


class Stepper:
    def __init__(self, pupil: Normalised) -> None:
        self._large = [each for name, each in pupil.kernels.items() if name in pupil.gains]
        small = [each for name, each in pupil.kernels.items() if name not in pupil.gains]
        self._small = [*small, *pupil.biases.values(), *pupil.gains.values()]
        self._tallies = [*pupil.means.values(), *pupil.variances.values()]
        self._velocities = [torch.zeros_like(each) for each in self._large]
        self._adam = torch.optim.AdamW(self._small, 0, (0.9, 0.99), weight_decay=0, foreach=True)
        for each in self._small:  # A step of no length gives Adam its state.
            each.grad = torch.zeros_like(each)
        self._adam.step()

    def state(self) -> list[Tensor]:
        """All that changes as it goes, the weights included."""
        moments = (moment for each in self._small for moment in self._adam.state[each].values())
        return [*self._large, *self._small, *self._tallies, *self._velocities, *moments]

    def step(self, loss: Tensor, rate: float) -> None:
        for each in (*self._large, *self._small):
            each.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_([*self._large, *self._small], STEEPEST, foreach=True)
        self._adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self._adam.step()
        with torch.no_grad():
            for weights, velocity in zip(self._large, self._velocities, strict=True):
                assert weights.grad is not None
                ahead = weights.grad.lerp(velocity.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM)
                length = rate * LIKE_ADAM * max(weights.shape) ** 0.5
                weights.mul_(1 - rate * DECAY).sub_(orthogonal(ahead), alpha=length)


def orthogonal(matrix: Tensor) -> Tensor:
    """Nearly so, by the Newton-Schulz iteration."""
    a, b, c = NEWTON_TERMS
    x = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(NEWTON_STEPS):
        square = x @ x.T
        x = torch.addmm(x, torch.addmm(square, square, square, beta=b, alpha=c), x, beta=a)
    return x
