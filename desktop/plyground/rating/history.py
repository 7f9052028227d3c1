"""One player's rated games on one ladder, and the level that is to come next."""

import math
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from plyground.games.levels import LevelSet
from plyground.rating.glicko import SCALE, Rating, rated

FIRST_SHARE = 0.4
"""Of the way up the ladder, for a newcomer. Lower is kinder, and slower for a strong one."""
FIRST_DEVIATION = 700
FIRST_VOLATILITY = 0.1
LEVEL_DEVIATION = 30
"""About what 200 games leave of a level's own rating."""
PLACING_GAMES = 8
PLACING_STEP = 25
REACH = 200
"""How far a rating may go beyond the ladder's ends, so that it soon comes back."""


class RatedResult(NamedTuple):
    """One rated game."""

    date: str
    level: int
    points: float
    after: Rating


@dataclass
class RatingHistory:
    level_set: LevelSet
    results: list[RatedResult] = field(default_factory=list)

    @property
    def rating(self) -> Rating:
        return self.results[-1].after if self.results else self.first_rating

    @property
    def first_rating(self) -> Rating:
        levels = self.level_set.levels
        level = levels[round(FIRST_SHARE * (len(levels) - 1))]
        return Rating(level.rating, FIRST_DEVIATION, FIRST_VOLATILITY)

    @property
    def values(self) -> list[float]:
        """The rating before the first game, and after each."""
        return [self.first_rating.value, *(result.after.value for result in self.results)]

    @property
    def last_gain(self) -> float:
        *_, before, after = self.values
        return after - before

    @property
    def level(self) -> int:
        """The one that makes the closest game."""
        level_set, value = self.level_set, self.rating.value
        return min(level_set.numbers, key=lambda level: abs(level_set.level(level).rating - value))

    def add(self, level: int, points: float, date: str = "") -> None:
        """Each game is a period of its own."""
        levels, games = (
            self.level_set.levels,
            [*(each[1:3] for each in self.results), (level, points)],
        )
        low, high = levels[0].rating - REACH, levels[-1].rating + REACH
        if len(games) <= PLACING_GAMES:
            after = self._placed(games, range(low, high + 1, PLACING_STEP))
        else:
            opponent = Rating(self.level_set.level(level).rating, LEVEL_DEVIATION)
            after = rated(self.rating, [(opponent, points)])
        after = after._replace(value=max(low, min(after.value, high)))
        self.results.append(RatedResult(date, level, points, after))

    def _placed(self, games: list[tuple[int, float]], values: range) -> Rating:
        """Weighs every rating by how well it explains the games.

        Glicko-2 approximates just this, but too roughly while the doubt spans a whole ladder.
        """
        weights = [1.0] * len(values)
        for level, points in games:
            for index, value in enumerate(values):
                chance = 1 / (1 + math.exp((self.level_set.level(level).rating - value) / SCALE))
                weights[index] *= chance**points * (1 - chance) ** (1 - points)
        mean = statistics.fmean(values, weights)
        variance = statistics.fmean([(value - mean) ** 2 for value in values], weights)
        return Rating(mean, math.sqrt(variance), FIRST_VOLATILITY)
