"""Trains a network from start to finish: builds the dataset, then fits the network to it."""

import importlib.util
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from plyground.errors import TrainingError
from plyground.games.go.knowledge import INPUT_SPECS
from plyground.learning.network import dataset
from plyground.learning.network.record_samples import stride_of
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK, size_of
from plyground.learning.training import TrainingResult
from plyground.models.model_file import Model
from plyground.models.network.architecture import Shape
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.pool import WorkerPool
from plyground.system.tasks import Checkpoint


@dataclass(frozen=True)
class TrainingConfig:
    games: Filter
    source: str
    """What those games are, in words."""
    credit: str
    teacher: str | None
    """KataGo's command line."""
    positions: int
    """The largest number of samples to collect."""
    epochs: float
    shape: Shape
    parent: Model | None
    """The network to fine-tune, if any."""

    def directory(self, folder: Path, seed: int | None) -> RunDirectory:
        teacher = ", labelled by a teacher" if self.teacher else ""
        return RunDirectory(folder, self.source + teacher, seed)


def train_network(
    config: TrainingConfig,
    library: Library,
    directory: RunDirectory,
    pool_of: Callable[[Checkpoint], AbstractContextManager[WorkerPool]],
    threads: int,
    report: Callable[[str, float], object],
    notify: Callable[[str], object],
) -> TrainingResult:
    """Runs or resumes the training. `report` gets a caption and the share of that stage done.

    The samples are gathered on the pool that `pool_of` opens, and fitted on `threads` threads.
    """
    if importlib.util.find_spec("torch") is None:
        raise TrainingError("a network needs Plyground's train extra, which installs PyTorch")
    if directory.count:
        notify(f"going on with the {directory.count:,} positions in {directory.folder}")
    if directory.count < config.positions:
        games, wanted = dataset.usable_games(library, config.games), config.positions
        if config.teacher:
            jobs = dataset.teacher_jobs(library, games, config.teacher, directory)
        else:
            for size in (reversed_in := dataset.reversed_sizes(games)):
                notify(
                    f"on {size}x{size} the higher kyu number wins, so 25k is read as 5k, and so on"
                )
            jobs = dataset.record_jobs(library, games, reversed_in, directory)
            counts = (game.moves // stride_of(dataset.board_size(game.game)) for game in games)
            wanted = max(min(wanted, sum(counts)), 1)

        def show() -> None:
            report(f"Gathering: {directory.count:,} positions", min(directory.count / wanted, 1))

        with pool_of(show) as pool:
            dataset.collect_samples(directory, jobs, config.positions, pool, show)
    from plyground.learning.network.fitting import fit  # PyTorch takes seconds to load.

    samples = directory.samples(config.positions)

    def show_loss(share: float, loss: float) -> None:
        report(f"Learning: loss {loss:.2f}", share)

    weights = config.parent.weights if config.parent else None
    fitted = fit(samples, config.shape, weights, config.epochs, directory, threads, show_loss)
    training = {
        "source": config.credit or config.source,
        "teacher": "KataGo" if config.teacher else None,
        "positions": fitted.positions,
        "epochs": config.epochs,
        "seed": directory.seed,
        "held out": {key: round(value, 4) for key, value in fitted.after.items()},
        "from": config.parent and dict(config.parent.training),
    }
    for_one_size, for_any = INPUT_SPECS[size_of(samples[0])].families
    family = for_one_size if len(samples) == 1 else for_any
    model = Model(family, fitted.weights, training=training, shape=config.shape)
    model = replace(model, knows_ranks=any(np.any(each["level"] != NO_RANK) for each in samples))
    return TrainingResult(model, fitted.positions, fitted.after["total"], fitted.before["total"])
