"""One player's rated games against a set of levels, and the level to play next."""

import math
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from plyground.games.levels import LevelSet
from plyground.games.ranks import RANKS_PER_E
from plyground.rating.elo import expected_score
from plyground.rating.glicko import Rating, updated_rating

FIRST_SHARE = 0.4
"""How far up the levels a newcomer starts. Lower is kinder, and slower for a strong player."""
FIRST_DEVIATION = 700
FIRST_VOLATILITY = 0.1
LEVEL_DEVIATION = 30
"""The deviation of a level's own rating: about what is left after 200 games."""
PLACEMENT_GAMES = 8
PLACEMENT_STEP = 25
STATED_DEVIATION = 130
MAX_RANKS_A_GAME = 3
"""How far one game may move a rating that was stated."""
MAX_OVERSHOOT = 200
"""How far a rating may go beyond the lowest and highest level, so that it soon comes back."""


class RatedResult(NamedTuple):
    """One rated game."""

    date: str
    level: int
    points: float
    after: Rating


class Statement(NamedTuple):
    """The rating that a person has said they have."""

    value: float
    games: int
    """The number of rated games before it."""

    @property
    def rating(self) -> Rating:
        return Rating(self.value, STATED_DEVIATION, FIRST_VOLATILITY)


@dataclass
class RatingHistory:
    level_set: LevelSet
    results: list[RatedResult] = field(default_factory=list)
    stated: Statement | None = None

    @property
    def is_known(self) -> bool:
        return bool(self.results or self.stated)

    @property
    def rating(self) -> Rating:
        if self.stated and self.stated.games >= len(self.results):
            return self.stated.rating
        return self.results[-1].after if self.results else self.first_rating

    @property
    def first_rating(self) -> Rating:
        levels = self.level_set.levels
        level = levels[round(FIRST_SHARE * (len(levels) - 1))]
        return Rating(level.rating, FIRST_DEVIATION, FIRST_VOLATILITY)

    @property
    def values(self) -> list[float]:
        """The rating before the first game, and after each game and after a statement."""
        values = [self.first_rating.value, *(result.after.value for result in self.results)]
        if (stated := self.stated) is not None:
            values.insert(stated.games + 1, stated.value)
        return values[1:] if stated and not stated.games else values

    @property
    def last_gain(self) -> float:
        *_, before, after = self.values
        return after - before

    @property
    def level(self) -> int:
        """The level that makes the closest game."""
        level_set, value = self.level_set, self.rating.value
        return min(level_set.numbers, key=lambda level: abs(level_set.level(level).rating - value))

    def add(self, level: int, points: float, date: str = "") -> None:
        """Rates a game against `level`, as a rating period of its own."""
        levels = self.level_set.levels
        games = [*((each.level, each.points) for each in self.results), (level, points)]
        low, high = levels[0].rating - MAX_OVERSHOOT, levels[-1].rating + MAX_OVERSHOOT
        if len(games) <= PLACEMENT_GAMES and not self.stated:
            after = self._placement_rating(games, range(low, high + 1, PLACEMENT_STEP))
        else:
            opponent = Rating(self.level_set.level(level).rating, LEVEL_DEVIATION)
            after = updated_rating(self.rating, [(opponent, points)])
        before, value = self.rating.value, after.value
        value = max(min(low, before), min(value, max(high, before)))
        if self.stated:
            factor = math.exp((MAX_RANKS_A_GAME - 0.01) / RANKS_PER_E)
            value = max(before / factor, min(value, before * factor))
        after = after._replace(value=value)
        self.results.append(RatedResult(date, level, points, after))

    def _placement_rating(self, games: list[tuple[int, float]], values: range) -> Rating:
        """The posterior mean and deviation of the rating after the first few games.

        Glicko-2 approximates just this, but too roughly while the uncertainty spans all the levels.
        """
        weights = [1.0] * len(values)
        for level, points in games:
            for index, value in enumerate(values):
                chance = expected_score(value - self.level_set.level(level).rating)
                weights[index] *= chance**points * (1 - chance) ** (1 - points)
        mean = statistics.fmean(values, weights)
        variance = statistics.fmean([(value - mean) ** 2 for value in values], weights)
        return Rating(mean, math.sqrt(variance), FIRST_VOLATILITY)
