"""Many runs of one method, and what they add up to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from plyground.climbing.climber import Climber
from plyground.climbing.methods import Method
from plyground.climbing.problem import Dice, Problem


class Trials(NamedTuple):
    success_rate: float
    steps_success: float | None
    steps_failure: float | None
    """Means, where there was such a run."""
    climbs: float
    """For each run."""


def trials(
    problem: Problem,
    method: Method,
    runs: int,
    dice: Dice,
    sideways: int = 0,
    start: Sequence[int] | None = None,
    on_run: Callable[[], object] = lambda: None,
) -> Trials:
    """Each from `start`, or else from a random state. The problem is left where the last ended."""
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
    success, failure = (
        t / n if n else None for t, n in zip(steps, (solved, runs - solved), strict=True)
    )
    return Trials(solved / runs, success, failure, climber.climbs / runs)
