"""Loads a user's Python file as a module, and describes its errors."""

import os
import sys
import traceback
import zlib
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from plyground.errors import UserCodeError

MAX_MESSAGE, MAX_FRAMES = 300, 20
_OURS = str(Path(__file__).parents[1])


def path_of(file: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111 - never raises


def stamp_of(path: Path) -> tuple[int, int]:
    """A value that changes when the file does. Raises UserCodeError if there is none."""
    if not os.path.isfile(path):  # noqa: PTH113 - a Path raises for some names
        raise UserCodeError("there is no file {path}", path=path)
    return (status := path.stat()).st_mtime_ns, status.st_size


def load(path: Path) -> ModuleType:
    """Runs the file, which may import its neighbours, and pickle its classes as any module can."""
    name = path.stem
    is_taken = name in sys.stdlib_module_names or (
        name in sys.modules and getattr(sys.modules[name], "__file__", None) != str(path)
    )
    if is_taken or not name.isidentifier():
        name = f"user_{zlib.crc32(os.fsencode(path)):x}"
    sys.modules[name] = module = ModuleType(name)
    module.__file__ = str(path)
    vars(module)["print"] = partial(print, file=sys.stderr)  # Standard output may hold JSON.
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def function_in(module: ModuleType, name: str) -> Any:
    if not callable(function := getattr(module, name, None)):
        raise NameError(f"the file defines no function {name}(position)")
    return function


def summary(error: BaseException, path: Path) -> str:
    """An error in one line, with the last line of the user's own file that it passed through."""
    lines = [frame.lineno for frame in _frames(error) if frame.filename == str(path)]
    words = f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_MESSAGE]
    return f"line {lines[-1]}: {words}" if lines else words


def full_traceback(error: BaseException) -> str:
    """The traceback as Python prints it, without Plyground's own frames."""
    lines = traceback.format_list(_frames(error)[-MAX_FRAMES:])
    return "".join(
        ["Traceback (most recent call last):\n", *lines, *traceback.format_exception_only(error)]
    )


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [
        each
        for each in frames
        if not (each.filename.startswith(_OURS) or each.filename.endswith(".pyx"))
    ]
