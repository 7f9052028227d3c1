"""Atomic writes, so that no failure leaves half of a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from plyground.errors import NotedError


class AccessError(NotedError):
    """A file or folder cannot be read or written."""

    @property
    def cause(self) -> str:
        return str(self.note.values["cause"])


@contextmanager
def atomically(path: Path) -> Iterator[IO[bytes]]:
    """Opens a temporary file, which replaces `path` if the block succeeds. Raises OSError."""
    # Not mkstemp: on Windows it retries all but forever in a folder that refuses it.
    temporary = path.parent / f".plyground-{os.urandom(4).hex()}.part"
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns an OSError in the block into an AccessError that names `path`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise AccessError("{path} cannot be written: {cause}", path=path, cause=cause) from None


def write_file(path: Path, data: bytes, makes_folder: bool = False) -> None:
    with writing_to(path):
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with atomically(path) as file:
            file.write(data)


def check_writable(path: Path) -> None:
    """Raises AccessError before the long work whose result could not go to `path`."""
    with writing_to(path):
        if path.is_dir() or not path.absolute().parent.is_dir():
            raise OSError("it is a folder" if path.is_dir() else "there is no such folder")
