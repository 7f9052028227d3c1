"""A person's game against the level that their rating has chosen."""

from plyground.games import level_set_of
from plyground.models.fallback import fallback_note
from plyground.play.controller import GameController
from plyground.play.matches.series import points_of
from plyground.rating.store import RatingStore


class RatedGame:
    """Rates the first result of a game, if the game is an even one and the person had no help."""

    def __init__(self, controller: GameController, ratings: RatingStore) -> None:
        self._controller, self._ratings, position = controller, ratings, controller.position
        (self.side,) = controller.humans
        self.level: int = next(iter(controller.lineup.specs[self.side.other].values.values()))
        self.history = ratings.history(level_set_of(position))
        self.gain: float | None = None
        """The change of the rating, once the game is rated."""
        self.is_void = not position.game.is_even(position.parsed_spec)
        self._stored: tuple[int, bool] | None = None

    @property
    def is_open(self) -> bool:
        """Whether the game is still to be rated."""
        return self.gain is None and not self.is_void

    @property
    def _has_stand_in(self) -> bool:
        """Whether playouts play in the level's place, at a strength that is not the level's."""
        return bool(self.history.level_set.fallback) and fallback_note() is not None

    def update(self, game_id: int | None) -> bool:
        """Rates or voids the game when that is due, and says whether it has just done so.

        `game_id` is the game's number in the library. A RatingsError is raised only once.
        """
        was_open, result = self.is_open, self._controller.result
        is_unfair = self._controller.was_helped or self._has_stand_in
        if was_open and (is_unfair or result is not None):
            self.is_void = True
            if result is not None and not is_unfair:
                points = points_of(self.side, result.winner)
                self.history = self._ratings.add(self.history.level_set, self.level, points)
                self.gain, self.is_void = self.history.last_gain, False
        if game_id is not None and self._stored != (game_id, self.is_open):
            self._stored = game_id, self.is_open
            self._ratings.set_open(*self._stored)
        return was_open != self.is_open
