"""Imports games into the library, a few at a time, so that other writers never wait long."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from plyground.errors import RecordError
from plyground.records.library.store import Added, Library
from plyground.records.library.twins import Twins
from plyground.records.record import Record
from plyground.records.scanner import ScanResult

BATCH_GAMES = 500
BATCH_BYTES = 4 << 20
MAX_PROBLEMS = 1000


@dataclass
class ImportStats:
    """The counts and errors of an import. Another thread may read them while they grow."""

    added: int = 0
    filled: int = 0
    """Games that were there already, and have now got the names that they lacked."""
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
    skipped: int = 0
    """The number of files that are not records. The caller copies it from the Scanner."""


def import_games(library: Library, games: Iterable[ScanResult], stats: ImportStats) -> None:
    """Adds games to the library. If it ends early, `stats` still counts what was stored."""
    batch: list[Record] = []
    size = 0
    twins: Twins | None = None

    def flush() -> None:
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
        batch.append(record)
        size += len(record.text)
        if len(batch) >= BATCH_GAMES or size >= BATCH_BYTES:
            flush()
            size = 0
    if batch:
        flush()
