"""Imports games into the library, a few at a time, so that other writers never wait long."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from plyground.errors import RecordError
from plyground.records.library.store import Added, Library
from plyground.records.library.twins import Twins
from plyground.records.reading import other_readings
from plyground.records.record import Record
from plyground.records.scanner import NoteSummary, ScanResult

BATCH_GAMES = 500
BATCH_BYTES = 4 << 20
MAX_PROBLEMS = 1000


@dataclass
class ImportStats:
    """The counts and errors of an import. Another thread may read them while they grow."""

    added: int = 0
    filled: int = 0
    """Games that were there already, and have now got the names that they lacked or had wrong."""
    duplicates: int = 0
    failed: int = 0
    problems: list[ScanResult] = field(default_factory=list)
    """The first of the failures."""
    first: Record | None = None
    """The first game read, even if the library could not store it."""
    first_id: int | None = None
    read: int = 0
    guessed: int = 0
    """Games whose charset, and so whose names, had to be guessed."""
    has_charset: bool = False
    """Whether any game is not in UTF-8, so that naming a charset could change it."""
    notes: NoteSummary = field(default_factory=NoteSummary)
    skipped: int = 0
    """The number of files that are not records. The caller copies it from the Scanner."""


def import_games(
    library: Library, games: Iterable[ScanResult], stats: ImportStats, corrects: bool = False
) -> None:
    """Adds games to the library. If it ends early, `stats` still counts what was stored.

    A game that is there already in another charset is replaced if `corrects`, and else left.
    """
    batch: list[Record] = []
    size, last_id = 0, None
    twins: Twins | None = None

    def flush() -> None:
        nonlocal last_id
        last_id = library.last_id() if last_id is None else last_id
        if dates := {record.info.date for record in batch if record.source}:
            # Reading a game in every charset is slow, so its last position is looked for first.
            boards = library.imported_boards(dates, last_id)
            batch[:] = [_matched(library, r, corrects) if r.board in boards else r for r in batch]
        for game_id, added in library.add(batch):
            stats.first_id = stats.first_id or game_id
            stats.added += added is Added.NEW
            stats.filled += added is Added.FILLED
            stats.duplicates += added is Added.DUPLICATE
        batch.clear()

    for found in games:
        if found.number == 1:
            twins = None
        if isinstance(found.item, RecordError):
            stats.failed += 1
            if len(stats.problems) < MAX_PROBLEMS:
                stats.problems.append(found)
            continue
        record = found.item
        if record.wthor_numbers:
            if twins is None and batch:
                flush()
            twins = twins or Twins(library, record.info.date)
            record = twins.merge(record)
        stats.first, stats.read = stats.first or record, stats.read + 1
        stats.guessed += record.is_charset_guessed
        stats.has_charset |= record.source is not None
        stats.notes.add(found, record.notes)
        batch.append(record)
        size += len(record.text)
        if len(batch) >= BATCH_GAMES or size >= BATCH_BYTES:
            flush()
            size = 0
    if batch:
        flush()


def _matched(library: Library, record: Record, corrects: bool) -> Record:
    """The record, made to replace or else to duplicate a stored reading in another charset."""
    if not record.source or (not corrects and library.is_imported(record.text)):
        return record
    if not (stored := tuple(filter(library.is_imported, other_readings(record)))):
        return record
    return record._replace(replaces=stored) if corrects else record._replace(text=stored[0])
