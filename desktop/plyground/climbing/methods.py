"""The methods of local search, and what both their forms share."""

from enum import StrEnum

from plyground.climbing.problem import Problem, Queens

MOST_CLIMBS = 10_000
MOST_LOOKS = 1_000_000_000
"""About how many neighbours all the climbs of one run of `restart` may look at."""
MOST_REPAIRS = 2000
GREEDY_FROM = 50
"""From this many queens, min-conflicts places them greedily to begin with."""
MOST_SCANNED = 200
"""Queens, for the methods that may look at every square."""


class Method(StrEnum):
    STEEPEST = "steepest"
    STOCHASTIC = "stochastic"
    FIRST_CHOICE = "first-choice"
    RESTART = "restart"
    ANNEALING = "annealing"
    MIN_CONFLICTS = "min-conflicts"

    @property
    def goes_sideways(self) -> bool:
        return self in (Method.STEEPEST, Method.RESTART)


def methods_for(problem: Problem) -> list[Method]:
    return list(Method)[: None if isinstance(problem, Queens) else -1]


def most_climbs(problem: Problem, sideways: int) -> int:
    return max(1, min(MOST_LOOKS // (problem.moves * (problem.size + sideways)), MOST_CLIMBS))


def cooling(problem: Problem) -> float:
    """What the temperature is multiplied by after each try."""
    return float((problem.coldest / problem.hottest) ** (1 / problem.tries))
