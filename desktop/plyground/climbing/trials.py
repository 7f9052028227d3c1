"""Statistics of many runs of one algorithm."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from plyground.climbing.climber import Climber
from plyground.climbing.methods import Method
from plyground.climbing.problem import Dice, Problem


class Trials(NamedTuple):
    success_rate: float
    steps_success: float | None
    steps_failure: float | None
    """The mean steps of the solved and the unsolved runs, or None if there were none."""
    climbs: float
    """The mean number of climbs in a run."""


def trials(
    problem: Problem,
    method: Method,
    runs: int,
    dice: Dice,
    sideways: int = 0,
    start: Sequence[int] | None = None,
    on_run: Callable[[], object] = lambda: None,
) -> Trials:
    """Runs from `start`, or from random states. The problem is left where the last run ended."""
    climber, solved, steps = Climber(problem, method, dice, sideways), 0, [0, 0]
    for _ in range(runs):
        if start is None:
            climber.deal()
        else:
            problem.place(start)
        count = climber.climb()
        solved += not problem.h
        steps[bool(problem.h)] += count
        on_run()
    success = steps[0] / solved if solved else None
    failure = steps[1] / (runs - solved) if solved < runs else None
    return Trials(solved / runs, success, failure, climber.climbs / runs)
