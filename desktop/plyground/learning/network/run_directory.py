"""The folder in which a run keeps its lessons and its checkpoints, so that it can resume."""

import json
import os
import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from plyground.learning.errors import TrainingError, unwritable
from plyground.learning.network.samples import LESSON, Lessons
from plyground.play.matches.series import SEED_BITS
from plyground.system.files import atomically

VERSION = 1
LARGEST_INDEX = 1 << 20
CHECKPOINT = ".checkpoint"


class RunDirectory:
    """`source` says where its lessons come from. It refuses to mix in those of another."""

    def __init__(self, folder: Path, source: str, seed: int | None) -> None:
        self.folder, self._source = folder, source
        self._index, self._rows = folder / "lessons.json", folder / "lessons.bin"
        self.seed = random.getrandbits(SEED_BITS) if seed is None else seed
        self.jobs = self.count = 0
        """The jobs whose lessons it holds, and those lessons."""
        if self._index.exists():
            self._recall(seed)

    def add(self, lessons: Lessons) -> None:
        """Those of the next job. Rows that the index does not count yet are written over."""
        index = {"version": VERSION, "source": self._source, "seed": self.seed}
        index |= {"jobs": self.jobs + 1, "count": self.count + len(lessons)}
        with self._writing():
            with self._rows.open("ab") as rows:
                rows.truncate(self.count * LESSON.itemsize)
                rows.write(lessons.tobytes())
                rows.flush()
                os.fsync(rows.fileno())
            with atomically(self._index) as file:
                file.write(json.dumps(index).encode())
        self.jobs, self.count = self.jobs + 1, self.count + len(lessons)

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
        with self._writing(), atomically(self.folder / f"{name}{CHECKPOINT}") as file:
            file.write(data + zlib.crc32(data).to_bytes(4))

    def clear(self) -> None:
        """Whatever else is in the folder stays."""
        for path in (self._index, self._rows, *self.folder.glob(f"*{CHECKPOINT}")):
            with suppress(OSError):
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _recall(self, seed: int | None) -> None:
        try:
            with self._index.open("rb") as file:
                index = json.loads(file.read(LARGEST_INDEX))
            if index["version"] > VERSION:
                raise TrainingError("{path} is from a newer Plyground", path=self._index)
            source = index["source"]
            self.seed, self.jobs, self.count = (int(index[k]) for k in ("seed", "jobs", "count"))
            if self.jobs < 0 or not 0 <= self.count * LESSON.itemsize <= self._rows.stat().st_size:
                raise ValueError
        except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise TrainingError("{path} is damaged", path=self.folder) from None
        if source != self._source or seed not in (None, self.seed):
            raise TrainingError(
                "{path} belongs to a run with other games, another teacher or another seed",
                path=self.folder,
            )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.folder.mkdir(exist_ok=True)
            yield
        except OSError as error:
            raise unwritable(self.folder, error) from None
