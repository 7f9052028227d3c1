"""Takes a network through its lessons, with a checkpoint from which to go on after any stop."""

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

import numpy as np
import torch

from plyground.learning.errors import TrainingError
from plyground.learning.network.normalised import Normalised
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK, Lessons
from plyground.learning.network.steps import Stepper
from plyground.learning.network.torch_model import SYMMETRIES, TorchModel, turned, untrained_weights
from plyground.models.network.architecture import Shape

BATCH = 256
RATE = 0.006
FURTHER_RATE = 0.004
"""For a network that has learned before."""
WARMING_STEPS = 50
COOLING = 0.7
"""The last share of the steps, over which the rate falls to nothing."""
UNRANKED = 0.05
"""The share of lessons that are shown without their rank, so that it can also play with none."""
MOST_TESTS = 10_000
CHECKPOINT_SECONDS = 30


@dataclass(frozen=True)
class Fitted:
    weights: bytes
    positions: int
    before: dict[str, float]
    after: dict[str, float]
    """`TorchModel.losses` on the held-out games."""


def fit(
    lessons: Lessons,
    shape: Shape,
    first_weights: bytes | None,
    epochs: float,
    directory: RunDirectory,
    threads: int,
    report: Callable[[float, float], object],
) -> Fitted:
    """`report` hears the share done and the latest loss, and may raise."""
    torch.set_num_threads(threads)
    taught, held = (np.flatnonzero(lessons["is_held_out"] == flag) for flag in (False, True))
    if not (len(taught) and len(held)):
        raise TrainingError("there are too few games to both learn from and test on")
    tests = lessons[held[:: math.ceil(len(held) / MOST_TESTS)]]
    seed = directory.seed % (1 << 64)
    weights, device = first_weights or untrained_weights(shape, seed), _device()
    sample = lessons[np.random.default_rng(seed).choice(taught, 2 * BATCH)]
    pupil = Normalised(shape, weights, device, sample)
    before, stepper = measured(TorchModel(shape, weights, device), tests), Stepper(pupil)
    steps = math.ceil(epochs * len(taught) / BATCH)
    name = f"{zlib.crc32(repr((shape, steps, len(lessons), first_weights)).encode()):08x}"
    kept, order, epoch = monotonic(), taught, None
    for step in range(_restore(stepper, directory.checkpoint(name)), steps):
        # Chance depends on the step alone, so a resumed run ends with the very same weights.
        this_epoch, place = divmod(step, math.ceil(len(taught) / BATCH))
        if this_epoch != epoch:
            epoch, order = this_epoch, np.random.default_rng([seed, this_epoch]).permutation(taught)
        chance, rows = np.random.default_rng([seed, step, 1]), order[place * BATCH :][:BATCH]
        batch = turned(lessons[rows], chance.integers(len(SYMMETRIES), size=len(rows)))
        batch["level"][chance.random(len(rows)) < UNRANKED] = NO_RANK
        loss = pupil.losses(batch)["total"]
        share = min((step + 1) / WARMING_STEPS, (steps - step) / (COOLING * steps), 1)
        stepper.step(loss, share * (FURTHER_RATE if first_weights else RATE))
        if monotonic() >= kept + CHECKPOINT_SECONDS or step + 1 == steps:
            directory.keep(name, _snapshot(stepper, step + 1))
            kept = monotonic()
        report((step + 1) / steps, loss.item())
    weights = pupil.weights()
    return Fitted(weights, len(taught), before, measured(TorchModel(shape, weights, device), tests))


def measured(pupil: TorchModel, lessons: Lessons) -> dict[str, float]:
    totals: dict[str, float] = {}
    with torch.no_grad():
        for first in range(0, len(lessons), BATCH):
            batch = lessons[first : first + BATCH]
            for key, mean in pupil.losses(batch).items():
                totals[key] = totals.get(key, 0) + mean.item() * len(batch) / len(lessons)
    return totals


def _device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _snapshot(stepper: Stepper, steps: int) -> bytes:
    parts = (each.detach().cpu().numpy().astype("<f4").tobytes() for each in stepper.state())
    return steps.to_bytes(8) + b"".join(parts)


def _restore(stepper: Stepper, snapshot: bytes | None) -> int:
    """Gives the steps done."""
    state = stepper.state()
    if snapshot is None or len(snapshot) != 8 + 4 * sum(each.numel() for each in state):
        return 0
    numbers = torch.tensor(np.frombuffer(snapshot, "<f4", offset=8))
    with torch.no_grad():
        for each, part in zip(state, numbers.split([each.numel() for each in state]), strict=True):
            each.copy_(part.view(each.shape))
    return int.from_bytes(snapshot[:8])
