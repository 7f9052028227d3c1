"""Fits a network to samples, with checkpoints from which a stopped run resumes."""

import itertools
import math
import operator
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from time import monotonic
from typing import NamedTuple

import numpy as np
import torch

from plyground.errors import TrainingError
from plyground.learning.network.batch_norm import BatchNormModel
from plyground.learning.network.optimizer import MuonAdamW
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK, Samples, size_of
from plyground.learning.network.torch_model import (
    INPUT_SPEC,
    TorchModel,
    apply_symmetries,
)
from plyground.learning.network.torch_operations import best_device
from plyground.learning.network.untrained import untrained_weights
from plyground.models.network.architecture import Shape

BATCH_SIZE = 256
"""The samples in a batch up to 9x9. A larger board's batch has fewer, as each sample tells more."""
LEARNING_RATE = 0.006
FINE_TUNING_RATE = 0.004
"""The learning rate for a network that has been trained before."""
WARMUP_STEPS = 50
COOLDOWN_SHARE = 0.7
"""The last share of the steps, over which the rate falls to nothing."""
RANK_DROPOUT = 0.05
"""The share of samples that are shown without their rank, so that it can also play with none."""
RENORMALISATION = 0.01
"""The momentum of the running statistics at the full rate, where sizes are mixed."""
MAX_TEST_SAMPLES = 6_000
CHECKPOINT_SECONDS = 30


class FitResult(NamedTuple):
    weights: bytes
    positions: int
    before: dict[str, float]
    after: dict[str, float]
    """`TorchModel.losses` on the held-out games, before and after training."""


def fit(
    dataset: list[Samples],
    shape: Shape,
    first_weights: bytes | None,
    epochs: float,
    directory: RunDirectory,
    threads: int,
    report: Callable[[float, float], object],
) -> FitResult:
    """Trains the network. `report` gets the share done and the latest loss, and may raise."""
    torch.set_num_threads(threads)
    train_rows = [np.flatnonzero(~each["is_held_out"]) for each in dataset]
    positions, total = sum(map(len, train_rows)), sum(map(len, dataset))
    if not 0 < positions < total:
        raise TrainingError("there are too few games to both learn from and test on")
    stride = math.ceil((total - positions) / MAX_TEST_SAMPLES)
    test_set = [each[np.flatnonzero(each["is_held_out"])[::stride]] for each in dataset]
    seed = directory.seed % (1 << 64)
    weights, device = first_weights or untrained_weights(INPUT_SPEC, shape, seed), best_device()
    most, rows = max(zip(dataset, train_rows, strict=True), key=lambda pair: len(pair[1]))
    calibration = most[np.random.default_rng(seed).choice(rows, 2 * BATCH_SIZE)]
    model = BatchNormModel(shape, weights, device, calibration)
    model.precision = torch.bfloat16 if _has_bfloat16(device) else torch.float32
    before, optimizer = mean_losses(TorchModel(shape, weights, device), test_set), MuonAdamW(model)

    lengths = [min(BATCH_SIZE * 9 // size_of(each), BATCH_SIZE) for each in dataset]
    steps = math.ceil(epochs * sum(map(operator.truediv, map(len, train_rows), lengths)))
    name = f"{zlib.crc32(repr((shape, steps, total, first_weights)).encode()):08x}"
    saved_at, done = monotonic(), _restore(optimizer, directory.checkpoint(name))
    # The randomness depends on the step alone, so a resumed run ends with the same weights.
    batches = itertools.islice(enumerate(_batches(train_rows, lengths, seed)), done, steps)
    for step, (part, rows) in batches:
        rng = np.random.default_rng([seed, step, 1])
        batch = apply_symmetries(dataset[part][rows], rng.integers(8, size=len(rows)))
        batch["level"][rng.random(len(rows)) < RANK_DROPOUT] = NO_RANK
        share = min((step + 1) / WARMUP_STEPS, (steps - step) / (COOLDOWN_SHARE * steps), 1)
        model.renormalisation = share * RENORMALISATION if len(dataset) > 1 else None
        loss = model.losses(batch)["total"]
        optimizer.step(loss, share * (FINE_TUNING_RATE if first_weights else LEARNING_RATE))
        if monotonic() >= saved_at + CHECKPOINT_SECONDS or step + 1 == steps:
            directory.save_checkpoint(name, _serialize(optimizer, step + 1))
            saved_at = monotonic()
        report((step + 1) / steps, loss.item())
    weights = model.weights()
    after = mean_losses(TorchModel(shape, weights, device), test_set)
    return FitResult(weights, positions, before, after)


def _batches(
    train_rows: list[np.ndarray], lengths: list[int], seed: int
) -> Iterator[tuple[int, np.ndarray]]:
    """Epoch after epoch, the index of a part of the dataset and the rows of a batch from it."""
    for epoch in itertools.count():
        rng = np.random.default_rng([seed, epoch])
        batches = [
            (part, order[first : first + lengths[part]])
            for part, order in enumerate(map(rng.permutation, train_rows))
            for first in range(0, len(order), lengths[part])
        ]
        yield from (batches[index] for index in rng.permutation(len(batches)))


def mean_losses(model: TorchModel, dataset: list[Samples]) -> dict[str, float]:
    totals, count = defaultdict[str, float](float), sum(map(len, dataset))
    with torch.no_grad():
        for samples in dataset:
            for first in range(0, len(samples), BATCH_SIZE):
                batch = samples[first : first + BATCH_SIZE]
                for key, mean in model.losses(batch).items():
                    totals[key] += mean.item() * len(batch) / count
    return dict(totals)


def _has_bfloat16(device: str) -> bool:
    """Whether the processor has instructions for it, which nearly double the speed."""
    return device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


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
