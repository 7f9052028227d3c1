"""The network as it learns: with batch normalisation after each 3x3 layer.

Without it, values grow from block to block and whole blocks fall silent. It is folded into the
layers at the end, so that play pays nothing for it, and taken out of them again for `--from`.
"""

import torch
from torch import Tensor
from torch.nn import functional

from plyground.learning.network.samples import Lessons
from plyground.learning.network.torch_model import TorchModel
from plyground.models.network.architecture import Shape

EPSILON = 1e-5
MOMENTUM = 0.05
ROW_LENGTH = 1.4
"""Of each output's weights at the start. It changes no answer, only how far a step turns them."""


class Normalised(TorchModel):
    """On lessons like those of `sample`, it starts with the very answers that `weights` give."""

    def __init__(self, shape: Shape, weights: bytes, device: str, sample: Lessons) -> None:
        super().__init__(shape, weights, device)
        self.gains: dict[str, Tensor] = {}
        self.means: dict[str, Tensor] = {}
        self.variances: dict[str, Tensor] = {}
        with torch.no_grad():
            self.outputs(sample)

    def layer(self, name: str, x: Tensor) -> Tensor:
        if self.layers[name].side == 1:
            return super().layer(name, x)
        if name not in self.gains:
            self._unfold(name, x)
        sums = functional.conv2d(x, self.kernel(name), padding=1)
        tallies = self.means[name], self.variances[name]
        return functional.batch_norm(
            sums, *tallies, self.gains[name], self.biases[name], True, MOMENTUM, EPSILON
        )

    def stored(self, name: str) -> tuple[Tensor, Tensor]:
        kernel, biases = super().stored(name)
        if name not in self.gains:
            return kernel, biases
        factors = self.gains[name] / (self.variances[name] + EPSILON).sqrt()
        return kernel * factors[:, None, None, None], biases - factors * self.means[name]

    def _unfold(self, name: str, x: Tensor) -> None:
        factors = self.kernels[name].square().sum(1).sqrt().clamp(min=EPSILON) / ROW_LENGTH
        self.kernels[name] /= factors[:, None]
        sums = functional.conv2d(x, self.kernel(name), padding=1)
        self.variances[name], self.means[name] = torch.var_mean(sums, (0, 2, 3), correction=0)
        self.gains[name] = (factors * (self.variances[name] + EPSILON).sqrt()).requires_grad_()
        self.biases[name] += factors * self.means[name]
