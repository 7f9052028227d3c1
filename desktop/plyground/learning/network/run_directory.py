"""The folder in which a training run keeps its samples and checkpoints, so that it can resume."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from plyground.errors import Note, TrainingError
from plyground.learning.network.samples import SAMPLE, Samples
from plyground.play.matches.series import seed_or_random
from plyground.system.files import write_file, writing_to
from plyground.system.notices import notify
from plyground.system.versioned_json import DamagedFileError, load_json, save_json

VERSION = 1
CHECKPOINT = ".checkpoint"


class RunDirectory:
    """A run's stored samples and checkpoints. It refuses a folder of another `source` or seed."""

    def __init__(self, folder: Path, source: str, seed: int | None) -> None:
        self.folder, self._source = folder, source
        self._index, self._rows = folder / "lessons.json", folder / "lessons.bin"
        self.seed = seed_or_random(seed)
        self.jobs = self.count = 0
        """The number of jobs that are stored, and the number of their samples."""
        try:
            load_json(self._index, VERSION, lambda index: self._resume(index, seed))
        except DamagedFileError:  # It may be either of the two files.
            raise DamagedFileError("{path} is damaged", path=folder) from None

    def add(self, samples: Samples) -> None:
        """Appends the next job's samples. Rows that the index does not count are overwritten."""
        jobs, count = self.jobs + 1, self.count + len(samples)
        with writing_to(self.folder):
            self.folder.mkdir(exist_ok=True)
            with self._rows.open("ab") as rows:
                rows.truncate(self.count * SAMPLE.itemsize)
                rows.write(samples.tobytes())
                rows.flush()
                os.fsync(rows.fileno())
        index = {"source": self._source, "seed": self.seed, "jobs": jobs, "count": count}
        save_json(self._index, VERSION, index)
        self.jobs, self.count = jobs, count

    def samples(self, most: int) -> Samples:
        """Up to `most` samples, memory-mapped so that they need not fit in memory."""
        if not self.count:
            return np.zeros(0, SAMPLE)
        return np.memmap(self._rows, SAMPLE, "r", shape=(min(most, self.count),))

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
        for path in (self._index, self._rows, *self.folder.glob(f"*{CHECKPOINT}")):
            with suppress(OSError):
                path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _resume(self, index: dict[str, Any], seed: int | None) -> None:
        self.seed, self.jobs, self.count = (int(index[key]) for key in ("seed", "jobs", "count"))
        size = self._rows.stat().st_size if self._rows.exists() else -1
        if self.jobs < 0 or not 0 <= self.count * SAMPLE.itemsize <= size:
            raise ValueError("the index counts rows that are not there")
        if index["source"] != self._source or seed not in (None, self.seed):
            raise TrainingError(
                "{path} belongs to a run with other games, another teacher or another seed",
                path=self.folder,
            )
