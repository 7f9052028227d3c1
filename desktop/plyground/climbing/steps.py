"""The algorithms in plain Python, as generators of steps. The tests hold the kernels to them."""

import math
import sys
from collections.abc import Generator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from plyground.climbing.methods import MAX_REPAIRS, Method, cooling_rate, max_climbs
from plyground.climbing.problem import Problem, Queens, Rng


class Step(NamedTuple):
    state: tuple[int, ...]
    h: int
    is_restart: bool = False
    temperature: float | None = None


class Tuning(NamedTuple):
    """The settings that the lab lets one change. None stands for the problem's own."""

    restarts: int | None = None
    temperature: float | None = None
    cooling: float | None = None
    """The factor by which the temperature falls after each try."""


USUAL = Tuning()


class StopReason(Enum):
    SOLVED = auto()
    LOCAL_OPTIMUM = auto()
    """Every neighbour is worse."""
    PLATEAU = auto()
    """No neighbour is better, and no sideways moves are left."""
    COOLED = auto()
    GAVE_UP = auto()


Steps: TypeAlias = Generator[Step, None, StopReason]


def steps(
    problem: Problem, method: Method, rng: Rng, sideways: int = 0, tuning: Tuning = USUAL
) -> Steps:
    """Runs `method` from the problem's current state, which it changes."""
    if method is Method.MIN_CONFLICTS:
        assert isinstance(problem, Queens)
        return min_conflicts(problem, rng)
    if method is Method.STEEPEST:
        return steepest(problem, rng, sideways)
    if method is Method.RESTART:
        return restart(problem, rng, sideways, tuning.restarts)
    if method is Method.ANNEALING:
        return annealing(problem, rng, tuning.temperature, tuning.cooling)
    return (stochastic if method is Method.STOCHASTIC else first_choice)(problem, rng)


def neighbours(problem: Problem) -> dict[int, int]:
    """The h after each legal move."""
    return {m: h for m in range(problem.moves) if (h := problem.neighbour_h(m)) is not None}


def steepest(problem: Problem, rng: Rng, sideways: int) -> Steps:
    sideways_moves = 0
    while problem.h:
        options = neighbours(problem)
        best = min(options.values(), default=math.inf)
        sideways_moves = sideways_moves + 1 if best == problem.h else 0
        if best > problem.h or sideways_moves > sideways:
            break
        yield _play(problem, _choice(rng, [move for move, h in options.items() if h == best]))
    return _stop_reason(problem)


def stochastic(problem: Problem, rng: Rng) -> Steps:
    """Picks among the improving moves, with a probability proportional to the improvement."""
    while pool := [m for m, h in neighbours(problem).items() for _ in range(problem.h - h)]:
        yield _play(problem, _choice(rng, pool))
    return _stop_reason(problem)


def first_choice(problem: Problem, rng: Rng) -> Steps:
    moves, untried = list(range(problem.moves)), problem.moves
    while problem.h and untried:
        pick, untried = rng.below(untried), untried - 1
        moves[pick], moves[untried] = moves[untried], moves[pick]
        if (h := problem.neighbour_h(moves[untried])) is not None and h < problem.h:
            yield _play(problem, moves[untried])
            untried = problem.moves
    return _stop_reason(problem)


def restart(problem: Problem, rng: Rng, sideways: int, restarts: int | None = None) -> Steps:
    for climb in range(max_climbs(problem, sideways) if restarts is None else restarts + 1):
        if climb:
            problem.randomize(rng)
            yield Step(problem.state, problem.h, is_restart=True)
        if (yield from steepest(problem, rng, sideways)) is StopReason.SOLVED:
            return StopReason.SOLVED
    return StopReason.GAVE_UP


def annealing(
    problem: Problem, rng: Rng, heat: float | None = None, cooling: float | None = None
) -> Steps:
    temperature, factor = heat or problem.initial_temperature, cooling or cooling_rate(problem)
    for _ in range(problem.tries):
        if not problem.h:
            break
        move = rng.below(problem.moves)
        if (h := problem.neighbour_h(move)) is not None and (
            h <= problem.h or rng.fraction() < math.exp((problem.h - h) / temperature)
        ):
            yield _play(problem, move)._replace(temperature=temperature)
        temperature = max(temperature * factor, sys.float_info.min)
    return StopReason.COOLED if problem.h else StopReason.SOLVED


def min_conflicts(queens: Queens, rng: Rng) -> Steps:
    for _ in range(MAX_REPAIRS):
        if not queens.h:
            break
        rows, n = queens.state, queens.size
        col = _choice(rng, [col for col in range(n) if queens.conflicts(col, rows[col])])
        counts = {row: queens.conflicts(col, row) for row in range(n) if row != rows[col]}
        fewest = min(counts.values())
        yield _play(queens, col * n + _choice(rng, [r for r in counts if counts[r] == fewest]))
    return StopReason.GAVE_UP if queens.h else StopReason.SOLVED


def _choice(rng: Rng, items: list[int]) -> int:
    return items[rng.below(len(items))]


def _play(problem: Problem, move: int) -> Step:
    problem.play(move)
    return Step(problem.state, problem.h)


def _stop_reason(problem: Problem) -> StopReason:
    if not problem.h:
        return StopReason.SOLVED
    is_flat = problem.h in neighbours(problem).values()
    return StopReason.PLATEAU if is_flat else StopReason.LOCAL_OPTIMUM
