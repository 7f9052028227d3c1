"""One player's rated games on one ladder, and the level that is to come next."""

from dataclasses import dataclass, field
from typing import NamedTuple

from plyground.games.ladder import Ladder
from plyground.players.glicko import Rating, rated

FIRST_SHARE = 0.4
"""Of the way up the ladder, for a newcomer. Lower is kinder, and slower for a strong one."""
FIRST_DEVIATION = 700
FIRST_VOLATILITY = 0.1
LEVEL_DEVIATION = 30
"""About what 200 games leave of a level's own rating."""
REACH = 300
"""How far a rating may go beyond the ladder's ends, so that it soon comes back."""


class Outing(NamedTuple):
    """One rated game."""

    date: str
    level: int
    points: float
    after: Rating


@dataclass
class Career:
    ladder: Ladder
    outings: list[Outing] = field(default_factory=list)

    @property
    def rating(self) -> Rating:
        return self.outings[-1].after if self.outings else self.first_rating

    @property
    def first_rating(self) -> Rating:
        rungs = self.ladder.rungs
        rung = rungs[round(FIRST_SHARE * (len(rungs) - 1))]
        return Rating(rung.rating, FIRST_DEVIATION, FIRST_VOLATILITY)

    @property
    def values(self) -> list[float]:
        """The rating before the first game, and after each."""
        return [self.first_rating.value, *(outing.after.value for outing in self.outings)]

    @property
    def last_gain(self) -> float:
        *_, before, after = self.values
        return after - before

    @property
    def level(self) -> int:
        """The one that makes the closest game."""
        ladder, value = self.ladder, self.rating.value
        return min(ladder.levels, key=lambda level: abs(ladder.rung(level).rating - value))

    def add(self, level: int, points: float, date: str = "") -> None:
        """Each game is a period of its own."""
        rungs, opponent = self.ladder.rungs, self.ladder.rung(level).rating
        after = rated(self.rating, [(Rating(opponent, LEVEL_DEVIATION), points)])
        value = max(rungs[0].rating - REACH, min(after.value, rungs[-1].rating + REACH))
        # Nothing but wins, or nothing but losses, says which way the truth lies but not how far.
        is_open = {points, *(each.points for each in self.outings)} in ({0}, {1})
        deviation = FIRST_DEVIATION if is_open else after.deviation
        self.outings.append(Outing(date, level, points, Rating(value, deviation, after.volatility)))
