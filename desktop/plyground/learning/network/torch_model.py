"""The network in PyTorch, and its loss function."""

from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from plyground.games.go.knowledge import INPUT_SPECS
from plyground.games.symmetry import MOST_DIFFERENT_FIRST, permutation
from plyground.learning.network.samples import FULL_OWNERSHIP, NO_RANK, Samples, size_of
from plyground.models.network.architecture import Shape, forward, layers, rank_scalars
from plyground.models.network.graph import unpacked

WIN_WEIGHT = 1.0
LEAD_WEIGHT = 0.025
"""The weight of each point of error in the lead on 9x9. The policy's weight is 1."""
OWNERSHIP_WEIGHT = 6.0
HUBER_DELTA = 2.0
"""The error of the lead, in points, below which it counts by its square."""
INITIAL_CERTAINTY = -2.0
"""The last bias starts low, so that an untrained network's wild leads leave it unsure who wins."""
INITIAL_SCALES = {"second": 0.3, "pooling": 0.1, "policy": 0.1, "ownership": 0.05, "value": 0.05}
"""These layers start small, so that each block at first changes little, and no head is sure."""

INPUT_SPEC = INPUT_SPECS[-1]
"""The inputs of any one board, as all have the same layers."""
_LEVELS = range(NO_RANK, -NO_RANK)
_RANK_TERMS = np.array([rank_scalars(None if each == NO_RANK else each) for each in _LEVELS], "f4")


class TorchModel:
    """The network's weights as tensors, with the `Operations` that its architecture calls."""

    relu, tanh = staticmethod(torch.relu), staticmethod(torch.tanh)
    softplus = staticmethod(functional.softplus)
    times = scaled = staticmethod(torch.mul)

    def __init__(self, shape: Shape, weights: bytes, device: str) -> None:
        self.shape, self._device = shape, device
        self.kernels, self.biases = {}, {}
        for name, (kernel, biases) in unpacked(INPUT_SPEC, shape, weights).items():
            # A matrix, as the optimiser wants, laid out with the channels last, which is fastest.
            matrix = kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1)
            self.kernels[name] = torch.tensor(matrix, device=device, requires_grad=True)
            self.biases[name] = torch.tensor(biases, device=device, requires_grad=True)
        self.layers = layers(INPUT_SPEC, shape)

    def weights(self) -> bytes:
        parts = (part for name in self.layers for part in self.stored(name))
        return b"".join(part.detach().cpu().numpy().astype("<f2").tobytes() for part in parts)

    def stored(self, name: str) -> tuple[Tensor, Tensor]:
        return self.kernel(name), self.biases[name]

    def outputs(self, samples: Samples) -> Tensor:
        spec = INPUT_SPECS[size := size_of(samples)]
        marks = np.ascontiguousarray(samples["marks"]).view(np.uint8).reshape(-1, size, size, 4)
        planes = np.unpackbits(marks, axis=-1, count=INPUT_SPEC.planes, bitorder="little")
        ranks = _RANK_TERMS[samples["level"].astype(int) - NO_RANK]
        terms = self._tensor(np.hstack([samples["terms"], ranks]))[:, :, None, None]
        return forward(self, spec, self.shape, self._tensor(planes).permute(0, 3, 1, 2), terms)

    def losses(self, samples: Samples) -> dict[str, Tensor]:
        """The mean losses. `total` is minimised, and `agreement` is the top move's accuracy."""
        size = size_of(samples)
        cells = size**2
        logits, winning, lead, ownership = self.outputs(samples).split([cells + 1, 1, 1, cells], 1)
        policy, win, margin, owners, trust = (
            self._tensor(samples[key]) for key in ("policy", "win", "lead", "ownership", "trust")
        )
        by_win = functional.binary_cross_entropy_with_logits(
            winning[:, 0], win.nan_to_num(), reduction="none"
        )
        by_lead = functional.smooth_l1_loss(
            lead[:, 0], margin.nan_to_num(), reduction="none", beta=HUBER_DELTA
        )
        by_owner = functional.binary_cross_entropy(
            0.5 + 0.4999 * ownership, 0.5 + 0.5 / FULL_OWNERSHIP * owners, reduction="none"
        )
        found = {
            "policy": functional.cross_entropy(logits, policy),
            "win": (by_win * trust * ~win.isnan()).mean(),
            "lead": (by_lead * trust * ~margin.isnan()).mean(),
            "ownership": (by_owner.mean(1) * trust).mean(),
            "agreement": (logits.argmax(1) == policy.argmax(1)).float().mean(),
        }
        lead_weight = LEAD_WEIGHT * 9 / size
        found["total"] = found["policy"] + WIN_WEIGHT * found["win"] + lead_weight * found["lead"]
        found["total"] = found["total"] + OWNERSHIP_WEIGHT * found["ownership"]
        return found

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

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array.astype(np.float32)).to(self._device)


@cache
def symmetry_sources(size: int) -> np.ndarray:
    """For each symmetry of a board, the move that it takes to each move."""
    return np.argsort([permutation(size, each) for each in MOST_DIFFERENT_FIRST])


def apply_symmetries(samples: Samples, symmetries: np.ndarray) -> Samples:
    """Transforms each sample by its own one of the symmetries."""
    samples, sources = np.array(samples), symmetry_sources(size_of(samples))[symmetries]
    for key in ("marks", "policy", "ownership"):
        samples[key] = np.take_along_axis(samples[key], sources[:, : samples[key].shape[1]], 1)
    return samples


def untrained_weights(shape: Shape, seed: int) -> bytes:
    rng, parts = np.random.default_rng(seed), []
    for name, layer in layers(INPUT_SPEC, shape).items():
        spread = (2 / (layer.inputs * layer.side**2)) ** 0.5
        parts.append(rng.normal(0, spread * INITIAL_SCALES.get(name.split()[0], 1), layer.kernel))
        parts.append(np.zeros(layer.outputs))
    parts[-1][-1] = INITIAL_CERTAINTY
    return b"".join(part.astype("<f2").tobytes() for part in parts)
