"""The library: the games that were played, watched, imported or made by self-play."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from plyground.errors import LibraryError
from plyground.records.game_info import rank_level
from plyground.records.library.batches import Batches
from plyground.records.library.database import BUSY_TIMEOUT, Database
from plyground.records.library.filters import MY_SIDE, Filter, fold
from plyground.records.record import DRAW, GameInfo, Record
from plyground.spec import HUMAN

FILE_NAME = "library.sqlite"
KEEP_DELETED = 30 * 24 * 3600
"""Seconds for which a deleted game stays in the file."""
PURGE_BATCH = 2000
"""Games removed for good in one transaction, which must not keep a window waiting."""

_Row: TypeAlias = tuple[Any, ...]
_WINNERS = {"B": 1, "W": 2, DRAW[0]: 0}
_GAMES = "kind, touched, winner, first_level, second_level, date, names, first, second, fingerprint"
_CONTENTS = "game, first_rank, second_rank, result, event, moves, undone, board, text"
_IS_IMPORTED = "coalesce(deleted, touched, batch, tournament, study) IS NULL"
_ENTRY = (
    "SELECT id, game, first, second, first_rank, second_rank, result, date, event, moves, board,"
    " touched IS NOT NULL, coalesce(touched, tournament, nullif(study, 0)) IS NOT NULL,"
    " id IN (SELECT id FROM reviews)"
    " FROM games JOIN contents USING (id)"
)


class Added(IntEnum):
    """What became of a game that was given to the library."""

    DUPLICATE = 0
    NEW = 1
    FILLED = 2
    """It took the place of a poorer copy."""


class Entry(NamedTuple):
    """The summary of a game that a list shows."""

    id: int
    game: str
    info: GameInfo
    moves: int
    board: bytes
    is_own: bool
    """Whether it was played at the table."""
    has_specs: bool = False
    """Whether its players are specs, as they are at the table and in a tournament."""
    is_reviewed: bool = False


class SaveSlot(NamedTuple):
    """The row in which a game in progress is saved, and a hash of what was last saved there."""

    id: int
    fingerprint: int


class StoredGame(NamedTuple):
    """A game as the library holds it."""

    slot: SaveSlot
    text: bytes
    undone: int
    table_state: str = ""


class HeadToHead(NamedTuple):
    """The user's results against one opponent in one game."""

    kind: str
    opponent: str
    wins: int
    draws: int
    losses: int


