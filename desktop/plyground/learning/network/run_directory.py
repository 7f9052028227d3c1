"""The folder in which a training run keeps its samples and checkpoints, so that it can resume."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from plyground.errors import Note, TrainingError
from plyground.learning.network.samples import Samples, sample_type, size_of
from plyground.play.matches.series import seed_or_random
from plyground.system.files import write_file, writing_to
from plyground.system.notices import notify
from plyground.system.versioned_json import DamagedFileError, load_json, save_json

VERSION = 2
FIRST_SIZE = 9
"""The only size of board in version 1."""
CHECKPOINT = ".checkpoint"


class RunDirectory:
    """A run's stored samples and checkpoints. It refuses a folder of another `source` or seed."""

    def __init__(self, folder: Path, source: str, seed: int | None) -> None:
        self.folder, self._source = folder, source
        self._index = folder / "lessons.json"
        self.seed = seed_or_random(seed)
        self.jobs = 0
        """The number of jobs that are stored."""
        self.counts: dict[int, int] = {}
        """The number of their samples, by the size of the board."""
        try:
            load_json(self._index, VERSION, lambda index: self._resume(index, seed))
        except DamagedFileError:  # It may be either of the two files.
            raise DamagedFileError("{path} is damaged", path=folder) from None

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    def add(self, samples: Samples) -> None:
        """Appends the next job's samples. Rows that the index does not count are overwritten."""
        size = size_of(samples)
        stored = self.counts.get(size, 0)
        jobs, counts = self.jobs + 1, self.counts | {size: stored + len(samples)}
        with writing_to(self.folder):
            self.folder.mkdir(exist_ok=True)
            with self._rows(size).open("ab") as rows:
                rows.truncate(stored * samples.itemsize)
                rows.write(samples.tobytes())
                rows.flush()
                os.fsync(rows.fileno())
        index = {"source": self._source, "seed": self.seed, "jobs": jobs, "counts": counts}
        save_json(self._index, VERSION, index)
        self.jobs, self.counts = jobs, counts

    def samples(self, most: int) -> list[Samples]:
        """Up to `most` samples in an array for each size, memory-mapped to spare the memory."""
        total = max(self.count, most)
        return [
            np.memmap(self._rows(size), sample_type(size), "r", shape=(length,))
            for size, count in sorted(self.counts.items())
            if (length := count * most // total)
        ]

    def checkpoint(self, name: str) -> bytes | None:
        """The saved checkpoint, or None if it is missing or damaged: that costs only time."""
        with suppress(OSError):
            data = (self.folder / f"{name}{CHECKPOINT}").read_bytes()
            if zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
                return data[:-4]
            notify(Note("the checkpoint {name} is damaged, so its work is done again", name=name))
        return None

    def save_checkpoint(self, name: str, data: bytes) -> None:
        checked = data + zlib.crc32(data).to_bytes(4)
        write_file(self.folder / f"{name}{CHECKPOINT}", checked, makes_folder=True)

    def clear(self) -> None:
        """Deletes the run's files, and the folder too if nothing else is in it."""
        for path in (
            self._index,
            *map(self._rows, self.counts),
            *self.folder.glob(f"*{CHECKPOINT}"),
        ):
            with suppress(OSError):
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _rows(self, size: int) -> Path:
        return self.folder / ("lessons.bin" if size == FIRST_SIZE else f"lessons-{size}.bin")

    def _resume(self, index: dict[str, Any], seed: int | None) -> None:
        counts = {FIRST_SIZE: index["count"]} if index["version"] == 1 else index["counts"]
        self.seed, self.jobs = int(index["seed"]), int(index["jobs"])
        self.counts = {int(size): int(count) for size, count in counts.items()}
        for size, count in self.counts.items():
            length = self._rows(size).stat().st_size if self._rows(size).exists() else -1
            if min(self.jobs, size) < 0 or not 0 <= count * sample_type(size).itemsize <= length:
                raise ValueError("the index counts rows that are not there")
        if index["source"] != self._source or seed not in (None, self.seed):
            raise TrainingError(
                "{path} belongs to a run with other games, another teacher or another seed",
                path=self.folder,
            )
