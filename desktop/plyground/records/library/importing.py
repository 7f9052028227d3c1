"""Puts games into the library, a few at a time, so that other writers never wait long."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from plyground.records.errors import RecordError
from plyground.records.library.store import Library
from plyground.records.record import Record
from plyground.records.scanner import ScanResult

BATCH_GAMES = 500
BATCH_BYTES = 4 << 20
MOST_PROBLEMS = 1000


@dataclass
class ImportStats:
    """Another thread may read it while it grows."""

    added: int = 0
    duplicates: int = 0
    failed: int = 0
    problems: list[ScanResult] = field(default_factory=list)
    """The first of the failures."""
    first: Record | None = None
    """It is here even if the library could not take it."""
    first_id: int | None = None
    read: int = 0
    guessed: int = 0
    """Games whose charset, and so whose names, had to be guessed."""
    skipped: int = 0
    """Files that are no records. Whoever walks the files counts them."""

    def fail(self, found: ScanResult) -> None:
        self.failed += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(found)


def import_games(library: Library, games: Iterable[ScanResult], stats: ImportStats) -> None:
    """Whatever ends it early, `stats` counts exactly what is in the library."""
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
            stats.fail(found)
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
