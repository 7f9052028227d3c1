"""The stored progress of a training loop: a model for each round, and `progress.json`."""

import math
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from plyground.models.model_file import SUFFIX
from plyground.system.files import writing_to
from plyground.system.versioned_json import load_json, save_json

VERSION = 1
MAX_GAMES = 10**12


class Snapshot(NamedTuple):
    """The figures of the model at the end of one round."""

    games: int
    """The number of games played before it."""
    loss: float
    """Its error on held-out games, as a share of that of an untrained model."""
    score: float
    """Its share of the points against the untrained player."""


@dataclass(frozen=True)
class ProgressFile:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "progress.json"

    def model_of(self, snapshot: Snapshot) -> Path:
        return self.folder / f"{snapshot.games}-games{SUFFIX}"

    def read(self) -> list[Snapshot]:
        return load_json(self.path, VERSION, _parse) or []

    def make_folder(self) -> None:
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)

    def write(self, snapshots: list[Snapshot]) -> None:
        save_json(self.path, VERSION, {"rounds": [s._asdict() for s in snapshots]}, indent=1)

    def erase(self) -> None:
        with writing_to(self.folder):
            if self.folder.exists():
                shutil.rmtree(self.folder)


def _parse(stored: dict[str, Any]) -> list[Snapshot]:
    figures = ((each["games"], each["loss"], each["score"]) for each in stored["rounds"])
    rounds = [Snapshot(int(games), float(loss), float(score)) for games, loss, score in figures]
    for games, loss, score in rounds:
        if not (0 < games < MAX_GAMES and 0 <= loss < math.inf and 0 <= score <= 1):
            raise ValueError("a figure is out of range")
    return rounds
