"""The library's tournaments. A result stays even if its game is deleted."""

import json
from itertools import combinations, product
from typing import NamedTuple

from plyground.games import Side
from plyground.records.library.store import Library, insert_game, rows_of
from plyground.records.record import Record


class TournamentSettings(NamedTuple):
    """The game, players and length of a tournament."""

    game: str
    players: tuple[str, ...]
    games: int
    """The number of games for each pair of players."""
    seed: int
    clock: str = ""
    opponents: int = 0
    """If not 0, each of the others meets only this many of the last players."""

    @property
    def pairs(self) -> list[tuple[int, int]]:
        places, count = range(len(self.players)), self.opponents
        return [*product(places[:-count], places[-count:])] if count else [*combinations(places, 2)]

    @property
    def size(self) -> int:
        return len(self.pairs) * self.games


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
    first_seconds: float = 0
    second_seconds: float = 0


class Tournaments:
    def __init__(self, library: Library) -> None:
        self._database = library.database

    def all(self) -> list[StoredTournament]:
        """All tournaments, the newest first."""
        query = """
            SELECT id, (SELECT count(*) FROM bouts WHERE tournament = tournaments.id),
                game, players, games, seed, clock, opponents
            FROM tournaments ORDER BY id DESC
        """
        found = []
        for id_, played, game, specs, games, seed, *rest in self._database.query(query):
            settings = TournamentSettings(game, tuple(json.loads(specs)), games, int(seed), *rest)
            found.append(StoredTournament(id_, settings, played))
        return found

    def begin(self, settings: TournamentSettings) -> StoredTournament:
        statement = """INSERT INTO tournaments (game, players, games, seed, clock, opponents)
            VALUES (?, ?, ?, ?, ?, ?)"""
        game, players, games, seed, *rest = settings
        cursor = self._database.execute(
            statement, game, json.dumps(players), games, str(seed), *rest
        )
        return StoredTournament(cursor.lastrowid or 0, settings, 0)

    def results(self, tournament: int) -> list[TournamentGame]:
        query = """SELECT number, winner, fault, first_seconds, second_seconds
            FROM bouts WHERE tournament = ? ORDER BY number"""
        rows = self._database.query(query, tournament)
        return [TournamentGame(n, winner and Side(winner), *rest) for n, winner, *rest in rows]

    def add(self, tournament: int, game: TournamentGame, record: Record | None) -> None:
        """Stores a result and its game in one transaction, unless that number is there already."""
        with self._database.writing() as connection:
            statement = "INSERT OR IGNORE INTO bouts VALUES (?, ?, ?, ?, ?, ?)"
            if connection.execute(statement, (tournament, *game)).rowcount and record:
                insert_game(connection, *rows_of(record), tournament=tournament)
