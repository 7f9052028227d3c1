"""What a course has come to so far: a folder with a model for each round, and a list of them."""

import json
import math
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from plyground.learning.errors import TrainingError, unwritable
from plyground.models.model_file import SUFFIX
from plyground.system.files import atomically

VERSION = 1
LARGEST = 1 << 22
MOST_GAMES = 10**12


class Snapshot(NamedTuple):
    games: int
    """Played before it was made."""
    loss: float
    """Its error on held-out games, as a share of that of a model that knows nothing."""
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
        try:
            with self.path.open("rb") as file:
                stored = json.loads(file.read(LARGEST))
            if stored["version"] > VERSION:
                raise TrainingError("{path} is from a newer Plyground", path=self.path)
            rounds = [
                Snapshot(int(each["games"]), float(each["loss"]), float(each["score"]))
                for each in stored["rounds"]
            ]
            if not all(
                0 < games < MOST_GAMES and 0 <= loss < math.inf and 0 <= score <= 1
                for games, loss, score in rounds
            ):
                raise ValueError
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise TrainingError("{path} is damaged", path=self.path) from None
        return rounds

    def prepare(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(self.folder, error) from None

    def write(self, snapshots: list[Snapshot]) -> None:
        stored = {"version": VERSION, "rounds": [snapshot._asdict() for snapshot in snapshots]}
        try:
            with atomically(self.path) as file:
                file.write(json.dumps(stored, indent=1).encode())
        except OSError as error:
            raise unwritable(self.folder, error) from None

    def erase(self) -> None:
        try:
            if self.folder.exists():
                shutil.rmtree(self.folder)
        except OSError as error:
            raise unwritable(self.folder, error) from None
