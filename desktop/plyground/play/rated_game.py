"""A person's game against the level that their rating has chosen."""

from plyground.games import Side, level_set_of
from plyground.play.controller import GameController
from plyground.play.matches.series import points_of
from plyground.rating.store import RatingStore


class RatedGame:
    """Its first result is rated, if the game is an even one and they have had no help."""

    def __init__(self, controller: GameController, ratings: RatingStore) -> None:
        self._controller, self._ratings = controller, ratings
        (self.side,) = controller.humans
        self.level: int = next(iter(controller.seats[self.side.other].values.values()))
        self.history = ratings.history(level_set_of(controller.position))
        self.gain: float | None = None
        """Once it is rated."""
        spec = controller.position.parsed_spec
        self.is_void = not spec.game.is_even(spec)
        self._noted: tuple[int, bool] | None = None

    @property
    def is_open(self) -> bool:
        return self.gain is None and not self.is_void

    @property
    def opponent(self) -> Side:
        return self.side.other

    def follow(self, game_id: int | None) -> bool:
        """`game_id` is the library's. Says whether it has just closed. Raises RatingsError once."""
        was_open, result = self.is_open, self._controller.result
        if was_open and (self._controller.was_helped or result is not None):
            self.is_void = True
            if result is not None and not self._controller.was_helped:
                points = points_of(self.side, result.winner)
                self.history = self._ratings.add(self.history.level_set, self.level, points)
                self.gain, self.is_void = self.history.last_gain, False
        if game_id is not None and self._noted != (game_id, self.is_open):
            self._noted = game_id, self.is_open
            self._ratings.set_open(*self._noted)
        return was_open != self.is_open
