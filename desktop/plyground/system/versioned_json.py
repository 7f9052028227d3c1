"""Loads and saves JSON files that hold the version of their format under the key `version`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from plyground.errors import NotedError
from plyground.system.files import unreadable, write_file

T = TypeVar("T")
MAX_BYTES = 64 << 20


class DamagedFileError(NotedError):
    """A file does not hold what its format says."""


class NewerFileError(NotedError):
    """A file is in a later version of its format than this program knows."""


def load_json(path: Path, version: int, parse: Callable[[dict[str, Any]], T]) -> T | None:
    """Returns what `parse` makes of the file, or None if there is no file.

    Raises AccessError, NewerFileError or DamagedFileError. `parse` need not check keys and types,
    since the errors that wrong ones raise count as damage.
    """
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(MAX_BYTES))
        if type(stored["version"]) is not int or stored["version"] < 1:
            raise ValueError("there is no such version")
        if stored["version"] > version:
            raise NewerFileError("{path} is from a newer Plyground", path=path)
        return parse(stored)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise DamagedFileError("{path} is damaged", path=path) from None


def save_json(path: Path, version: int, fields: dict[str, Any], indent: int | None = None) -> None:
    """Writes the file atomically, and makes its folder if need be. Raises AccessError."""
    text = json.dumps({"version": version, **fields}, indent=indent) + "\n"
    write_file(path, text.encode(), makes_folder=True)
