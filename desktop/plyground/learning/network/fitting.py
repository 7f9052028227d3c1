"""Fits a network to samples, with checkpoints from which a stopped run resumes."""

import math
import zlib
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

import numpy as np
import torch

from plyground.errors import TrainingError
from plyground.learning.network.batch_norm import BatchNormModel
from plyground.learning.network.optimizer import MuonAdamW
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK, Samples
from plyground.learning.network.torch_model import (
    SYMMETRIES,
    TorchModel,
    apply_symmetries,
    untrained_weights,
)
from plyground.models.network.architecture import Shape

BATCH_SIZE = 256
LEARNING_RATE = 0.006
FINE_TUNING_RATE = 0.004
"""The learning rate for a network that has been trained before."""
WARMUP_STEPS = 50
COOLDOWN_SHARE = 0.7
"""The last share of the steps, over which the rate falls to nothing."""
RANK_DROPOUT = 0.05
"""The share of samples that are shown without their rank, so that it can also play with none."""
MAX_TEST_SAMPLES = 10_000
CHECKPOINT_SECONDS = 30


class FitResult(NamedTuple):
    weights: bytes
    positions: int
    before: dict[str, float]
    after: dict[str, float]
    """`TorchModel.losses` on the held-out games, before and after training."""


def fit(
    samples: Samples,
    shape: Shape,
    first_weights: bytes | None,
    epochs: float,
    directory: RunDirectory,
    threads: int,
    report: Callable[[float, float], object],
) -> FitResult:
    """Trains the network. `report` gets the share done and the latest loss, and may raise."""
    torch.set_num_threads(threads)
    is_held_out = samples["is_held_out"]
    train_rows, test_rows = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
    if not (len(train_rows) and len(test_rows)):
        raise TrainingError("there are too few games to both learn from and test on")
    test_set = samples[test_rows[:: math.ceil(len(test_rows) / MAX_TEST_SAMPLES)]]
    seed = directory.seed % (1 << 64)
    weights, device = first_weights or untrained_weights(shape, seed), _device()
    calibration = samples[np.random.default_rng(seed).choice(train_rows, 2 * BATCH_SIZE)]
    model = BatchNormModel(shape, weights, device, calibration)
    before, optimizer = mean_losses(TorchModel(shape, weights, device), test_set), MuonAdamW(model)
    steps = math.ceil(epochs * len(train_rows) / BATCH_SIZE)
    name = f"{zlib.crc32(repr((shape, steps, len(samples), first_weights)).encode()):08x}"
    saved_at, order, epoch = monotonic(), train_rows, None
    for step in range(_restore(optimizer, directory.checkpoint(name)), steps):
        # The randomness depends on the step alone, so a resumed run ends with the same weights.
        this_epoch, place = divmod(step, math.ceil(len(train_rows) / BATCH_SIZE))
        if this_epoch != epoch:
            epoch = this_epoch
            order = np.random.default_rng([seed, epoch]).permutation(train_rows)
        rng, rows = np.random.default_rng([seed, step, 1]), order[place * BATCH_SIZE :][:BATCH_SIZE]
        batch = apply_symmetries(samples[rows], rng.integers(len(SYMMETRIES), size=len(rows)))
        batch["level"][rng.random(len(rows)) < RANK_DROPOUT] = NO_RANK
        loss = model.losses(batch)["total"]
        share = min((step + 1) / WARMUP_STEPS, (steps - step) / (COOLDOWN_SHARE * steps), 1)
        optimizer.step(loss, share * (FINE_TUNING_RATE if first_weights else LEARNING_RATE))
        if monotonic() >= saved_at + CHECKPOINT_SECONDS or step + 1 == steps:
            directory.save_checkpoint(name, _serialize(optimizer, step + 1))
            saved_at = monotonic()
        report((step + 1) / steps, loss.item())
    weights = model.weights()
    after = mean_losses(TorchModel(shape, weights, device), test_set)
    return FitResult(weights, len(train_rows), before, after)


def mean_losses(model: TorchModel, samples: Samples) -> dict[str, float]:
    totals: dict[str, float] = {}
    with torch.no_grad():
        for first in range(0, len(samples), BATCH_SIZE):
            batch = samples[first : first + BATCH_SIZE]
            for key, mean in model.losses(batch).items():
                totals[key] = totals.get(key, 0) + mean.item() * len(batch) / len(samples)
    return totals


def _device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _serialize(optimizer: MuonAdamW, steps: int) -> bytes:
    parts = (each.detach().cpu().numpy().astype("<f4").tobytes() for each in optimizer.state())
    return steps.to_bytes(8) + b"".join(parts)


def _restore(optimizer: MuonAdamW, checkpoint: bytes | None) -> int:
    """Loads a checkpoint into the optimizer, and returns the number of steps done."""
    state = optimizer.state()
    if checkpoint is None or len(checkpoint) != 8 + 4 * sum(each.numel() for each in state):
        return 0
    numbers = torch.tensor(np.frombuffer(checkpoint, "<f4", offset=8))
    with torch.no_grad():
        for each, part in zip(state, numbers.split([each.numel() for each in state]), strict=True):
            each.copy_(part.view(each.shape))
    return int.from_bytes(checkpoint[:8])
