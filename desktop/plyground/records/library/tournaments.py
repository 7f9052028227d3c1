"""The library's tournaments. A result stays even if its game is deleted."""

import json
import math
from typing import NamedTuple

from plyground.games import Side
from plyground.records.library.store import Library, insert_game, rows_of
from plyground.records.record import Record


class TournamentSettings(NamedTuple):
    """The game, players and length of a round robin."""

    game: str
    players: tuple[str, ...]
    games: int
    """The number of games for each pair of players."""
    seed: int
    clock: str = ""

    @property
    def size(self) -> int:
        return math.comb(len(self.players), 2) * self.games


class StoredTournament(NamedTuple):
    """A tournament in the library, and how many of its games have been played."""

    id: int
    settings: TournamentSettings
    played: int


class TournamentGame(NamedTuple):
    """The result of one game of a tournament."""

    number: int
    winner: Side | None
    fault: str
    """Why the loser forfeited, if it did."""


class Tournaments:
    def __init__(self, library: Library) -> None:
        self._database = library.database

    def all(self) -> list[StoredTournament]:
        """All tournaments, the newest first."""
        query = """
            SELECT id, game, players, games, seed, clock,
                (SELECT count(*) FROM bouts WHERE tournament = tournaments.id)
            FROM tournaments ORDER BY id DESC
        """
        found = []
        for id_, game, specs, games, seed, clock, played in self._database.query(query):
            settings = TournamentSettings(game, tuple(json.loads(specs)), games, int(seed), clock)
            found.append(StoredTournament(id_, settings, played))
        return found

    def begin(self, settings: TournamentSettings) -> StoredTournament:
        statement = """INSERT INTO tournaments (game, players, games, seed, clock)
            VALUES (?, ?, ?, ?, ?)"""
        values = settings.game, json.dumps(settings.players), settings.games, str(settings.seed)
        tournament = self._database.execute(statement, *values, settings.clock).lastrowid or 0
        return StoredTournament(tournament, settings, 0)

    def results(self, tournament: int) -> list[TournamentGame]:
        query = "SELECT number, winner, fault FROM bouts WHERE tournament = ? ORDER BY number"
        rows = self._database.query(query, tournament)
        return [TournamentGame(n, winner and Side(winner), fault) for n, winner, fault in rows]

    def add(self, tournament: int, game: TournamentGame, record: Record) -> None:
        """Stores a result and its game in one transaction, unless that number is there already."""
        with self._database.writing() as connection:
            statement = "INSERT OR IGNORE INTO bouts VALUES (?, ?, ?, ?)"
            if connection.execute(statement, (tournament, *game)).rowcount:
                insert_game(connection, *rows_of(record), tournament=tournament)
