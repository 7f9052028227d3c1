"""Writes games to a file, in the format that its name asks for."""

import gzip
import itertools
import lzma
import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from plyground.errors import Note, RecordError
from plyground.records.formats.registry import WRITERS
from plyground.system.files import atomically

MEMBER_BYTES = 16 << 20
"""The size at which a zip gets another member, so that none is too large to be read again."""


class WriteStats(NamedTuple):
    """How many games were written and left out."""

    games: int
    left_out: int
    """The number of games that the format cannot hold."""
    losses: Counter[Note]
    """What the format has left out or changed, and in how many games."""


_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file),
    ".xz": lambda file: lzma.open(file, "wb", preset=2),  # noqa: SIM115
}


def suffix_for(*kinds: str) -> str:
    """The suffix of the simplest file that holds games of all these kinds without loss."""
    for suffix, writer in WRITERS.items():
        if writer.is_lossless and all(kind in writer.kinds for kind in kinds):
            return suffix
    return ".zip"


def converted(suffix: str, kind: str, text: bytes, lost: set[Note] | None = None) -> bytes | None:
    """A `Record.text` in the format of `suffix`, or None if that cannot hold the game."""
    writer = WRITERS[suffix]
    return writer.write(text, set() if lost is None else lost) if kind in writer.kinds else None


def unused(stem: Path, suffix: str) -> Path:
    """An unused path: `stem` with the suffix, and with a number if that file exists."""
    marks = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (stem.parent / f"{stem.name}{mark}{suffix}" for mark in marks)
    return next(path for path in paths if not os.path.lexists(path))


def is_format(path: Path) -> bool:
    with suppress(RecordError):
        return bool(format_of(path))
    return False


def format_of(path: Path) -> str:
    name = path.stem if path.suffix.lower() in _COMPRESSORS else path.name
    if path.suffix.lower() == ".zip":
        return ".zip"
    if endings := [ending for ending in WRITERS if name.lower().endswith(ending)]:
        return max(endings, key=len)
    raise RecordError("its name must end in {endings}", endings=", ".join([*WRITERS, ".zip"]))


def check_target(path: Path, kind: str) -> None:
    """Raises RecordError if a file of that name cannot hold such a game, or has no folder."""
    if (suffix := format_of(path)) != ".zip" and kind not in WRITERS[suffix].kinds:
        raise _cannot_hold(suffix)
    if not os.path.isdir(path.parent):  # noqa: PTH112 - never raises
        raise RecordError("its folder does not exist")


def _cannot_hold(suffix: str) -> RecordError:
    return RecordError("a {suffix} file cannot hold this game; a .zip can", suffix=suffix)


def write(path: Path, games: Iterable[tuple[str, bytes]]) -> WriteStats:
    """Writes games, given as kinds and texts. An existing file is replaced only on success."""
    suffix = format_of(path)
    try:
        with atomically(path) as file:
            stats = _write_zip(file, games) if suffix == ".zip" else _write_all(file, games, path)
            if not stats.games and os.path.lexists(path):
                raise RecordError("there are no games to write, so it is left as it is")
            return stats
    except OSError as error:
        raise RecordError("it cannot be written: {cause}", cause=error.strerror or error) from None


def _write_all(file: IO[bytes], games: Iterable[tuple[str, bytes]], path: Path) -> WriteStats:
    suffix, counts, losses = format_of(path), Counter[bool](), Counter[Note]()
    with _COMPRESSORS.get(path.suffix.lower(), nullcontext)(file) as packed:
        for kind, text in games:
            lost: set[Note] = set()
            game = converted(suffix, kind, text, lost)
            losses.update(sorted(lost, key=str))
            counts[game is not None] += 1
            packed.write(game or b"")
    if counts[False] and not counts[True]:
        raise _cannot_hold(suffix)
    return WriteStats(counts[True], counts[False], losses)


def _write_zip(file: IO[bytes], games: Iterable[tuple[str, bytes]]) -> WriteStats:
    members: dict[str, bytearray] = {}
    count = 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:

        def flush(kind: str) -> None:
            text = bytes(members.pop(kind))
            archive.writestr(f"{len(archive.filelist) + 1:03}-{kind}{suffix_for(kind)}", text)

        for kind, text in games:
            count += 1
            members.setdefault(kind, bytearray()).extend(text)
            if len(members[kind]) > MEMBER_BYTES:
                flush(kind)
        for kind in list(members):
            flush(kind)
    return WriteStats(count, 0, Counter())
