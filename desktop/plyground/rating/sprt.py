"""Tells when a series has shown enough: Wald's sequential test, once for each player.

It counts pairs of games, since the two of one opening are not independent.
"""

import math
from enum import StrEnum

MARGIN = 50
"""Elo. A difference this large is to be found."""
FALSE_ALARM = 0.025
"""The chance, for each of two equal players, of being called stronger."""
MISS = 0.05
"""The chance that a difference of MARGIN is not found."""
EDGE = 1 / (1 + 10 ** (-MARGIN / 400)) - 0.5
ACCEPT = math.log((1 - MISS) / FALSE_ALARM)
REJECT = math.log(MISS / (1 - FALSE_ALARM))


class Finding(StrEnum):
    A = "a"
    B = "b"
    CLOSE = "close"


class Sprt:
    def __init__(self) -> None:
        self._first: float | None = None
        self._pairs = 0
        self._sum = self._squares = 0.0
        self._open = {Finding.A: 1, Finding.B: -1}
        """Who may yet be found stronger, and the sign of their lead."""
        self.finding: Finding | None = None

    def record(self, points: float) -> None:
        """A's, in the next game."""
        if self._first is None:
            self._first = points
            return
        lead, self._first = (self._first + points - 1) / 2, None
        self._pairs += 1
        self._sum += lead
        self._squares += lead**2
        # A pair won and a pair lost are imagined, so that a few alike do not seem certain.
        count = self._pairs + 2
        variance = (self._squares + 0.5) / count - (self._sum / count) ** 2
        for player, sign in list(self._open.items()):
            ratio = EDGE * (sign * self._sum - self._pairs * EDGE / 2) / variance
            if ratio >= ACCEPT:
                self.finding = self.finding or player
            elif ratio <= REJECT:
                del self._open[player]
        if not self._open:
            self.finding = self.finding or Finding.CLOSE
