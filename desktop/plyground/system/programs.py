"""Starts other programs, which must not inherit the libraries of a frozen Plyground."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

IS_FROZEN: bool = getattr(sys, "frozen", False)
_BLAS_VARIABLE, _ONE_THREAD = "OPENBLAS_NUM_THREADS", "01"
"""Our value is spelled so that it can be told from a user's."""


def keep_blas_to_one_thread() -> None:
    """Keeps NumPy from starting a thread for each core, since it ends the process if one fails."""
    os.environ.setdefault(_BLAS_VARIABLE, _ONE_THREAD)


def start(command: Sequence[str], **options: Any) -> subprocess.Popen[Any]:
    """`subprocess.Popen`, never through a shell. Raises OSError if there is no such program."""
    with _system_libraries():
        return subprocess.Popen(command, env=_users_environment(), **options)


def show_folder(folder: Path) -> None:
    """Opens the system's file manager. Raises OSError if there is none."""
    opener = {"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open")
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    start([opener, str(folder.absolute())], **quiet)


def _users_environment() -> dict[str, str]:
    environment = dict(os.environ)
    if environment.get(_BLAS_VARIABLE) == _ONE_THREAD:
        del environment[_BLAS_VARIABLE]
    if IS_FROZEN:
        environment.pop("LD_LIBRARY_PATH", None)
        if (original := environment.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
            environment["LD_LIBRARY_PATH"] = original
        # Should it be another frozen program, it is not a worker of this one.
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    return environment


@contextmanager
def _system_libraries() -> Iterator[None]:
    """Clears the DLL folder of a frozen program meanwhile, since Windows passes it to a child."""
    if sys.platform == "win32" and IS_FROZEN:
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetDllDirectoryW(vars(sys)["_MEIPASS"])
    else:
        yield
