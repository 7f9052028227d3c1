"""A person's game against the level that their rating has chosen."""

from plyground.games import GAMES, Side, ladder_of, parse_game
from plyground.play.series import points_of
from plyground.play.table import Table
from plyground.players.careers import Careers


class Challenge:
    """Its first result is rated, if the game is an even one and they have had no help."""

    def __init__(self, table: Table, careers: Careers) -> None:
        self._table, self._careers = table, careers
        (self.side,) = table.humans
        self.level: int = next(iter(table.seats[self.side.other].values.values()))
        self.career = careers.career(ladder_of(table.position))
        self.gain: float | None = None
        """Once it is rated."""
        spec = parse_game(table.position.spec)
        self.is_void = not GAMES[spec.name].is_even(spec)
        self._noted: tuple[int, bool] | None = None

    @property
    def is_open(self) -> bool:
        return self.gain is None and not self.is_void

    @property
    def opponent(self) -> Side:
        return self.side.other

    def follow(self, game_id: int | None) -> bool:
        """`game_id` is the library's. Says whether it has just closed. Raises RatingsError once."""
        was_open, result = self.is_open, self._table.result
        if was_open and (self._table.was_helped or result is not None):
            self.is_void = True
            if result is not None and not self._table.was_helped:
                points = points_of(self.side, result.winner)
                self.career = self._careers.add(self.career.ladder, self.level, points)
                self.gain, self.is_void = self.career.last_gain, False
        if game_id is not None and self._noted != (game_id, self.is_open):
            self._noted = game_id, self.is_open
            self._careers.set_open(*self._noted)
        return was_open != self.is_open
