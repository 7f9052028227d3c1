"""Main time and Canadian byo-yomi, and how much of them to spend on a move."""

from dataclasses import dataclass

LAG = 0.1
"""Seconds held back from each move, for the way to the controller."""
LEAST = 0.01
FEWEST_MOVES = 12
"""To keep time for, however near the end of the game looks."""


@dataclass
class Clock:
    """One side's. `stones` is 0 in main time, and else the moves to be made in `seconds`."""

    seconds: float
    period: float
    period_stones: int
    stones: int = 0

    def allowance(self, moves_to_come: int) -> float:
        if self.stones:
            share = self.seconds / self.stones
        else:
            share = self.seconds / max(moves_to_come, FEWEST_MOVES)
            share += self.period / self.period_stones if self.period_stones else 0
        return max(share - LAG, share / 2, LEAST)

    def spend(self, seconds: float) -> None:
        """Keeps the time for a controller that never says what is left."""
        self.seconds -= seconds
        if self.period_stones and not self.stones and self.seconds <= 0:
            self.seconds, self.stones = self.seconds + self.period, self.period_stones
        if self.stones == 1:
            self.seconds, self.stones = self.period, self.period_stones
        elif self.stones:
            self.stones -= 1
