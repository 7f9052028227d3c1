"""The operations that the network's architecture calls, in PyTorch."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from plyground.models.network.architecture import Layer


class TorchOperations:
    """Each kernel is a matrix, as the optimizer wants, with the channels last, which is fastest."""

    relu, tanh = staticmethod(torch.relu), staticmethod(torch.tanh)
    softplus = staticmethod(functional.softplus)
    times = scaled = staticmethod(torch.mul)

    def __init__(
        self,
        layers: dict[str, Layer],
        weights: Mapping[str, Sequence[NDArray[np.float32]]],
        device: str,
    ) -> None:
        self.layers, self.kernels, self.biases = layers, {}, {}
        for name, (kernel, biases) in weights.items():
            self.kernels[name] = torch.tensor(kernel, device=device, requires_grad=True)
            self.biases[name] = torch.tensor(biases, device=device, requires_grad=True)

    def layer(self, name: str, x: Tensor) -> Tensor:
        if self.layers[name].side == 1:
            cells = x.permute(0, 2, 3, 1).float()
            sums = functional.linear(cells, self.kernels[name], self.biases[name])
            return sums.permute(0, 3, 1, 2)
        return functional.conv2d(x, self.kernel(name), self.biases[name], padding=1)

    def add(self, x: Tensor, y: Tensor) -> Tensor:
        return x + y.to(x.dtype)

    def mean(self, x: Tensor) -> Tensor:
        return x.permute(0, 2, 3, 1).mean((1, 2), dtype=torch.float32)[:, :, None, None]

    def channels(self, x: Tensor, start: int, stop: int) -> Tensor:
        return x[:, start:stop]

    def row(self, *parts: Tensor) -> Tensor:
        return torch.cat([part.flatten(1) for part in parts], 1)

    def kernel(self, name: str) -> Tensor:
        outputs, inputs, side = self.layers[name]
        return self.kernels[name].view(outputs, side, side, inputs).permute(0, 3, 1, 2)


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
