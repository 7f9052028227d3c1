"""Trains a network from start to finish: gathers the lessons, then fits it to them."""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plyground.games.go.position import SENSES
from plyground.learning.crew import cores, local_crew
from plyground.learning.errors import TrainingError
from plyground.learning.network.gathering import games_in, gather, record_jobs, teacher_jobs
from plyground.learning.network.lessons import NO_RANK
from plyground.learning.network.ranks import are_reversed
from plyground.learning.network.workshop import Workshop
from plyground.learning.trained import Trained
from plyground.players.models import Model
from plyground.players.network.design import Shape
from plyground.records.filters import Filter
from plyground.records.library import Library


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


def workshop_for(plan: Plan, folder: Path, seed: int | None) -> Workshop:
    return Workshop(folder, plan.source + (", labelled by a teacher" if plan.teacher else ""), seed)


def train_network(
    plan: Plan,
    library: Library,
    workshop: Workshop,
    workers: int | None,
    report: Callable[[str, float], object],
    remark: Callable[[str], object],
) -> Trained:
    """`report` hears what is being done, and the share of it that is."""
    if importlib.util.find_spec("torch") is None:
        raise TrainingError("a network needs Plyground's train extra, which installs PyTorch")
    if workshop.count:
        remark(f"going on with the {workshop.count:,} positions in {workshop.folder}")
    if workshop.count < plan.positions:
        _gather(plan, library, workshop, workers, report, remark)
    from plyground.learning.network.fitting import fit  # PyTorch takes seconds to load.

    lessons = workshop.lessons(plan.positions)
    fitted = fit(
        lessons,
        plan.shape,
        plan.parent.weights if plan.parent else None,
        plan.epochs,
        workshop,
        workers or cores(),
        lambda share, loss: report(f"Learning: loss {loss:.2f}", share),
    )
    training = {
        "source": plan.credit or plan.source,
        "teacher": "KataGo" if plan.teacher else None,
        "positions": fitted.positions,
        "epochs": plan.epochs,
        "seed": workshop.seed,
        "held out": {key: round(value, 4) for key, value in fitted.after.items()},
        "from": plan.parent and dict(plan.parent.training),
    }
    knows_ranks = bool(np.any(lessons["level"] != NO_RANK))
    model = Model(
        SENSES.family, fitted.weights, training=training, shape=plan.shape, knows_ranks=knows_ranks
    )
    return Trained(model, fitted.positions, fitted.after["total"], fitted.before["total"])


def _gather(
    plan: Plan,
    library: Library,
    workshop: Workshop,
    workers: int | None,
    report: Callable[[str, float], object],
    remark: Callable[[str], object],
) -> None:
    games = games_in(library, plan.games)
    if plan.teacher:
        jobs, expected = teacher_jobs(library, games, plan.teacher, workshop), plan.positions
    else:
        if is_reversed := are_reversed(games):
            remark("in these games the higher kyu number wins, so 25k is read as 5k, and so on")
        jobs = record_jobs(library, games, is_reversed, workshop)
        expected = min(plan.positions, sum(game.moves for game in games))

    def show(count: int) -> None:
        report(f"Gathering: {count:,} positions", min(count / expected, 1))

    with local_crew(workers) as crew:
        gather(workshop, jobs, plan.positions, crew, show)
