"""The network in training, with batch normalisation after each 3x3 layer.

Without it, values grow from block to block and whole blocks fall silent. It is folded into the
layers at the end, so that play pays nothing for it, and taken out of them again for `--from`.

A batch has boards of one size, and each size has statistics of its own, yet play has one set for
all. So with several sizes the batch is renormalised (Ioffe, 2017): its values are those that the
running statistics give, and only its gradient is that of batch normalisation.
"""

import torch
from torch import Tensor
from torch.nn import functional

from plyground.learning.network.samples import Samples
from plyground.learning.network.torch_model import TorchModel
from plyground.models.network.architecture import Shape

EPSILON = 1e-5
MOMENTUM = 0.05
INITIAL_ROW_NORM = 1.4
"""The initial norm of each output's weights. It changes no answer, only how far a step turns it."""


class BatchNormModel(TorchModel):
    """A model with batch norm, which starts with the outputs of `weights` on `calibration`."""

    def __init__(self, shape: Shape, weights: bytes, device: str, calibration: Samples) -> None:
        super().__init__(shape, weights, device)
        self.precision = torch.float32
        """The type in which the 3x3 layers work."""
        self.renormalisation: float | None = None
        """The momentum of the running statistics, if the batch is to be renormalised by them."""
        self.gains: dict[str, Tensor] = {}
        self.means: dict[str, Tensor] = {}
        self.variances: dict[str, Tensor] = {}
        with torch.no_grad():
            self.outputs(calibration)

    def layer(self, name: str, x: Tensor) -> Tensor:
        if self.layers[name].side == 1:
            return super().layer(name, x)
        if name not in self.gains:
            self._unfold(name, x)
        kernel = self.kernel(name).to(self.precision)
        sums = functional.conv2d(x.to(self.precision), kernel, padding=1)
        means, variances = self.means[name], self.variances[name]
        gains, biases = self.gains[name], self.biases[name]
        if self.renormalisation is None:
            return functional.batch_norm(
                sums, means, variances, gains, biases, True, MOMENTUM, EPSILON
            )
        with torch.no_grad():
            own_means, own_variances = torch.zeros_like(means), torch.zeros_like(variances)
            functional.batch_norm(sums, own_means, own_variances, training=True, momentum=1)
            scales = (variances + EPSILON).rsqrt()
            stretch, shift = (own_variances + EPSILON).sqrt() * scales, (own_means - means) * scales
            variances.lerp_(own_variances, self.renormalisation)
            means.lerp_(own_means, self.renormalisation)
        return functional.batch_norm(
            sums, None, None, gains * stretch, biases + gains * shift, True, eps=EPSILON
        )

    def stored(self, name: str) -> tuple[Tensor, Tensor]:
        kernel, biases = super().stored(name)
        if name not in self.gains:
            return kernel, biases
        factors = self.gains[name] / (self.variances[name] + EPSILON).sqrt()
        return kernel * factors[:, None, None, None], biases - factors * self.means[name]

    def _unfold(self, name: str, x: Tensor) -> None:
        factors = self.kernels[name].square().sum(1).sqrt().clamp(min=EPSILON) / INITIAL_ROW_NORM
        self.kernels[name] /= factors[:, None]
        sums = functional.conv2d(x, self.kernel(name), padding=1)
        self.variances[name], self.means[name] = torch.var_mean(sums, (0, 2, 3), correction=0)
        self.gains[name] = (factors * (self.variances[name] + EPSILON).sqrt()).requires_grad_()
        self.biases[name] += factors * self.means[name]
