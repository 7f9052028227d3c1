"""Imports games into the library, a few at a time, so that other writers never wait long."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from plyground.errors import RecordError
from plyground.records.library.store import Library
from plyground.records.record import Record
from plyground.records.scanner import ScanResult

BATCH_GAMES = 500
BATCH_BYTES = 4 << 20
MAX_PROBLEMS = 1000


@dataclass
class ImportStats:
    """The counts and errors of an import. Another thread may read them while they grow."""

    added: int = 0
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

    def flush() -> None:
        for game_id, is_new in library.add(batch):
            stats.first_id = stats.first_id or game_id
            stats.added += is_new
            stats.duplicates += not is_new
        batch.clear()

    for found in games:
        if isinstance(found.item, RecordError):
            stats.failed += 1
            if len(stats.problems) < MAX_PROBLEMS:
                stats.problems.append(found)
            continue
        stats.first, stats.read = stats.first or found.item, stats.read + 1
        stats.guessed += found.item.is_charset_guessed
        batch.append(found.item)
        size += len(found.item.text)
        if len(batch) >= BATCH_GAMES or size >= BATCH_BYTES:
            flush()
            size = 0
    if batch:
        flush()
