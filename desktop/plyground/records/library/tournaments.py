"""The library's tournaments. A result stays even if its game is deleted."""

import json
import math
from typing import NamedTuple

from plyground.games import Side
from plyground.records.library.store import Library, insert_game
from plyground.records.record import Record


class TournamentSettings(NamedTuple):
    game: str
    players: tuple[str, ...]
    games: int
    """For each pair."""
    seed: int

    @property
    def size(self) -> int:
        return math.comb(len(self.players), 2) * self.games


class StoredTournament(NamedTuple):
    id: int
    settings: TournamentSettings
    played: int


class TournamentGame(NamedTuple):
    """A finished game."""

    number: int
    winner: Side | None
    fault: str
    """Why the loser forfeited, if it did."""


class Tournaments:
    def __init__(self, library: Library) -> None:
        self._database = library.database

    def all(self) -> list[StoredTournament]:
        """The newest first."""
        query = """
            SELECT id, game, players, games, seed,
                (SELECT count(*) FROM bouts WHERE tournament = tournaments.id)
            FROM tournaments ORDER BY id DESC
        """
        with self._database.reading() as connection:
            return [
                StoredTournament(
                    number,
                    TournamentSettings(game, tuple(json.loads(players)), games, int(seed)),
                    played,
                )
                for number, game, players, games, seed, played in connection.execute(query)
            ]

    def begin(self, settings: TournamentSettings) -> StoredTournament:
        statement = "INSERT INTO tournaments (game, players, games, seed) VALUES (?, ?, ?, ?)"
        values = settings.game, json.dumps(settings.players), settings.games, str(settings.seed)
        with self._database.writing() as connection:
            return StoredTournament(
                connection.execute(statement, values).lastrowid or 0, settings, 0
            )

    def results(self, tournament: int) -> list[TournamentGame]:
        query = "SELECT number, winner, fault FROM bouts WHERE tournament = ? ORDER BY number"
        with self._database.reading() as connection:
            rows = connection.execute(query, (tournament,))
            return [
                TournamentGame(number, winner and Side(winner), fault)
                for number, winner, fault in rows
            ]

    def add(self, tournament: int, finished_game: TournamentGame, record: Record) -> None:
        """Both or neither. A number that is there already is not added again."""
        with self._database.writing() as connection:
            statement = "INSERT OR IGNORE INTO bouts VALUES (?, ?, ?, ?)"
            if connection.execute(statement, (tournament, *finished_game)).rowcount:
                game = insert_game(connection, record)
                connection.execute(
                    "UPDATE games SET tournament = ? WHERE id = ?", (tournament, game)
                )
