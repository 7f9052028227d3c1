"""Atomic writes, so that no failure leaves half of a file."""

import atexit
import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from plyground.errors import NotedError
from plyground.system import signals

_temporaries: set[Path] = set()


class AccessError(NotedError):
    """A file or folder cannot be read or written."""

    @property
    def cause(self) -> str:
        return str(self.note.values["cause"])


@contextmanager
def atomically(path: Path) -> Iterator[IO[bytes]]:
    """Opens a temporary file, which becomes the content of `path` if the block succeeds.

    Links, the mode and the owner are kept. A device or a pipe is written directly. Raises OSError.
    """
    old = _writable_status(path)
    if stream := _open_stream(path, old):
        with stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    # Not mkstemp: on Windows it retries all but forever in a folder that refuses it.
    temporary = target.parent / f".plyground-{os.urandom(4).hex()}.part"
    opener = partial(os.open, mode=0o600 if old else 0o666)
    _temporaries.add(temporary)
    try:
        with open(temporary, "xb", opener=opener) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old and old.st_nlink > 1:
            _overwrite(target, temporary)
        else:
            if old:
                _copy_permissions(old, temporary)
            temporary.replace(target)
    finally:
        _remove(temporary)


def _writable_status(path: Path) -> os.stat_result | None:
    """The status of the file that `path` leads to, if any. Raises OSError if it is protected."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):
        raise OSError(errno.EISDIR, "it is a folder")
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return status


def _open_stream(path: Path, status: os.stat_result | None) -> IO[bytes] | None:
    """Opens what must not be replaced: a device, a pipe, or a file by way of /dev/stdout."""
    if status is None:
        return None
    for descriptor in (1, 2) if path.is_symlink() else ():
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return open(descriptor, "wb", closefd=False)
    return None if stat.S_ISREG(status.st_mode) and status.st_nlink else path.open("wb")


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    """Copies as much as this user may, and as the file system can hold."""
    for owner in (-1, old.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(path, owner, old.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _overwrite(target: Path, source: Path) -> None:
    """Copies into a file that has other names, which a new file would leave behind.

    The file is first grown to its new size, so that a full disk cannot spoil it.
    """
    size, old_size = source.stat().st_size, target.stat().st_size
    with signals.deferred(), source.open("rb") as new:
        try:
            with target.open("ab") as file:
                new.seek(old_size)
                shutil.copyfileobj(new, file)
        except OSError:
            os.truncate(target, old_size)
            raise
        with target.open("r+b") as file:
            new.seek(0)
            shutil.copyfileobj(new, file)
            file.truncate(size)
            os.fsync(file.fileno())


def _remove(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()
    _temporaries.discard(temporary)


@atexit.register
def _remove_all() -> None:
    """Removes the files that background threads were still writing."""
    for temporary in list(_temporaries):
        _remove(temporary)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns an OSError in the block into an AccessError that names `path`."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise AccessError("{path} cannot be written: {cause}", path=path, cause=cause) from None


def unreadable(path: Path, error: OSError) -> AccessError:
    return AccessError("{path} cannot be read: {cause}", path=path, cause=error.strerror or error)


def write_file(path: Path, data: bytes, makes_folder: bool = False) -> None:
    with writing_to(path):
        if makes_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with atomically(path) as file:
            file.write(data)


def check_writable(path: Path) -> None:
    """Raises AccessError before the long work whose result could not go to `path`."""
    with writing_to(path):
        if not _writable_status(path) and not Path(os.path.realpath(path)).parent.is_dir():
            raise OSError("there is no such folder")
