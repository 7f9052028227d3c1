"""Scans files, folders and archives for games. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias
from zipfile import BadZipFile, ZipFile, ZipInfo

from plyground.errors import Note, RecordError, printable
from plyground.records import reading
from plyground.records.charsets import check_charset, to_utf8
from plyground.records.formats import wthor
from plyground.records.formats.registry import RECORD_SUFFIXES
from plyground.records.record import MAX_FILE_BYTES, Record
from plyground.system.tasks import Checkpoint

MAX_NESTING = 4
"""The most archives and compressed files within one another."""
CHUNK = 1 << 20

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
}
_ARCHIVE_ERRORS = (EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, BadZipFile)
# zipfile raises these for a password, an unknown method and nonsense in its directory.
_ZIP_ERRORS = (RuntimeError, ValueError, OverflowError)


class ScanResult(NamedTuple):
    """A game or an error, and where it was found."""

    file: str
    """The file's path, through the archives that it is in."""
    number: int
    """The game's number in its file, from 1. It is 0 for an error of the whole file."""
    item: Record | RecordError

    @property
    def place(self) -> str:
        return printable(self.file) + (f", game {self.number}" if self.number > 1 else "")

    def __str__(self) -> str:
        return f"{self.place}: {self.item}"


class NoteSummary:
    """The notes of many games, by kind. Another thread may read it while it grows."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[Note, ScanResult, int]] = {}

    def add(self, found: ScanResult, notes: Iterable[Note]) -> None:
        for note in notes:
            example, where, count = self._kinds.get(note.template) or (note, found, 0)
            self._kinds[note.template] = example, where, count + 1

    def kinds(self) -> list[tuple[Note, ScanResult, int]]:
        """For each kind its first note, the game that has it, and the number of such games."""
        return list(self._kinds.values())


_Results: TypeAlias = Iterator[ScanResult]


class Scanner:
    """An iterable of the games in some paths. It calls `checkpoint` often, which may raise.

    `charset` overrules what the files declare, and the guess.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        checkpoint: Checkpoint = lambda: None,
        charset: str | None = None,
    ) -> None:
        self._charset = None if charset is None else check_charset(charset)
        self._paths, self._checkpoint = list(paths), checkpoint
        self.done = 0.0
        """The progress, from 0 to 1. Another thread may read it."""
        self.skipped = 0
        """The number of files that are not records."""
        self._share = 0.0, 0.0
        self._tell: Callable[[], float] = lambda: 0
        self._names = wthor.Names()
        self._wthor_files: list[tuple[str, bytes]] = []
        """WTHOR files that wait for their names, which may come later in the archive."""

    def __iter__(self) -> _Results:
        files: list[tuple[Path, bool, int]] = []
        for path in self._paths:
            yield from self._list(path, files)
        total, before = sum(size for *_, size in files), 0
        for path, is_named, size in files:
            self._share, before = (before / total, (before + size) / total), before + size
            yield from self._catching(str(path), self._file(path, is_named, size))
            if self._wthor_files:
                yield from self._wthor(path.parent)
            self._names = wthor.Names()
        self.done = 1

    def _list(self, path: Path, files: list[tuple[Path, bool, int]]) -> _Results:
        errors: list[OSError] = []
        try:
            if not path.is_dir():
                files.append((path, True, path.stat().st_size + 1))
                return
        except OSError as error:
            errors.append(error)
        except ValueError:
            errors.append(FileNotFoundError(0, "No such file or directory", str(path)))
        for folder, folders, names in () if errors else os.walk(path, onerror=errors.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for inner in (Path(folder, name) for name in sorted(names)):
                self._checkpoint()
                with suppress(OSError):
                    if inner.is_file():  # A pipe or a device would never end.
                        files.append((inner, False, inner.stat().st_size + 1))
        yield from (ScanResult(str(error.filename), 0, _unreadable(error)) for error in errors)

    def _file(self, path: Path, is_named: bool, size: int) -> _Results:
        with path.open("rb") as file:
            self._tell = (lambda: file.tell() / size) if file.seekable() else lambda: 1
            yield from self._stream(file, str(path), size - 1, is_named, 0)

    def _catching(self, name: str, games: _Results) -> _Results:
        try:
            yield from games
        except RecordError as error:
            yield ScanResult(name, 0, error)
        except (OSError, *_ARCHIVE_ERRORS) as error:
            yield ScanResult(name, 0, _unreadable(error))

    def _stream(self, file: Any, name: str, size: int, is_named: bool, depth: int) -> _Results:
        """Scans one file or archive. `size` is what its container claims, or 0."""
        self._checkpoint()
        if depth > MAX_NESTING:
            raise RecordError("its archives are nested too deeply")
        whole = io.BufferedReader(file)  # `file` is buffered too, so even a pipe fills the head.
        head = whole.peek()
        unpack = next((u for magic, u in _DECOMPRESSORS.items() if head.startswith(magic)), None)
        if unpack:
            with unpack(whole) as unpacked:
                yield from self._stream(unpacked, name, 0, is_named, depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            is_on_disk = not depth and file.seekable()
            archive = file if is_on_disk else io.BytesIO(self._read(whole, size))
            yield from self._zip(archive, name, depth + 1)
        elif head.startswith((b"7z\xbc\xaf", b"Rar!\x1a")):
            raise RecordError("7z and RAR archives cannot be read; unpack it first")
        elif head[257:262] == b"ustar":
            yield from self._tar(whole, name, depth + 1)
        elif size > MAX_FILE_BYTES and not (is_named or _is_named_like_a_record(name)):
            self.skipped += 1
        else:
            yield from self._games(self._read(whole, size), name, is_named)

    def _zip(self, file: IO[bytes], name: str, depth: int) -> _Results:
        try:
            archive = ZipFile(file)
        except _ZIP_ERRORS as error:
            raise _unreadable(error) from None
        with archive:
            for entry in archive.infolist():
                if not entry.filename.endswith("/"):
                    inner = f"{name}/{_member_name(entry)}"
                    yield from self._catching(inner, self._zip_member(archive, entry, inner, depth))

    def _zip_member(self, archive: ZipFile, entry: ZipInfo, name: str, depth: int) -> _Results:
        if entry.flag_bits & 1:
            raise RecordError("it needs a password")
        try:
            stream = archive.open(entry)
        except _ZIP_ERRORS as error:
            raise _unreadable(error) from None
        with stream:
            yield from self._stream(stream, name, entry.file_size, False, depth)

    def _tar(self, file: IO[bytes], name: str, depth: int) -> _Results:
        with tarfile.open(fileobj=file, mode="r|") as archive:
            for entry in archive:
                inner = f"{name}/{entry.name}"
                if entry.size > MAX_FILE_BYTES:
                    # To pass over it would mean unpacking it.
                    yield ScanResult(inner, 0, _too_large())
                    raise RecordError("the rest of the archive is not read")
                if entry.isfile() and (stream := archive.extractfile(entry)):
                    games = self._stream(stream, inner, entry.size, False, depth)
                    yield from self._catching(inner, games)

    def _read(self, file: IO[bytes], size: int) -> bytes:
        if size > MAX_FILE_BYTES:
            raise _too_large()
        data = io.BytesIO()
        while chunk := file.read(CHUNK):
            self._checkpoint()
            if data.write(chunk) and data.tell() > MAX_FILE_BYTES:
                raise _too_large()
        return data.getvalue()

    def _games(self, data: bytes, name: str, is_named: bool) -> _Results:
        if self._names.load(data):
            return
        if wthor.is_games(data):
            if sum(len(held) for _, held in self._wthor_files) + len(data) > MAX_FILE_BYTES:
                raise _too_large()
            self._wthor_files.append((name, data))
            return
        start, games = self.done, reading.read(data, self._charset)
        end = self._share[0] + (self._share[1] - self._share[0]) * self._tell()
        del data
        for number, (item, share) in enumerate(games, start=1):
            self._checkpoint()
            if not self._wthor_files:
                self.done = max(start + (end - start) * share, start)
            if not isinstance(item, reading.NoRecordError):
                yield ScanResult(name, number, item)
            elif is_named or _is_named_like_a_record(name):
                yield ScanResult(name, 0, item)
            else:
                self.skipped += 1

    def _wthor(self, folder: Path) -> _Results:
        waiting, self._wthor_files = self._wthor_files, []
        if not (self._names.players and self._names.tournaments):
            with suppress(OSError, RecordError):
                for path in sorted(folder.iterdir()):
                    if path.name.lower() in wthor.NAME_FILES and path.is_file():
                        with path.open("rb") as file:
                            self._names.load(self._read(file, path.stat().st_size))
        start, total, before = self.done, sum(len(data) for _, data in waiting), 0
        for name, data in waiting:
            for number, (item, at) in enumerate(wthor.read(data, self._names), start=1):
                self._checkpoint()
                self.done = start + (self._share[1] - start) * (before + at) / total
                yield ScanResult(name, number, item)
            before += len(data)


def games_in_text(text: str, name: str, checkpoint: Checkpoint) -> _Results:
    for number, (item, _) in enumerate(reading.read(text.encode(errors="replace")), start=1):
        checkpoint()
        yield ScanResult(name, number, item)


def _is_named_like_a_record(name: str) -> bool:
    """Whether a name has a record's suffix, and is not that of a Mac's `._` metadata file."""
    base = name.replace("\\", "/").rpartition("/")[2].lower()
    for packing in (".gz", ".xz", ".bz2"):
        base = base.removesuffix(packing)
    return base.endswith(RECORD_SUFFIXES) and not base.startswith("._")


def _member_name(entry: ZipInfo) -> str:
    """A member's name. Windows writes it in the local charset, which zipfile reads as cp437."""
    if entry.flag_bits & 0x800:
        return entry.filename
    return to_utf8(entry.filename.encode("cp437", "replace"))[0].decode(errors="replace")


def _too_large() -> RecordError:
    size = MAX_FILE_BYTES >> 20
    return RecordError("a record file may be at most {size} MB, unpacked", size=size)


def _unreadable(error: Exception) -> RecordError:
    if isinstance(error, OSError) and error.strerror:
        return RecordError("it cannot be read: {cause}", cause=error.strerror)
    return RecordError("the archive is damaged: {cause}", cause=str(error)[:200] or "it ends early")
