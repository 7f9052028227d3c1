"""The games that the user has played, watched and imported, and those of self-play."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from plyground.records.errors import LibraryError
from plyground.records.game_info import rank_level
from plyground.records.library.database import BUSY_TIMEOUT, Database
from plyground.records.library.filters import MY_SIDE, Filter, fold
from plyground.records.record import DRAW, GameInfo, Record
from plyground.spec import HUMAN

FILE_NAME = "library.sqlite"
KEEP_DELETED = 30 * 24 * 3600
"""Seconds for which a deleted game stays in the file."""
PURGE_BATCH = 2000
"""Games removed for good in one transaction, which must not keep a window waiting."""

_WINNERS = {"B": 1, "W": 2, DRAW[0]: 0}
_GAMES = "kind, touched, winner, first_level, second_level, date, names, first, second, fingerprint"
_CONTENTS = "game, first_rank, second_rank, result, event, moves, undone, board, text"
_ENTRY = (
    "SELECT id, game, first, second, first_rank, second_rank, result, date, event, moves, board,"
    " touched IS NOT NULL FROM games JOIN contents USING (id)"
)


class Entry(NamedTuple):
    """What a list shows of a game."""

    id: int
    game: str
    info: GameInfo
    moves: int
    board: bytes
    is_own: bool
    """It was played here, and its players are specs."""


class SaveSlot(NamedTuple):
    """Where a game in progress is saved, and what was last saved there."""

    id: int
    fingerprint: int


class StoredGame(NamedTuple):
    slot: SaveSlot
    text: bytes
    undone: int


class HeadToHead(NamedTuple):
    kind: str
    opponent: str
    wins: int
    draws: int
    losses: int


class Library:
    """Every method may raise LibraryError. It belongs to one thread."""

    def __init__(self, folder: Path, timeout: float = BUSY_TIMEOUT) -> None:
        self.database = Database(folder / FILE_NAME, timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.database.close()

    def add(self, records: Iterable[Record]) -> list[tuple[int, bool]]:
        """For each, its id and whether it is new."""
        rows = [(_row(record, None), _contents(record, 0)) for record in records]
        known = "SELECT id FROM games WHERE fingerprint = ? AND deleted IS NULL AND batch IS NULL"
        with self.database.writing() as connection:
            return [
                (found[0], False)
                if (found := connection.execute(known, row[-1:]).fetchone())
                else (_insert(connection, row, contents), True)
                for row, contents in rows
            ]

    def add_to_batch(self, batch: int, first: int, records: Iterable[Record]) -> None:
        """They are numbered from `first`. A number that is there already is not added again."""
        rows = [(_row(record, None), _contents(record, 0)) for record in records]
        known = "SELECT 1 FROM games WHERE batch = ? AND number = ?"
        with self.database.writing() as connection:
            if not connection.execute("SELECT 1 FROM batches WHERE id = ?", (batch,)).fetchone():
                raise LibraryError("the batch has been deleted")
            for number, (row, contents) in enumerate(rows, first):
                if not connection.execute(known, (batch, number)).fetchone():
                    _insert(connection, row, contents, batch, number)

    def save(self, record: Record, slot: SaveSlot | None, undone: int = 0) -> SaveSlot:
        """Saves a game played here. If another window has used the slot, it gets a new one."""
        row, contents = _row(record, time.time()), _contents(record, undone)
        update = (
            f"UPDATE games SET ({_GAMES}) = ({_marks(row)})"
            " WHERE id = ? AND fingerprint = ? AND deleted IS NULL"
        )
        with self.database.writing() as connection:
            if slot is None or not connection.execute(update, (*row, *slot)).rowcount:
                return SaveSlot(_insert(connection, row, contents), row[-1])
            update = f"UPDATE contents SET ({_CONTENTS}) = ({_marks(contents)}) WHERE id = ?"
            connection.execute(update, (*contents, slot.id))
        return SaveSlot(slot.id, row[-1])

    def load(self, game_id: int) -> StoredGame | None:
        query = "SELECT id, fingerprint, text, undone FROM games JOIN contents USING (id)"
        with self.database.reading() as connection:
            row = connection.execute(
                f"{query} WHERE id = ? AND deleted IS NULL", (game_id,)
            ).fetchone()
        return row and StoredGame(SaveSlot(*row[:2]), *row[2:])

    def unfinished(self) -> StoredGame | None:
        """The game that was last played here, if it has not ended."""
        with self.database.reading() as connection:
            row = connection.execute(
                "SELECT id, winner FROM games WHERE touched IS NOT NULL"
                " ORDER BY touched DESC LIMIT 1"
            ).fetchone()
        return self.load(row[0]) if row and row[1] is None else None

    def find(self, wanted: Filter, limit: int = -1, offset: int = 0) -> Iterator[Entry]:
        """The last added come first."""
        test, values = wanted.sql()
        ids = f"SELECT id FROM games WHERE {test} ORDER BY id DESC LIMIT ? OFFSET ?"
        query = f"{_ENTRY} WHERE id IN ({ids}) ORDER BY id DESC"
        with self.database.reading() as connection:
            for row in connection.execute(query, (*values, limit, offset)):
                yield Entry(row[0], row[1], GameInfo(*row[2:9]), row[9], row[10], bool(row[11]))

    def count(self, wanted: Filter, before: int | None = None) -> int:
        """With `before`, only the games that were added before that one."""
        test, values = wanted.sql()
        query = f"SELECT count(*) FROM games WHERE id < ? AND {test}"
        with self.database.reading() as connection:
            return int(connection.execute(query, (before or 1 << 62, *values)).fetchone()[0])

    def first_page(self, wanted: Filter, size: int) -> tuple[list[Entry], int]:
        """The first games and the number of all, in a single pass over the library."""
        entries = list(self.find(wanted, size))
        rest = self.count(wanted, entries[-1].id) if len(entries) == size else 0
        return entries, len(entries) + rest

    def kinds(self, wanted: Filter) -> set[str]:
        test, values = wanted.sql()
        with self.database.reading() as connection:
            rows = connection.execute(f"SELECT DISTINCT kind FROM games WHERE {test}", values)
            return {kind for (kind,) in rows}

    def texts(self, wanted: Filter) -> Iterator[tuple[str, bytes]]:
        """Each game's kind and `Record.text`, in the order in which they were added."""
        test, values = wanted.sql()
        query = f"SELECT kind, text FROM games JOIN contents USING (id) WHERE {test} ORDER BY id"
        with self.database.reading() as connection:
            yield from connection.execute(query, values)

    def head_to_head(self) -> list[HeadToHead]:
        """The user's finished games against each machine, the most recent first."""
        query = f"""
            SELECT kind, opponent, sum(winner = side), sum(winner = 0), sum(winner = 3 - side)
            FROM (
                SELECT kind, winner, touched, {MY_SIDE} AS side,
                    CASE first WHEN '{HUMAN}' THEN second ELSE first END AS opponent
                FROM games WHERE touched IS NOT NULL AND deleted IS NULL AND winner IS NOT NULL
            ) WHERE side IS NOT NULL GROUP BY kind, opponent ORDER BY max(touched) DESC
        """
        with self.database.reading() as connection:
            return [HeadToHead(*row) for row in connection.execute(query)]

    def delete(self, wanted: Filter | int) -> tuple[float, int]:
        """Returns a receipt for `restore`, and the number of games."""
        test, values = wanted.sql() if isinstance(wanted, Filter) else ("id = ?", [wanted])
        self._purge()
        with self.database.writing() as connection:
            last = "SELECT max(deleted) FROM games WHERE deleted IS NOT NULL"
            receipt = max(time.time(), (connection.execute(last).fetchone()[0] or 0) + 0.001)
            update = f"UPDATE games SET deleted = ? WHERE deleted IS NULL AND {test}"
            return receipt, connection.execute(update, (receipt, *values)).rowcount

    def restore(self, receipt: float) -> None:
        """A game that has been imported again meanwhile is not doubled."""
        with self.database.writing() as connection:
            connection.execute(
                """UPDATE games SET deleted = NULL WHERE deleted = ? AND NOT EXISTS (
                    SELECT 1 FROM games AS twin WHERE twin.fingerprint = games.fingerprint
                    AND twin.deleted IS NULL AND twin.batch IS NULL AND games.touched IS NULL
                )""",
                (receipt,),
            )

    def _purge(self) -> None:
        old = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE deleted < ? LIMIT ?)"
        removed = PURGE_BATCH
        while removed == PURGE_BATCH:
            with self.database.writing() as connection:
                removed = connection.execute(old, (time.time() - KEEP_DELETED, removed)).rowcount
            time.sleep(0.02 * (removed == PURGE_BATCH))  # Lets another writer in.


