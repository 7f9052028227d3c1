"""Makes records, from a file in any format or from a position."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from plyground.errors import Note, RecordError
from plyground.games import Position
from plyground.records.charsets import COMMON, Part, to_utf8
from plyground.records.formats import plyg
from plyground.records.formats.registry import FORMATS, Format
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.record import GameInfo, Record

HEAD = 1 << 18
"""The number of bytes within which a file's first game must begin."""
MAC_HEADER = 128
"""The length of the binary header that an old Mac may have put before a text."""


class NoRecordError(RecordError):
    """A file that is not a record. In a folder or an archive it is skipped."""


def read(data: bytes, charset: str | None = None) -> Iterator[tuple[Record | RecordError, float]]:
    """Yields each game of a file or its error, and the share of the file that has been read.

    `charset` is a result of `check_charset`.
    """
    text, parts = to_utf8(data[:HEAD], charset)
    file_format, is_empty = _detect(text), True
    if file_format and file_format.read:
        if len(data) > HEAD:
            text, parts = to_utf8(data, charset)
        del data
        offsets, last, index = list(parts), None, 0
        for item, end in file_format.read(text):
            is_empty, part = False, parts[offsets[bisect_left(offsets, end) - 1]]
            last, index = part, index + 1 if part is last else 0
            if part and isinstance(item, Record) and not item.text.isascii():
                item = _with_charset_note(item, part)
                if part.charset != "utf-8":
                    item = item._replace(source=(part.data, index))
            yield item, end / len(text)
    if is_empty:
        yield _no_record(text), 1


def read_one(text: bytes) -> Record:
    """The first game of a file."""
    item, _done = next(read(text))
    if isinstance(item, RecordError):
        raise item
    return item


def other_readings(record: Record) -> set[bytes]:
    """The other texts that a game has if its file is read by another charset."""
    if record.source is None:
        return set()
    data, index = record.source
    others = (games[index] for games in _readings(data) if index < len(games))
    same = (game for game in others if isinstance(game, Record) and game.moves == record.moves)
    return {game.text for game in same} - {record.text}


@lru_cache(maxsize=1)
def _readings(data: bytes) -> list[list[Record | RecordError]]:
    return [[item for item, _done in read(data, charset)] for charset in (None, "utf-8", *COMMON)]


def _with_charset_note(record: Record, part: Part) -> Record:
    if part.is_guessed:
        note = Note("its charset is guessed as {name}, so names may be wrong", name=part.charset)
        return record.with_note(note)._replace(is_charset_guessed=True)
    if "\ufffd".encode() in record.text:
        return record.with_note(Note("some of its letters are not {name}", name=part.charset))
    return record


def record_of(position: Position, info: GameInfo) -> Record:
    """The record of the game that led to `position`."""
    if dialect := DIALECTS.get(position.game.name):
        return dialect.write(position, info)
    return plyg.write(position, info)


def _detect(head: bytes) -> Format | None:
    """The format of a file that begins with `head`."""
    starts = [(at.start(), f) for f in FORMATS if f.start and (at := f.start.search(head))]
    offset, first = min(starts, key=lambda start: start[0], default=(0, None))
    # Somewhere in any photograph are a few bytes that look like the start of a game.
    if first and b"\0" not in head[MAC_HEADER:offset]:
        return first
    return next((f for f in FORMATS if f.detect and b"\0" not in head and f.detect(head)), None)


def _no_record(head: bytes) -> NoRecordError:
    if not head.strip():
        return NoRecordError("it is empty")
    names = ", ".join(each.name for each in FORMATS if each.name)
    return NoRecordError("it holds no game in {formats} or as a list of moves", formats=names)
