"""A run's folder: `run.json`, a model for each snapshot, and what it needs to go on."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import TrainingError
from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.learning.alphazero.settings import Settings
from plyground.models.choice import ModelChoice
from plyground.models.fallback import missing_runtime
from plyground.models.model_file import SUFFIX
from plyground.system.csv_file import csv_bytes
from plyground.system.files import writing_to
from plyground.system.versioned_json import load_json, save_json

VERSION = 1
NAME = "run.json"
MAX_COUNT = 10**12
PLAYER = "mcts:sims=100,model={model}"
"""The spec with which a snapshot plays."""
OWN_FILES = re.compile(rf"run\.json|trainer\.bin|\d+\.samples|\d+-games\{SUFFIX}")


class Snapshot(NamedTuple):
    """The figures of the network at the end of one round."""

    games: int
    positions: int
    seconds: float
    policy_loss: float
    """On positions that it had not yet learned from, in nats."""
    value_loss: float
    score: float
    """Its share of the points against plain MCTS with as many simulations."""
    rating: int

    @property
    def loss(self) -> float:
        return self.policy_loss + self.value_loss


@dataclass
class Run:
    folder: Path
    family: str
    """That of its networks, which says what game it is for."""
    game: str
    settings: Settings
    parent: str = ""
    """The file of the network that it went on from, if any."""
    snapshots: list[Snapshot] = field(default_factory=list)
    """The first is the network before it has learned anything in this run."""

    @property
    def name(self) -> str:
        return self.folder.name

    def model_of(self, snapshot: Snapshot) -> Path:
        return self.folder / f"{snapshot.games}-games{SUFFIX}"

    def save(self) -> None:
        about = {"family": self.family, "game": self.game, "parent": self.parent}
        rounds = [each._asdict() for each in self.snapshots]
        fields = {**about, "settings": self.settings._asdict(), "rounds": rounds}
        save_json(self.folder / NAME, VERSION, fields, indent=1)


def new_run(folder: Path, start: Position, settings: Settings, parent: str = "") -> Run:
    """A run that is not saved yet. A `parent` gives it its shape."""
    knowledge = knowledge_of(start)
    if not knowledge.max_score:
        raise TrainingError(
            "self-play needs rules that settle the score by themselves, such as area rules in Go"
        )
    if missing := missing_runtime():
        raise missing
    if shape := parent and ModelChoice(parent).checked_network(start).shape:
        settings = settings._replace(blocks=shape.blocks, channels=shape.channels)
    return Run(folder, knowledge.input_spec.families[0], start.spec, settings, parent)


def as_csv(runs: Iterable[Run]) -> bytes:
    """A row for each snapshot. A game's spec starts with its name, so no cell is a formula."""
    rows = ([r.name, r.game, *r.settings, *each] for r in runs for each in r.snapshots)
    return csv_bytes(["run", "game", *Settings._fields, *Snapshot._fields], rows)


def load_run(folder: Path) -> Run | None:
    def parse(stored: dict[str, Any]) -> Run:
        family, game, parent = (stored[key] + "" for key in ("family", "game", "parent"))
        snapshots = [_checked(Snapshot(**each)) for each in stored["rounds"]]
        return Run(
            folder, family, game, Settings(**stored["settings"]).checked(), parent, snapshots
        )

    return load_json(folder / NAME, VERSION, parse)


def erase_run(folder: Path) -> None:
    """Deletes a run's files, and then its folder if that holds nothing else."""
    with writing_to(folder):
        for path in sorted(folder.glob("*"), key=lambda each: each.name == NAME):
            if OWN_FILES.fullmatch(path.name):
                path.unlink()
    with suppress(OSError):
        folder.rmdir()


def _checked(snapshot: Snapshot) -> Snapshot:
    are_whole = type(snapshot.games) is type(snapshot.positions) is type(snapshot.rating) is int
    are_small = all(0 <= each < MAX_COUNT for each in (*snapshot[:-1], abs(snapshot.rating)))
    if not (are_whole and are_small and snapshot.score <= 1):
        raise ValueError("a figure is out of range")
    return snapshot
