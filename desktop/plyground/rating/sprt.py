"""The sequential probability ratio test (SPRT), which tells when a series can stop.

It runs once for each player, on pairs of games, since the two of one opening are not independent.

The usual normal approximation errs too often while its estimate of the variance is young, or where
the pairs' results are skewed. So each likelihood ratio here is an exact test martingale, whose mean
stays 1 if the hypothesis holds. By Ville's inequality it ever reaches 1/p with a chance of at most
p, however the results are distributed.
"""

from enum import StrEnum

from plyground.rating.elo import expected_score

MARGIN = 50
"""The difference in Elo that the test is to find."""
ALPHA = 0.025
"""The highest chance, for each of two equal players, of being called stronger."""
BETA = 0.04
"""The highest chance of ruling out a real lead of MARGIN.

It is under 1 in 20, since the lead is also missed if the other player is called stronger first.
"""
MARGIN_SCORE = expected_score(MARGIN) - 0.5
PRIOR_PAIRS = 2
PRIOR_VARIANCE = 0.125
"""That of a pair's score between equal players who never draw."""
MAX_SLOPE = 1.85
"""It keeps every factor of a ratio above 0. A higher one ends a run of draws sooner."""


class Decision(StrEnum):
    A = "a"
    B = "b"
    CLOSE = "close"


class _Ratio:
    """The likelihood ratio against the hypothesis that a quantity's mean is 0 or less."""

    def __init__(self) -> None:
        self.value = 1.0
        self._count, self._sum, self._squares = PRIOR_PAIRS, 0.0, PRIOR_PAIRS * PRIOR_VARIANCE

    def add(self, excess: float) -> None:
        # The slope that suits a mean of MARGIN_SCORE. Only earlier pairs may have a say in it.
        variance = self._squares / self._count - (self._sum / self._count) ** 2
        self.value *= 1 + excess * min(MARGIN_SCORE / variance, MAX_SLOPE)
        self._count += 1
        self._sum += excess
        self._squares += excess**2


class Sprt:
    """The test of one series."""

    def __init__(self) -> None:
        self._first: float | None = None
        self._open = {player: (_Ratio(), _Ratio()) for player in (Decision.A, Decision.B)}
        """Who may yet be found stronger, with the ratios against no lead and a lead of MARGIN."""
        self.decision: Decision | None = None

    def record(self, points: float) -> None:
        """Adds A's points in the next game, and sets `decision` once there is one."""
        if self._first is None:
            self._first = points
            return
        lead_of_a, self._first = (self._first + points - 1) / 2, None
        for player, (is_ahead, is_close) in list(self._open.items()):
            lead = lead_of_a if player is Decision.A else -lead_of_a
            is_ahead.add(lead)
            is_close.add(MARGIN_SCORE - lead)
            if is_ahead.value >= 1 / ALPHA:
                self.decision = self.decision or player
            elif is_close.value >= 1 / BETA:
                del self._open[player]
        if not self._open:
            self.decision = self.decision or Decision.CLOSE
