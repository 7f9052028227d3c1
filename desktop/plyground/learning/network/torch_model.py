"""The network in PyTorch, and its loss function."""

from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from plyground.games.go.knowledge import INPUT_SPECS
from plyground.games.symmetry import MOST_DIFFERENT_FIRST, permutation
from plyground.learning.network.samples import FULL_OWNERSHIP, NO_RANK, Samples, size_of
from plyground.learning.network.torch_operations import TorchOperations
from plyground.models.network.architecture import Shape, forward, layers, rank_scalars
from plyground.models.network.graph import unpacked

WIN_WEIGHT = 1.0
LEAD_WEIGHT = 0.025
"""The weight of each point of error in the lead on 9x9. The policy's weight is 1."""
OWNERSHIP_WEIGHT = 6.0
HUBER_DELTA = 2.0
"""The error of the lead, in points, below which it counts by its square."""

INPUT_SPEC = INPUT_SPECS[-1]
"""The inputs of any one board, as all have the same layers."""
_LEVELS = range(NO_RANK, -NO_RANK)
_RANK_TERMS = np.array([rank_scalars(None if each == NO_RANK else each) for each in _LEVELS], "f4")


class TorchModel(TorchOperations):
    """The Go network's weights as tensors."""

    def __init__(self, shape: Shape, weights: bytes, device: str) -> None:
        self.shape, self._device = shape, device
        matrices = {
            name: (kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1), biases)
            for name, (kernel, biases) in unpacked(INPUT_SPEC, shape, weights).items()
        }
        super().__init__(layers(INPUT_SPEC, shape), matrices, device)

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
