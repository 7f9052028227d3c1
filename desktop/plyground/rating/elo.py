"""Turns wins, draws and losses into an Elo difference and its uncertainty."""

import math
from dataclasses import dataclass

SCALE = 400 / math.log(10)
"""Elo for each unit of the natural logarithm of the odds."""
Z_95 = 1.959964
"""Standard deviations either side of the mean that hold 95% of a normal distribution."""
SWEEP_DISCOUNT = 0.25
"""Points taken off a clean sweep, so that it rates finite yet above a sweep with one draw."""
OPEN_END = 0.001
"""The share of the points (1200 Elo) that stands for an end that the games do not bound."""


def expected_score(difference: float) -> float:
    """The share of the points that a player who is `difference` Elo stronger can expect."""
    return 1 / (1 + math.exp(-difference / SCALE))


@dataclass(frozen=True)
class Score:
    """One player's results against another."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def elo(self) -> float:
        """How much stronger the player is. It is 0 before the first game."""
        if not self.games:
            return 0.0
        return _elo(self.points / self.games, SWEEP_DISCOUNT / self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """The low and the high end of the 95% interval of `elo`.

        This is Agresti and Coull's interval, with a variance that counts draws. Its few imagined
        wins and losses keep it wide after a short series, a sweep or nothing but draws.
        """
        pseudo_games = Z_95**2 / 2
        wins, games = self.wins + pseudo_games, self.games + 2 * pseudo_games
        share = (wins + self.draws / 2) / games
        variance = (wins + self.draws / 4) / games - share**2
        half_width = Z_95 * math.sqrt(variance / games)
        edge = min(OPEN_END, SWEEP_DISCOUNT / games)
        return _elo(share - half_width, edge), _elo(share + half_width, edge)

    @property
    def is_clear(self) -> bool:
        """Whether the games show which player is stronger."""
        low, high = self.interval
        return low > 0 or high < 0


def _elo(share: float, edge: float) -> float:
    """The difference that expects `share` of the points, held `edge` away from none and all."""
    share = min(max(share, edge), 1 - edge)
    return 400 * math.log10(share / (1 - share))