def insert_game(connection: sqlite3.Connection, record: Record) -> int:
    return _insert(connection, _row(record, None), _contents(record, 0))


def _row(record: Record, touched: float | None) -> tuple[Any, ...]:
    """In the order of _GAMES."""
    facts = record.info
    digest = hashlib.blake2b(record.text, digest_size=8).digest()
    return (
        record.kind,
        touched,
        _WINNERS.get(facts.result[:1]),
        rank_level(facts.first_rank),
        rank_level(facts.second_rank),
        facts.date,
        f"{fold(facts.first)} {fold(facts.second)} {fold(facts.event)}",
        facts.first,
        facts.second,
        int.from_bytes(digest, signed=True),
    )


def _contents(record: Record, undone: int) -> tuple[Any, ...]:
    """In the order of _CONTENTS."""
    info = record.info
    about = record.game, info.first_rank, info.second_rank, info.result, info.event
    return *about, len(record.moves), undone, record.board, record.text


def _marks(values: tuple[Any, ...]) -> str:
    return "?, " * (len(values) - 1) + "?"


def _insert(
    connection: sqlite3.Connection,
    row: tuple[Any, ...],
    contents: tuple[Any, ...],
    batch: int | None = None,
    number: int | None = None,
) -> int:
    insert = f"INSERT INTO games ({_GAMES}, batch, number) VALUES ({_marks(row)}, ?, ?)"
    game_id = connection.execute(insert, (*row, batch, number)).lastrowid
    assert game_id is not None
    insert = f"INSERT INTO contents (id, {_CONTENTS}) VALUES (?, {_marks(contents)})"
    connection.execute(insert, (game_id, *contents))
    return game_id