class Library:
    """One thread's access to the stored games. Every method may raise LibraryError."""

    def __init__(self, folder: Path, timeout: float = BUSY_TIMEOUT) -> None:
        self.database = Database(folder / FILE_NAME, timeout)
        self.batches = Batches(self.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.database.close()

    def add(self, records: Iterable[Record]) -> list[tuple[int, Added]]:
        """Adds the games that are not there yet. Returns each one's id and what became of it."""
        rows = [(*rows_of(record), record.replaces) for record in records]
        with self.database.writing() as connection:
            return [_add(connection, *each) for each in rows]

    def imported_boards(self, dates: set[str], last_id: int) -> set[bytes]:
        """The last positions of the games with these dates that were imported up to `last_id`."""
        query = f"""
            SELECT board FROM games JOIN contents USING (id)
            WHERE id <= ? AND date IN ({_placeholders((*dates,))}) AND {_IS_IMPORTED}
        """
        return {board for (board,) in self.database.query(query, last_id, *dates)}

    def last_id(self) -> int:
        return int(self.database.query("SELECT coalesce(max(id), 0) FROM games")[0][0])

    def is_imported(self, text: bytes) -> bool:
        query = f"SELECT 1 FROM games WHERE fingerprint = ? AND {_IS_IMPORTED}"
        return bool(self.database.query(query, _fingerprint(text)))

    def add_to_batch(self, batch: int, first: int, records: Iterable[Record]) -> None:
        """Adds games to a batch, numbered from `first`. A number already there is skipped."""
        rows = [rows_of(record) for record in records]
        known = "SELECT 1 FROM games WHERE batch = ? AND number = ?"
        with self.database.writing() as connection:
            if not connection.execute("SELECT 1 FROM batches WHERE id = ?", (batch,)).fetchone():
                raise LibraryError("the batch has been deleted")
            for number, (row, contents) in enumerate(rows, first):
                if not connection.execute(known, (batch, number)).fetchone():
                    insert_game(connection, row, contents, batch=batch, number=number)

    def save(
        self,
        record: Record,
        slot: SaveSlot | None,
        undone: int = 0,
        profile: int = 1,
        table_state: str = "",
    ) -> SaveSlot:
        """Saves a game played here. A slot that another window or person has used is left."""
        row, contents = rows_of(record, time.time(), undone)
        own = "SELECT 1 FROM games WHERE (id, fingerprint, profile) = (?, ?, ?) AND deleted IS NULL"
        with self.database.writing() as connection:
            if slot is None or not connection.execute(own, (*slot, profile)).fetchone():
                game_id = insert_game(connection, row, contents, profile=profile)
            else:
                _update_game(connection, game_id := slot.id, row, contents)
            update = "UPDATE contents SET table_state = ? WHERE id = ?"
            connection.execute(update, (table_state, game_id))
        return SaveSlot(game_id, row[-1])

    def save_edit(self, record: Record, slot: SaveSlot | None, has_specs: bool) -> SaveSlot:
        """Saves an edited game in its slot, or else as a new study.

        A game that is still being played, or that counts in a tournament or a batch, stays as it
        is. So does one that another window has changed. A finished game that was played here takes
        comments and variations, but no other moves or result.
        """
        editable = """SELECT touched FROM games JOIN contents USING (id)
            WHERE id = ? AND fingerprint = ? AND coalesce(deleted, batch, tournament) IS NULL
            AND (touched IS NULL OR result != '' AND (game, result, moves, board) = (?, ?, ?, ?))"""
        played = record.game, record.info.result, len(record.moves), record.board
        remember = "UPDATE games SET original = coalesce(original, fingerprint) WHERE id = ?"
        with self.database.writing() as connection:
            found = slot and connection.execute(editable, (*slot, *played)).fetchone()
            row, contents = rows_of(record, found[0] if found else None)
            if not (slot and found):
                return SaveSlot(insert_game(connection, row, contents, study=has_specs), row[-1])
            connection.execute(remember, (slot.id,))
            _update_game(connection, slot.id, row, contents)
        return SaveSlot(slot.id, row[-1])

    def load(self, game_id: int) -> StoredGame | None:
        query = (
            "SELECT id, fingerprint, text, undone, table_state FROM games JOIN contents USING (id)"
        )
        rows = self.database.query(f"{query} WHERE id = ? AND deleted IS NULL", game_id)
        return StoredGame(SaveSlot(*rows[0][:2]), *rows[0][2:]) if rows else None

    def unfinished(self, profile: int = 1) -> StoredGame | None:
        """The game that a person last played here or else the last of all, if it has not ended."""
        query = "SELECT id, winner FROM games WHERE touched IS NOT NULL AND profile = ?"
        for test in (f"AND '{HUMAN}' IN (first, second)", ""):
            rows = self.database.query(f"{query} {test} ORDER BY touched DESC LIMIT 1", profile)
            if rows and rows[0][1] is None and (stored := self.load(rows[0][0])):
                return stored
        return None

    def find(self, wanted: Filter, limit: int = -1, offset: int = 0) -> Iterator[Entry]:
        """Yields the games that pass a filter, the newest first."""
        test, values = wanted.sql()
        ids = f"SELECT id FROM games WHERE {test} ORDER BY id DESC LIMIT ? OFFSET ?"
        query = f"{_ENTRY} WHERE id IN ({ids}) ORDER BY id DESC"
        with self.database.reading() as connection:
            for row in connection.execute(query, (*values, limit, offset)):
                is_own, has_specs, is_reviewed = map(bool, row[11:])
                info = GameInfo(*row[2:9])
                yield Entry(row[0], row[1], info, row[9], row[10], is_own, has_specs, is_reviewed)

    def count(self, wanted: Filter, before: int | None = None) -> int:
        """The number of games that pass a filter, and were added before the game `before`."""
        test, values = wanted.sql()
        query = f"SELECT count(*) FROM games WHERE id < ? AND {test}"
        return int(self.database.query(query, before or 1 << 62, *values)[0][0])

    def first_page(self, wanted: Filter, size: int) -> tuple[list[Entry], int]:
        """The first games and the number of all, in a single pass over the library."""
        entries = list(self.find(wanted, size))
        rest = self.count(wanted, entries[-1].id) if len(entries) == size else 0
        return entries, len(entries) + rest

    def ids(self, wanted: Filter, limit: int) -> list[int]:
        """The ids of the newest games that pass a filter."""
        test, values = wanted.sql()
        query = f"SELECT id FROM games WHERE {test} ORDER BY id DESC LIMIT ?"
        return [game_id for (game_id,) in self.database.query(query, *values, limit)]

    def kinds(self, wanted: Filter) -> set[str]:
        test, values = wanted.sql()
        rows = self.database.query(f"SELECT DISTINCT kind FROM games WHERE {test}", *values)
        return {kind for (kind,) in rows}

    def texts(self, wanted: Filter) -> Iterator[tuple[str, bytes]]:
        """Each game's kind and `Record.text`, in the order in which they were added."""
        test, values = wanted.sql()
        query = f"SELECT kind, text FROM games JOIN contents USING (id) WHERE {test} ORDER BY id"
        with self.database.reading() as connection:
            # Not `yield from`, which closes the cursor when a reader gives up, and so fails if the
            # library has been closed first.
            for kind, text in connection.execute(query, values):  # noqa: UP028
                yield kind, text

    def head_to_head(self, profile: int = 1) -> list[HeadToHead]:
        """A person's finished games against each machine, the most recent first."""
        query = f"""
            SELECT kind, opponent, sum(winner = side), sum(winner = 0), sum(winner = 3 - side)
            FROM (
                SELECT kind, winner, touched, {MY_SIDE} AS side,
                    CASE first WHEN '{HUMAN}' THEN second ELSE first END AS opponent
                FROM games WHERE touched IS NOT NULL AND deleted IS NULL AND winner IS NOT NULL
                    AND profile = ?
            ) WHERE side IS NOT NULL GROUP BY kind, opponent ORDER BY max(touched) DESC
        """
        return [HeadToHead(*row) for row in self.database.query(query, profile)]

    def delete(self, wanted: Filter | int) -> tuple[float, int]:
        """Marks games as deleted. Returns the deletion's id for `restore`, and their number."""
        test, values = wanted.sql() if isinstance(wanted, Filter) else ("id = ?", [wanted])
        self._purge()
        with self.database.writing() as connection:
            last = "SELECT max(deleted) FROM games WHERE deleted IS NOT NULL"
            deletion = max(time.time(), (connection.execute(last).fetchone()[0] or 0) + 0.001)
            update = f"UPDATE games SET deleted = ? WHERE deleted IS NULL AND {test}"
            return deletion, connection.execute(update, (deletion, *values)).rowcount

    def restore(self, deletion: float) -> None:
        """Undoes a deletion, except for games that have been imported again since."""
        statement = """UPDATE games SET deleted = NULL WHERE deleted = ? AND NOT EXISTS (
            SELECT 1 FROM games AS twin WHERE twin.fingerprint = games.fingerprint
            AND twin.deleted IS NULL AND twin.batch IS NULL AND games.touched IS NULL
        )"""
        self.database.execute(statement, deletion)

    def _purge(self) -> None:
        old = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE deleted < ? LIMIT ?)"
        removed = PURGE_BATCH
        while removed == PURGE_BATCH:
            removed = self.database.execute(old, time.time() - KEEP_DELETED, removed).rowcount
            time.sleep(0.02 * (removed == PURGE_BATCH))  # Lets another writer in.


