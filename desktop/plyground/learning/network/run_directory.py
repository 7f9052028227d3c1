"""The folder in which a run keeps its lessons and its checkpoints, so that it can resume."""

import os
import random
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from plyground.learning.errors import TrainingError
from plyground.learning.network.samples import LESSON, Lessons
from plyground.play.matches.series import SEED_BITS
from plyground.system.files import write_file, writing_to
from plyground.system.versioned_json import DamagedFileError, load_json, save_json

VERSION = 1
CHECKPOINT = ".checkpoint"


class RunDirectory:
    """`source` says where its lessons come from. It refuses to mix in those of another."""

    def __init__(self, folder: Path, source: str, seed: int | None) -> None:
        self.folder, self._source = folder, source
        self._index, self._rows = folder / "lessons.json", folder / "lessons.bin"
        self.seed = random.getrandbits(SEED_BITS) if seed is None else seed
        self.jobs = self.count = 0
        """The jobs whose lessons it holds, and those lessons."""
        try:
            load_json(self._index, VERSION, lambda index: self._resume(index, seed))
        except (OSError, DamagedFileError):
            raise DamagedFileError("{path} is damaged", path=folder) from None

    def add(self, lessons: Lessons) -> None:
        """Those of the next job. Rows that the index does not count yet are written over."""
        jobs, count = self.jobs + 1, self.count + len(lessons)
        with writing_to(self.folder):
            self.folder.mkdir(exist_ok=True)
            with self._rows.open("ab") as rows:
                rows.truncate(self.count * LESSON.itemsize)
                rows.write(lessons.tobytes())
                rows.flush()
                os.fsync(rows.fileno())
            index = {"source": self._source, "seed": self.seed, "jobs": jobs, "count": count}
            save_json(self._index, VERSION, index)
        self.jobs, self.count = jobs, count

    def lessons(self, most: int) -> Lessons:
        """They stay on the disk, so there may be more than the memory holds."""
        if not self.count:
            return np.zeros(0, LESSON)
        return np.memmap(self._rows, LESSON, "r", shape=(min(most, self.count),))

    def checkpoint(self, name: str) -> bytes | None:
        """None if it is missing or damaged: that costs only time."""
        with suppress(OSError):
            data = (self.folder / f"{name}{CHECKPOINT}").read_bytes()
            if zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
                return data[:-4]
        return None

    def keep(self, name: str, data: bytes) -> None:
        with writing_to(self.folder):
            self.folder.mkdir(exist_ok=True)
        write_file(self.folder / f"{name}{CHECKPOINT}", data + zlib.crc32(data).to_bytes(4))

    def clear(self) -> None:
        """Whatever else is in the folder stays."""
        for path in (self._index, self._rows, *self.folder.glob(f"*{CHECKPOINT}")):
            with suppress(OSError):
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _resume(self, index: dict[str, Any], seed: int | None) -> None:
        self.seed, self.jobs, self.count = (int(index[key]) for key in ("seed", "jobs", "count"))
        size = self._rows.stat().st_size if self._rows.exists() else -1
        if self.jobs < 0 or not 0 <= self.count * LESSON.itemsize <= size:
            raise ValueError("the index counts rows that are not there")
        if index["source"] != self._source or seed not in (None, self.seed):
            raise TrainingError(
                "{path} belongs to a run with other games, another teacher or another seed",
                path=self.folder,
            )
