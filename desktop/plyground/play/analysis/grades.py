"""What a move cost, as a loss and a grade, and the accuracy of a side's moves."""

import statistics
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from plyground.games import Position, Side

MISTAKE_IN_CHANCES = 0.15
"""The loss in the chance of winning that makes a mistake, where there is no lead to go by."""
PHASES = (1 / 4, 1 / 2)
"""As `Grading.phases`, for a game that has none."""


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_mistake(self) -> bool:
        return self in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def is_poor(self) -> bool:
        return self not in (Grade.BEST, Grade.GOOD)


THRESHOLDS = {Grade.BLUNDER: 2, Grade.MISTAKE: 1, Grade.INACCURACY: 0.5, Grade.GOOD: 0.02}
"""The least severity of each grade."""


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle game"
    ENDGAME = "endgame"


class Evaluation(NamedTuple):
    """What a search has made of a position, for the first side."""

    value: float
    lead: float | None
    line: tuple[int, ...]
    """The best move, and the replies that are expected."""
    is_proven: bool
    plies: int | None
    """The moves within which a proven win or loss comes."""
    stage: int = 0
    """The pass of the review that it is from."""


class GradedMove(NamedTuple):
    """A move of a game, between the evaluations before and after it."""

    ply: int
    """How many moves came before it."""
    side: Side
    move: int
    before: Evaluation
    after: Evaluation
    lost: float | None
    """The lead that it lost, in the game's unit, if both evaluations have one."""
    severity: float
    """Its loss, as a multiple of the least that makes a mistake."""
    phase: Phase
    is_forced: bool

    @property
    def grade(self) -> Grade:
        return next((g for g, least in THRESHOLDS.items() if self.severity >= least), Grade.BEST)

    @property
    def best(self) -> int:
        return self.before.line[0]

    @property
    def chances_lost(self) -> float:
        """The chance of winning that it lost, from 0 to 1."""
        lost = self.side.sign * (self.before.value - self.after.value) / 2
        return 0 if self.move == self.best else max(0, lost)


def grade_move(
    ply: int, position: Position, move: int, before: Evaluation, after: Evaluation
) -> GradedMove:
    """Grades `move`, which the side to move plays in `position`."""
    side, grading = position.to_move, position.game.grading
    assert side is not None
    ends = (share * position.pass_move for share in (grading.phases if grading else PHASES))
    phase = list(Phase)[sum(_progress(ply, position) >= end for end in ends)]
    is_forced = len(position.legal_moves()) == 1
    graded = GradedMove(ply, side, move, before, after, None, 0, phase, is_forced)
    if grading and before.lead is not None and after.lead is not None:
        lost = 0 if move == graded.best else max(0, side.sign * (before.lead - after.lead))
        return graded._replace(lost=float(lost), severity=lost / grading.mistake(position))
    severity = graded.chances_lost / MISTAKE_IN_CHANCES
    if move != graded.best and before.plies and after.plies and before.value == after.value:
        delay = after.plies + 1 - before.plies  # A slower win, or a quicker loss.
        severity = THRESHOLDS[Grade.INACCURACY] * (delay * side.sign * before.value > 0)
    return graded._replace(severity=severity)


def _progress(ply: int, position: Position) -> int:
    """The moves so far, or the pieces on the board if it was set up with more."""
    return max(ply, position.pass_move - position.cells().count(0))


def accuracy(moves: Iterable[GradedMove]) -> float | None:
    """The mean over the moves that had a choice: 100 for no loss, and half of it for a mistake."""
    scores = [100 * 0.5**each.severity for each in moves if not each.is_forced]
    return statistics.fmean(scores) if scores else None
