"""Replaces a file in one step, so that no failure leaves half of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def atomically(path: Path) -> Iterator[IO[bytes]]:
    """What is written becomes `path` if the block ends well. Raises OSError."""
    # Not mkstemp: on Windows it retries all but forever in a folder that refuses it.
    draft = path.parent / f".plyground-{os.urandom(4).hex()}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
