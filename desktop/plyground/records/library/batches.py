"""The named batches in which the library keeps self-play, apart from the user's own games."""

import itertools
from typing import NamedTuple

from plyground.errors import LibraryError, quote
from plyground.records.library.database import Database

MAX_NAME_LENGTH = 100


class Batch(NamedTuple):
    """A named set of self-play games, and the settings that make them."""

    id: int
    name: str
    game: str
    player: str
    seed: int
    wanted: int
    games: int
    """The number of games stored. They are numbered from 0 without a gap."""


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Batch]:
        """All batches, the oldest first."""
        query = """
            SELECT id, name, game, player, seed, wanted,
                (SELECT count(*) FROM games WHERE batch = batches.id)
            FROM batches ORDER BY id
        """
        found = [Batch(*row) for row in self._database.query(query)]
        return [batch._replace(seed=int(batch.seed)) for batch in found]

    def find(self, name: str) -> Batch | None:
        return next((batch for batch in self.all() if batch.name == name), None)

    def get(self, name: str) -> Batch:
        if (batch := self.find(name)) is None:
            raise LibraryError("there is no batch named {name!r}", name=quote(name))
        return batch

    def unused_name(self, stem: str) -> str:
        taken = {batch.name for batch in self.all()}
        return next(name for n in itertools.count(1) if (name := f"{stem}-{n}") not in taken)

    def create_or_resize(self, name: str, game: str, player: str, seed: int, wanted: int) -> Batch:
        """Makes the batch, or sets how many games one that is there should have."""
        if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
            raise LibraryError(
                "a batch's name is one line of up to {count} letters", count=MAX_NAME_LENGTH
            )
        statement = """
            INSERT INTO batches (name, game, player, seed, wanted) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET
                wanted = max(excluded.wanted, (SELECT count(*) FROM games WHERE batch = batches.id))
        """
        self._database.execute(statement, name, game, player, str(seed), wanted)
        return self.get(name)

    def delete_if_empty(self, batch: Batch) -> None:
        """Deletes a batch that has no games now, whatever `batch.games` said when it was read."""
        statement = """
            DELETE FROM batches
            WHERE id = ? AND NOT EXISTS (SELECT 1 FROM games WHERE batch = batches.id)
        """
        self._database.execute(statement, batch.id)

    def delete(self, batch: Batch) -> None:
        self._database.execute("DELETE FROM batches WHERE id = ?", batch.id)
