"""What a run keeps so as to go on after a stop or a kill: the trainer's state and the samples.

Each file is the bytes of an array, and ends in a checksum.
"""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plyground.games.inputs import InputSpec
from plyground.learning.alphazero.replay import Samples, sample_type
from plyground.learning.alphazero.trainer import TrainerState
from plyground.models.network.architecture import Shape, weights_in
from plyground.system.files import unreadable, write_file, writing_to
from plyground.system.versioned_json import DamagedFileError

STATE = "trainer.bin"
HEADER = struct.Struct("<QQQd")
CRC_BYTES = 4


class Checkpoint(NamedTuple):
    state: TrainerState
    games: int
    positions: int
    seconds: float


def save_checkpoint(folder: Path, checkpoint: Checkpoint, new: list[Samples], kept: int) -> None:
    """Adds the samples since the last one, and deletes those before the latest `kept`."""
    if new:
        _write(folder / f"{checkpoint.positions}.samples", b"".join(s.tobytes() for s in new))
    header = HEADER.pack(checkpoint.state.steps, *checkpoint[1:])
    _write(folder / STATE, header + checkpoint.state.vectors.astype("<f4").tobytes())
    for last, path in _sample_files(folder):
        if last <= checkpoint.positions - kept:
            with writing_to(path):
                path.unlink()


def load_checkpoint(folder: Path, spec: InputSpec, shape: Shape) -> Checkpoint | None:
    if not (path := folder / STATE).exists():
        return None
    data = _read(path)
    if len(data) != HEADER.size + 16 * weights_in(spec, shape):
        raise _damaged(path)
    steps, *counts = HEADER.unpack_from(data)
    vectors = np.frombuffer(data, "<f4", offset=HEADER.size).reshape(4, -1)
    return Checkpoint(TrainerState(vectors, steps), *counts)


def load_samples(folder: Path, spec: InputSpec, positions: int) -> list[Samples]:
    """The samples up to a checkpoint's `positions`, oldest first."""
    found = []
    for last, path in _sample_files(folder):
        if last > positions:  # A kill came before their checkpoint.
            with writing_to(path):
                path.unlink()
        elif not (data := _read(path)) or len(data) % sample_type(spec).itemsize:
            raise _damaged(path)
        else:
            found.append(np.frombuffer(data, sample_type(spec)))
    return found


def _sample_files(folder: Path) -> list[tuple[int, Path]]:
    """Each is named by the count of positions at its end."""
    return sorted((int(p.stem), p) for p in folder.glob("*.samples") if p.stem.isdecimal())


def _write(path: Path, data: bytes) -> None:
    write_file(path, data + zlib.crc32(data).to_bytes(CRC_BYTES))


def _read(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None
    if zlib.crc32(data[:-CRC_BYTES]).to_bytes(CRC_BYTES) != data[-CRC_BYTES:]:
        raise _damaged(path)
    return data[:-CRC_BYTES]


def _damaged(path: Path) -> DamagedFileError:
    return DamagedFileError("{path} is damaged", path=path)
