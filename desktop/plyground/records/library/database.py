"""The library's SQLite file: its schema, its migrations and its error messages."""

import os
import sqlite3
import time
import urllib.parse
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from plyground.errors import LibraryError

APPLICATION_ID = int.from_bytes(b"PlyG")
MIGRATIONS = (
    (
        # Filters scan this table, so it holds nothing long.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            deleted REAL,  -- when; the games of one deletion share it
            kind TEXT NOT NULL,
            touched REAL,  -- when it was last played here; null if it was imported
            winner INTEGER,  -- 1 or 2 for a side, 0 for a draw
            first_level INTEGER,
            second_level INTEGER,
            date TEXT NOT NULL,
            names TEXT NOT NULL,  -- the players and the event, folded for searching
            first TEXT NOT NULL,
            second TEXT NOT NULL,
            fingerprint INTEGER NOT NULL  -- of the text
        )""",
        """CREATE TABLE contents (
            id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            game TEXT NOT NULL,
            first_rank TEXT NOT NULL,
            second_rank TEXT NOT NULL,
            result TEXT NOT NULL,
            event TEXT NOT NULL,
            moves INTEGER NOT NULL,
            undone INTEGER NOT NULL,  -- how far behind its last move a game in progress stands
            board BLOB NOT NULL,
            text BLOB NOT NULL
        )""",
        "CREATE INDEX by_fingerprint ON games (fingerprint)",
        "CREATE INDEX by_touch ON games (touched) WHERE touched IS NOT NULL",
        "CREATE INDEX by_deletion ON games (deleted) WHERE deleted IS NOT NULL",
    ),
    (
        """CREATE TABLE batches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            player TEXT NOT NULL,
            seed TEXT NOT NULL,  -- a whole number of any size
            wanted INTEGER NOT NULL
        )""",
        "ALTER TABLE games ADD COLUMN batch INTEGER REFERENCES batches ON DELETE CASCADE",
        "ALTER TABLE games ADD COLUMN number INTEGER",  # in its batch, from 0
        "CREATE UNIQUE INDEX by_batch ON games (batch, number) WHERE batch IS NOT NULL",
    ),
    (
        """CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            players TEXT NOT NULL,  -- a list of specs, in JSON
            games INTEGER NOT NULL,  -- for each pair
            seed TEXT NOT NULL
        )""",
        """CREATE TABLE bouts (
            tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
            number INTEGER NOT NULL,
            winner TEXT,  -- first or second; null for a draw
            fault TEXT NOT NULL,  -- why the loser forfeited, or empty
            PRIMARY KEY (tournament, number)
        ) WITHOUT ROWID""",
        "ALTER TABLE games ADD COLUMN tournament INTEGER REFERENCES tournaments",
    ),
    (
        # Null, unless it was begun on the study board. Then 1 if its players are specs, or else 0.
        "ALTER TABLE games ADD COLUMN study INTEGER",
        "ALTER TABLE games ADD COLUMN original INTEGER",  # the fingerprint before the first edit
        "ALTER TABLE games ADD COLUMN profile INTEGER NOT NULL DEFAULT 1",  # who played it here
        # JSON: the clock and the machines' values of a game that is under way.
        "ALTER TABLE contents ADD COLUMN table_state TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE tournaments ADD COLUMN clock TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE tournaments ADD COLUMN opponents INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE bouts ADD COLUMN first_seconds REAL NOT NULL DEFAULT 0",
        "ALTER TABLE bouts ADD COLUMN second_seconds REAL NOT NULL DEFAULT 0",
        "CREATE INDEX by_original ON games (original) WHERE original IS NOT NULL",
        """CREATE TABLE reviews (
            id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            analyst TEXT NOT NULL,  -- a player's spec, or empty for the usual search
            evaluations TEXT NOT NULL  -- JSON: see docs/reference/files.md
        )""",
    ),
)
"""The statements that lead to each version from the one before. A released entry never changes."""
VERSION = len(MIGRATIONS)
BUSY_TIMEOUT = 10
"""Seconds to wait for another writer."""

_CANNOT_WRITE = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)


class Database:
    """One thread's connection, which opens at its first use and again after a failure."""

    def __init__(self, path: Path, timeout: float = BUSY_TIMEOUT) -> None:
        self.path, self.timeout = path, timeout
        self._connection: sqlite3.Connection | None = None
        self._read_only_stamp: object = None
        """The `stamp` at which a read-only connection was opened. It sees no later change."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection for reading. A missing library reads as empty, and is not created."""
        with self._library_errors():
            if self._connection is None and not self.path.exists():
                with closing(sqlite3.connect(":memory:", isolation_level=None)) as empty:
                    _migrate(empty)
                    yield empty
            else:
                yield self._open_for_reading()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A connection inside one write transaction."""
        with self._library_errors():
            if self._read_only_stamp is not None:
                self.close()
            connection = self._open()
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                _check(connection, self.path)  # A newer release may have opened it meanwhile.
                yield connection

    def query(self, statement: str, *values: object) -> list[Any]:
        """The rows of one SELECT."""
        with self.reading() as connection:
            return connection.execute(statement, values).fetchall()

    def execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        """Runs one statement as a transaction."""
        with self.writing() as connection:
            return connection.execute(statement, values)

    def stamp(self) -> object:
        """A value that changes whenever the library is written. Any thread may ask for it."""
        stamps = []
        for path in (self.path, self._companion("-wal")):
            with suppress(OSError):
                if (status := path.stat()).st_size:
                    stamps.append((status.st_size, status.st_mtime_ns))
        return stamps

    def close(self) -> None:
        connection, self._connection, self._read_only_stamp = self._connection, None, None
        if connection is not None:
            connection.close()

    def _companion(self, ending: str) -> Path:
        """The path of one of SQLite's own files, which are beside a link's target."""
        return Path(os.path.realpath(self.path) + ending)

    def _is_protected(self) -> bool:
        """Whether the file is read-only. SQLite would leave read-only files of its own by it."""
        return self.path.exists() and not os.access(self.path, os.W_OK)

    def _open_for_reading(self) -> sqlite3.Connection:
        if self._read_only_stamp is not None:
            if self._connection and self._read_only_stamp == self.stamp():
                return self._connection
            self.close()
        try:
            if self._connection or not self._is_protected():
                return self._open()
        except sqlite3.OperationalError as error:
            if _code(error) not in _CANNOT_WRITE:
                raise
        self.close()
        return self._open_read_only()

    def _open_read_only(self) -> sqlite3.Connection:
        """Opens a library on a read-only or full disk, and leaves no file there."""
        self._read_only_stamp = self.stamp()
        # SQLite ordinarily makes a log and an index to it even to read. Told that the file is
        # immutable it needs neither, but would miss the games in a log that is there. Without
        # locks, and in exclusive mode, it reads that log and keeps the index in memory.
        unlocked = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"
        how = unlocked if self._companion("-wal").exists() else "immutable=1"
        uri = f"file:{urllib.parse.quote(os.fsencode(self.path), safe='')}?mode=ro&{how}"
        self._connection = connection = sqlite3.connect(uri, isolation_level=None, uri=True)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if _check(connection, self.path) < VERSION:
            with closing(connection):
                self._connection = sqlite3.connect("", isolation_level=None)  # A temporary file.
                connection.backup(self._connection)
            _migrate(self._connection)
        return self._connection

    def _open(self) -> sqlite3.Connection:
        wait = f"PRAGMA busy_timeout = {round(1000 * self.timeout)}"
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._is_protected():
                raise _read_only(self.path)
            self._connection = connection = sqlite3.connect(self.path, isolation_level=None)
            connection.execute(wait)
            version = _check(connection, self.path)
            self._use_write_ahead_log(connection)
            # With the log, a commit outlives a crash of the program without waiting for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA foreign_keys = ON")
            if version < VERSION:
                _migrate(connection)
        self._connection.execute(wait)
        return self._connection

    def _use_write_ahead_log(self, connection: sqlite3.Connection) -> None:
        """Switches to WAL, retrying: of two programs that switch at once, SQLite refuses one."""
        deadline = time.monotonic() + self.timeout
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _library_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError, LibraryError) as error:
            self.close()
            if isinstance(error, LibraryError):
                raise
            raise _library_error(error, self.path) from error


def _check(connection: sqlite3.Connection, path: Path) -> int:
    """Returns the version, if the file is one that we may write to."""
    version, owner, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > VERSION:
        raise LibraryError(
            "the library {path} is from a newer Plyground; use that release", path=path
        )
    if (version or tables) and owner != APPLICATION_ID:
        raise _damaged(path)
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _damaged(path: Path) -> LibraryError:
    return LibraryError(
        "the library {path} is damaged; restore it from a backup, or move it away to start anew",
        path=path,
    )


def _read_only(path: Path) -> LibraryError:
    return LibraryError("the library {path} is read-only", path=path)


def _library_error(error: Exception, path: Path) -> LibraryError:
    match _code(error):
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return LibraryError("the library {path} is locked by another program", path=path)
        case sqlite3.SQLITE_READONLY:
            return _read_only(path)
        case sqlite3.SQLITE_FULL:
            return LibraryError("the disk with the library {path} is full", path=path)
        case sqlite3.SQLITE_IOERR:
            return LibraryError("the disk with the library {path} is full or failing", path=path)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _damaged(path)
    cause = error.strerror if isinstance(error, OSError) else error
    return LibraryError("the library {path} cannot be used: {cause}", path=path, cause=cause)
