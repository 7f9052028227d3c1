"""Backpropagation by PyTorch, on a GPU if it finds one."""

import torch

from plyground.games.inputs import InputSpec
from plyground.learning.alphazero.loss import Losses, loss_of
from plyground.learning.alphazero.replay import Batch
from plyground.learning.alphazero.weights import Weights
from plyground.learning.network.torch_operations import TorchOperations, best_device
from plyground.models.network.architecture import Shape, forward, layers

torch.set_num_threads(1)  # The other cores are playing.
DEVICE = best_device()


def gradients(
    spec: InputSpec, shape: Shape, weights: Weights, batch: Batch
) -> tuple[Losses, Weights]:
    do = TorchOperations(layers(spec, shape), weights, DEVICE)
    inputs = (torch.from_numpy(each).to(DEVICE).permute(0, 3, 1, 2) for each in batch[:2])
    rows = forward(do, spec, shape, *inputs)
    losses, slopes = loss_of(rows.detach().cpu().numpy(), batch)
    tensors = [part for name in weights for part in (do.kernels[name], do.biases[name])]
    found = torch.autograd.grad(rows, tensors, torch.from_numpy(slopes).to(DEVICE))
    parts = iter(each.cpu().numpy() for each in found)
    return losses, {name: [next(parts), next(parts)] for name in weights}
