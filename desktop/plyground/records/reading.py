"""Finds a file's format from its content, and gives each game the form in which it is kept."""

from collections.abc import Iterator

from plyground.games import Position
from plyground.games.scoring import Count
from plyground.records.charsets import to_utf8
from plyground.records.errors import RecordError
from plyground.records.formats import gib, ngf, plyg, transcript
from plyground.records.formats.sgf import collection
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.record import GameInfo, Record

HEAD = 1 << 18
"""The bytes in which a record must begin."""
MAC_HEADER = 128
"""An old Mac may have put this many binary bytes before it."""


class NoRecordError(RecordError):
    """A file of some other kind, which is no fault in a folder or an archive."""


def read(data: bytes) -> Iterator[tuple[Record | RecordError, float]]:
    """Each game of a text, or what is wrong with it, and the share of the text done by then."""
    head = to_utf8(data[:HEAD])
    readers = {
        collection.START: collection.read,
        gib.START: gib.read,
        ngf.START: ngf.read,
        plyg.START: _read_plain,
    }
    starts = {found.start(): start for start in readers if (found := start.search(head))}
    # Somewhere in any photograph are a few bytes that look like the start of a game.
    if starts and b"\0" not in head[MAC_HEADER : min(starts)]:
        reader = readers[starts[min(starts)]]
    elif b"\0" not in head and transcript.is_transcript(head):
        reader = transcript.read
    else:
        yield _no_record(head), 1
        return
    text = head if len(data) <= HEAD else to_utf8(data)
    del data
    is_empty = True
    for item, at in reader(text):
        is_empty = False
        yield item, at / len(text)
    if is_empty:
        yield _no_record(head), 1


def read_one(text: bytes) -> Record:
    """The first game."""
    item, _done = next(read(text))
    if isinstance(item, RecordError):
        raise item
    return item


def record_of(position: Position, info: GameInfo, count: Count | None = None) -> Record:
    """The game that has led to `position`."""
    if dialect := DIALECTS.get(position.game.name):
        return dialect.write(position, info, count)
    return plyg.write(position, info)


def _read_plain(text: bytes) -> Iterator[tuple[Record | RecordError, int]]:
    for start, end in plyg.spans(text):
        try:
            position, info, others = plyg.parse(text[start:end])
            if position.game.name in DIALECTS:
                yield record_of(position, info), end
            else:
                yield plyg.write(position, info, others), end
        except RecordError as error:
            yield error, end


def _no_record(head: bytes) -> NoRecordError:
    if not head.strip():
        return NoRecordError("it is empty")
    return NoRecordError("it holds no game in SGF, GIB, NGF, GGF, WTHOR or as a list of moves")
