"""The algorithms in plain Python, as generators of steps. The tests hold the kernels to them."""

import math
from collections.abc import Generator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from plyground.climbing.methods import MAX_REPAIRS, Method, cooling_rate, max_climbs
from plyground.climbing.problem import Dice, Problem, Queens


class Step(NamedTuple):
    state: tuple[int, ...]
    h: int
    is_restart: bool = False
    temperature: float | None = None


class Ending(Enum):
    SOLVED = auto()
    LOCAL_BEST = auto()
    """Every neighbour is worse."""
    PLATEAU = auto()
    """No neighbour is better, and no sideways moves are left."""
    COOLED = auto()
    GAVE_UP = auto()


Steps: TypeAlias = Generator[Step, None, Ending]


def steps(problem: Problem, method: Method, dice: Dice, sideways: int = 0) -> Steps:
    """Runs `method` from the problem's current state, which it changes."""
    if method is Method.MIN_CONFLICTS:
        assert isinstance(problem, Queens)
        return min_conflicts(problem, dice)
    if method.goes_sideways:
        return (steepest if method is Method.STEEPEST else restart)(problem, dice, sideways)
    plain = {Method.STOCHASTIC: stochastic, Method.FIRST_CHOICE: first_choice}
    return plain.get(method, annealing)(problem, dice)


def neighbours(problem: Problem) -> dict[int, int]:
    """The h after each legal move."""
    return {move: h for move in range(problem.moves) if (h := problem.after(move)) is not None}


def steepest(problem: Problem, dice: Dice, sideways: int) -> Steps:
    sideways_moves = 0
    while problem.h:
        options = neighbours(problem)
        best = min(options.values(), default=math.inf)
        sideways_moves = sideways_moves + 1 if best == problem.h else 0
        if best > problem.h or sideways_moves > sideways:
            break
        yield _play(problem, _choice(dice, [move for move, h in options.items() if h == best]))
    return _stop_reason(problem)


def stochastic(problem: Problem, dice: Dice) -> Steps:
    """Picks among the improving moves, with a probability proportional to the improvement."""
    while pool := [m for m, h in neighbours(problem).items() for _ in range(problem.h - h)]:
        yield _play(problem, _choice(dice, pool))
    return _stop_reason(problem)


def first_choice(problem: Problem, dice: Dice) -> Steps:
    moves, untried = list(range(problem.moves)), problem.moves
    while problem.h and untried:
        pick, untried = dice.below(untried), untried - 1
        moves[pick], moves[untried] = moves[untried], moves[pick]
        if (h := problem.after(moves[untried])) is not None and h < problem.h:
            yield _play(problem, moves[untried])
            untried = problem.moves
    return _stop_reason(problem)


def restart(problem: Problem, dice: Dice, sideways: int) -> Steps:
    for climb in range(max_climbs(problem, sideways)):
        if climb:
            problem.scramble(dice)
            yield Step(problem.state, problem.h, is_restart=True)
        if (yield from steepest(problem, dice, sideways)) is Ending.SOLVED:
            return Ending.SOLVED
    return Ending.GAVE_UP


def annealing(problem: Problem, dice: Dice) -> Steps:
    temperature, factor = problem.initial_temperature, cooling_rate(problem)
    for _ in range(problem.tries):
        if not problem.h:
            break
        move = dice.below(problem.moves)
        if (h := problem.after(move)) is not None and (
            h <= problem.h or dice.fraction() < math.exp((problem.h - h) / temperature)
        ):
            yield _play(problem, move)._replace(temperature=temperature)
        temperature *= factor
    return Ending.COOLED if problem.h else Ending.SOLVED


def min_conflicts(queens: Queens, dice: Dice) -> Steps:
    for _ in range(MAX_REPAIRS):
        if not queens.h:
            break
        rows, n = queens.state, queens.size
        col = _choice(dice, [col for col in range(n) if queens.conflicts(col, rows[col])])
        counts = {row: queens.conflicts(col, row) for row in range(n) if row != rows[col]}
        fewest = min(counts.values())
        yield _play(queens, col * n + _choice(dice, [r for r in counts if counts[r] == fewest]))
    return Ending.GAVE_UP if queens.h else Ending.SOLVED


def _choice(dice: Dice, items: list[int]) -> int:
    return items[dice.below(len(items))]


def _play(problem: Problem, move: int) -> Step:
    problem.play(move)
    return Step(problem.state, problem.h)


def _stop_reason(problem: Problem) -> Ending:
    if not problem.h:
        return Ending.SOLVED
    return Ending.PLATEAU if problem.h in neighbours(problem).values() else Ending.LOCAL_BEST
