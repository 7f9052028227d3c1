"""Statistics of many runs of one algorithm."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from plyground.climbing.local_search import LocalSearch
from plyground.climbing.methods import Method
from plyground.climbing.problem import Problem, Rng


class TrialStats(NamedTuple):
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
    rng: Rng,
    sideways: int = 0,
    start: Sequence[int] | None = None,
    on_run: Callable[[], object] = lambda: None,
) -> TrialStats:
    """Runs from `start`, or from random states. The problem is left where the last run ended."""
    search, solved, steps = LocalSearch(problem, method, rng, sideways), 0, [0, 0]
    for _ in range(runs):
        if start is None:
            search.randomize()
        else:
            problem.set_state(start)
        count = search.climb()
        solved += not problem.h
        steps[bool(problem.h)] += count
        on_run()
    success = steps[0] / solved if solved else None
    failure = steps[1] / (runs - solved) if solved < runs else None
    return TrialStats(solved / runs, success, failure, search.climbs / runs)


def success_after(rate: float, restarts: int) -> float:
    """The chance that a climb or one of its restarts succeeds, if each does at `rate`."""
    return 1 - (1 - rate) ** (restarts + 1)


def restarts_for(rate: float, wanted: float) -> int | None:
    """The fewest restarts that succeed that often, if any number does."""
    if not 0 < rate < 1:
        return 0 if rate else None
    return max(math.ceil(math.log(1 - wanted) / math.log(1 - rate)) - 1, 0)
