"""Trains a network from start to finish: builds the dataset, then fits the network to it."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from plyground.errors import TrainingError
from plyground.games.go.knowledge import INPUT_SPEC
from plyground.learning.network import dataset
from plyground.learning.network.ranks import are_reversed
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK
from plyground.learning.training import TrainingResult
from plyground.models.model_file import Model
from plyground.models.network.architecture import Shape
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.pool import cores, process_pool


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
    workers: int | None,
    report: Callable[[str, float], object],
    notify: Callable[[str], object],
) -> TrainingResult:
    """Runs or resumes the training. `report` gets a caption and the share of that stage done."""
    if importlib.util.find_spec("torch") is None:
        raise TrainingError("a network needs Plyground's train extra, which installs PyTorch")
    if directory.count:
        notify(f"going on with the {directory.count:,} positions in {directory.folder}")
    if directory.count < config.positions:
        games, wanted = dataset.usable_games(library, config.games), config.positions
        if config.teacher:
            jobs = dataset.teacher_jobs(library, games, config.teacher, directory)
        else:
            if is_reversed := are_reversed(games):
                notify("in these games the higher kyu number wins, so 25k is read as 5k, and so on")
            jobs = dataset.record_jobs(library, games, is_reversed, directory)
            wanted = min(wanted, sum(game.moves for game in games))

        def show() -> None:
            report(f"Gathering: {directory.count:,} positions", min(directory.count / wanted, 1))

        with process_pool(workers, show) as pool:
            dataset.collect_samples(directory, jobs, config.positions, pool)
    from plyground.learning.network.fitting import fit  # PyTorch takes seconds to load.

    samples = directory.samples(config.positions)

    def show_loss(share: float, loss: float) -> None:
        report(f"Learning: loss {loss:.2f}", share)

    weights, threads = config.parent.weights if config.parent else None, workers or cores()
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
    model = Model(INPUT_SPEC.family, fitted.weights, training=training, shape=config.shape)
    model = replace(model, knows_ranks=bool(np.any(samples["level"] != NO_RANK)))
    return TrainingResult(model, fitted.positions, fitted.after["total"], fitted.before["total"])
