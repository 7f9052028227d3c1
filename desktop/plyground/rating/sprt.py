"""Wald's sequential probability ratio test (SPRT), which tells when a series can stop.

It runs once for each player, on pairs of games, since the two of one opening are not independent.
"""

import math
from enum import StrEnum

from plyground.rating.elo import expected_score

MARGIN = 50
"""The difference in Elo that the test is to find."""
ALPHA = 0.025
"""The chance, for each of two equal players, of being called stronger."""
BETA = 0.05
"""The chance that a difference of MARGIN is not found."""
MARGIN_SCORE = expected_score(MARGIN) - 0.5
UPPER_BOUND = math.log((1 - BETA) / ALPHA)
LOWER_BOUND = math.log(BETA / (1 - ALPHA))


class Decision(StrEnum):
    A = "a"
    B = "b"
    CLOSE = "close"


class Sprt:
    def __init__(self) -> None:
        self._first: float | None = None
        self._pairs = 0
        self._sum = self._squares = 0.0
        self._open = {Decision.A: 1, Decision.B: -1}
        """Who may yet be found stronger, and the sign of their lead."""
        self.decision: Decision | None = None

    def record(self, points: float) -> None:
        """Adds A's points in the next game, and sets `decision` once there is one."""
        if self._first is None:
            self._first = points
            return
        lead, self._first = (self._first + points - 1) / 2, None
        self._pairs += 1
        self._sum += lead
        self._squares += lead**2
        # A pair won and a pair lost are added as a prior, so that a few alike do not seem certain.
        count = self._pairs + 2
        variance = (self._squares + 0.5) / count - (self._sum / count) ** 2
        for player, sign in list(self._open.items()):
            ratio = MARGIN_SCORE * (sign * self._sum - self._pairs * MARGIN_SCORE / 2) / variance
            if ratio >= UPPER_BOUND:
                self.decision = self.decision or player
            elif ratio <= LOWER_BOUND:
                del self._open[player]
        if not self._open:
            self.decision = self.decision or Decision.CLOSE