def rows_of(record: Record, touched: float | None = None, undone: int = 0) -> tuple[_Row, _Row]:
    """A record's values for the columns _GAMES and _CONTENTS."""
    info = record.info
    winner = _WINNERS.get(info.result[:1])
    levels = rank_level(info.first_rank), rank_level(info.second_rank)
    names = f"{fold(info.first)} {fold(info.second)} {fold(info.event)}", info.first, info.second
    about = record.game, info.first_rank, info.second_rank, info.result, info.event
    return (
        (record.kind, touched, winner, *levels, info.date, *names, _fingerprint(record.text)),
        (*about, len(record.moves), undone, record.board, record.text),
    )


def _fingerprint(text: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)


def _add(
    connection: sqlite3.Connection, row: _Row, contents: _Row, replaces: tuple[bytes, ...]
) -> tuple[int, Added]:
    known = "SELECT id FROM games WHERE fingerprint = ? AND deleted IS NULL AND batch IS NULL"
    found = connection.execute(known, row[-1:]).fetchone()
    for text in replaces:
        imported = f"{known} AND {_IS_IMPORTED} AND fingerprint != ?"
        if poorer := connection.execute(imported, (_fingerprint(text), row[-1])).fetchone():
            if found:
                connection.execute("DELETE FROM games WHERE id = ?", poorer)
            else:
                _update_game(connection, poorer[0], row, contents)
            return (found or poorer)[0], Added.FILLED
    if found:
        return found[0], Added.DUPLICATE
    since_edited = f"SELECT id FROM games WHERE original = ? AND {_IS_IMPORTED}"
    if found := connection.execute(since_edited, row[-1:]).fetchone():
        return found[0], Added.DUPLICATE
    return insert_game(connection, row, contents), Added.NEW


def _update_game(connection: sqlite3.Connection, game_id: int, row: _Row, contents: _Row) -> None:
    for table, columns, values in (("games", _GAMES, row), ("contents", _CONTENTS, contents)):
        update = f"UPDATE {table} SET ({columns}) = ({_placeholders(values)}) WHERE id = ?"
        connection.execute(update, (*values, game_id))


def _placeholders(values: _Row) -> str:
    return "?, " * (len(values) - 1) + "?"


def insert_game(connection: sqlite3.Connection, row: _Row, contents: _Row, **columns: int) -> int:
    """Inserts the rows of a game, with any further columns of `games`, and returns its id."""
    names, row = ", ".join([_GAMES, *columns]), (*row, *columns.values())
    insert = f"INSERT INTO games ({names}) VALUES ({_placeholders(row)})"
    game_id = connection.execute(insert, row).lastrowid or 0
    insert = f"INSERT INTO contents (id, {_CONTENTS}) VALUES (?, {_placeholders(contents)})"
    connection.execute(insert, (game_id, *contents))
    return game_id
