"""The local search algorithms, and the limits that their compiled and plain forms share."""

from enum import StrEnum

from plyground.climbing.problem import Problem, Queens

MAX_CLIMBS = 10_000
MAX_EVALUATIONS = 1_000_000_000
"""About how many neighbours one run of random restarts may evaluate in all."""
MAX_REPAIRS = 2000
GREEDY_FROM = 50
"""The number of queens from which min-conflicts starts from a greedy placement."""
MAX_SCANNED = 200
"""The most queens for the algorithms that may evaluate every square."""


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


def max_climbs(problem: Problem, sideways: int) -> int:
    return max(1, min(MAX_EVALUATIONS // (problem.moves * (problem.size + sideways)), MAX_CLIMBS))


def cooling_rate(problem: Problem) -> float:
    """The factor by which simulated annealing multiplies the temperature after each try."""
    return float((problem.final_temperature / problem.initial_temperature) ** (1 / problem.tries))
