"""Statistics of many runs of one algorithm."""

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
