"""Trains a network from start to finish: gathers the lessons, then fits it to them."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plyground.games.go.position import INPUT_SPEC
from plyground.learning.errors import TrainingError
from plyground.learning.network.gathering import games_in, gather, record_jobs, teacher_jobs
from plyground.learning.network.ranks import are_reversed
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import NO_RANK
from plyground.learning.trained import Trained
from plyground.models.model_file import Model
from plyground.models.network.architecture import Shape
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.pool import cores, process_pool


@dataclass(frozen=True)
class Plan:
    games: Filter
    source: str
    """What those games are, in words."""
    credit: str
    teacher: str | None
    """KataGo's command line."""
    positions: int
    """The most to gather."""
    epochs: float
    shape: Shape
    parent: Model | None
    """The network to go on from."""


def directory_for(plan: Plan, folder: Path, seed: int | None) -> RunDirectory:
    return RunDirectory(
        folder, plan.source + (", labelled by a teacher" if plan.teacher else ""), seed
    )


def train_network(
    plan: Plan,
    library: Library,
    directory: RunDirectory,
    workers: int | None,
    report: Callable[[str, float], object],
    remark: Callable[[str], object],
) -> Trained:
    """`report` hears what is being done, and the share of it that is."""
    if importlib.util.find_spec("torch") is None:
        raise TrainingError("a network needs Plyground's train extra, which installs PyTorch")
    if directory.count:
        remark(f"going on with the {directory.count:,} positions in {directory.folder}")
    if directory.count < plan.positions:
        _gather(plan, library, directory, workers, report, remark)
    from plyground.learning.network.fitting import fit  # PyTorch takes seconds to load.

    lessons = directory.lessons(plan.positions)
    fitted = fit(
        lessons,
        plan.shape,
        plan.parent.weights if plan.parent else None,
        plan.epochs,
        directory,
        workers or cores(),
        lambda share, loss: report(f"Learning: loss {loss:.2f}", share),
    )
    training = {
        "source": plan.credit or plan.source,
        "teacher": "KataGo" if plan.teacher else None,
        "positions": fitted.positions,
        "epochs": plan.epochs,
        "seed": directory.seed,
        "held out": {key: round(value, 4) for key, value in fitted.after.items()},
        "from": plan.parent and dict(plan.parent.training),
    }
    knows_ranks = bool(np.any(lessons["level"] != NO_RANK))
    model = Model(
        INPUT_SPEC.family,
        fitted.weights,
        training=training,
        shape=plan.shape,
        knows_ranks=knows_ranks,
    )
    return Trained(model, fitted.positions, fitted.after["total"], fitted.before["total"])


def _gather(
    plan: Plan,
    library: Library,
    directory: RunDirectory,
    workers: int | None,
    report: Callable[[str, float], object],
    remark: Callable[[str], object],
) -> None:
    games = games_in(library, plan.games)
    if plan.teacher:
        jobs, expected = teacher_jobs(library, games, plan.teacher, directory), plan.positions
    else:
        if is_reversed := are_reversed(games):
            remark("in these games the higher kyu number wins, so 25k is read as 5k, and so on")
        jobs = record_jobs(library, games, is_reversed, directory)
        expected = min(plan.positions, sum(game.moves for game in games))

    def show(count: int) -> None:
        report(f"Gathering: {count:,} positions", min(count / expected, 1))

    with process_pool(workers) as pool:
        gather(directory, jobs, plan.positions, pool, show)
