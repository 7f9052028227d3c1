import itertools
import random
from collections import deque

import pytest

from plyground.climbing import landscape, puzzle, queens
from plyground.climbing.local_search import LocalSearch
from plyground.climbing.methods import Method, methods_for
from plyground.climbing.problem import Landscape, Puzzle, Queens, Rng
from plyground.climbing.steps import StopReason, neighbours, steps
from plyground.climbing.trials import trials
from plyground.errors import ArrangementError

PROBLEMS = {
    "1 queen": lambda: Queens(1),
    "8 queens": lambda: Queens(8),
    "13 queens": lambda: Queens(13),
    "manhattan": lambda: Puzzle(True),
    "misplaced": lambda: Puzzle(False),
    "landscape": lambda: Landscape(landscape.HEIGHTS),
}
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def attacking_pairs(rows):
    pairs = itertools.combinations(enumerate(rows), 2)
    return sum(abs(r - s) in (0, d - c) for (c, r), (d, s) in pairs)


def run(generator):
    made = []
    while True:
        try:
            made.append(next(generator))
        except StopIteration as end:
            return made, end.value


def slides(state):
    gap = state.index(0)
    for cell in range(9):
        if abs(cell // 3 - gap // 3) + abs(cell % 3 - gap % 3) == 1:
            after = list(state)
            after[gap], after[cell] = after[cell], 0
            yield tuple(after)


@pytest.fixture(scope="module")
def distances():
    found, queue = {GOAL: 0}, deque([GOAL])
    while queue:
        state = queue.popleft()
        for after in slides(state):
            if after not in found:
                found[after] = found[state] + 1
                queue.append(after)
    return found


@pytest.mark.parametrize("n", [1, 2, 5, 8])
def test_h_and_the_table_count_attacking_pairs(n):
    board, rng = Queens(n), Rng(n)
    for _ in range(20):
        board.randomize(rng)
        rows = board.state
        assert board.h == attacking_pairs(rows)
        for row, figures in enumerate(queens.table(board)):
            for col, h in enumerate(figures):
                moved = (*rows[:col], row, *rows[col + 1 :])
                assert h == (None if moved == rows else attacking_pairs(moved))


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_kernel_ends_where_its_plain_form_does(name):
    for method, seed in itertools.product(methods_for(PROBLEMS[name]()), range(4)):
        plain, fast, rng = PROBLEMS[name](), PROBLEMS[name](), (Rng(seed), Rng(seed))
        plain.randomize(rng[0])
        fast.randomize(rng[1])
        made, reason = run(steps(plain, method, rng[0], sideways=seed * 3))
        count = LocalSearch(fast, method, rng[1], seed * 3).climb()
        assert (fast.state, count) == (plain.state, sum(not step.is_restart for step in made))
        assert (reason is StopReason.SOLVED) == (fast.h == 0)


def test_the_textbooks_figures_for_8_queens():
    def measured(method, sideways, runs):
        return trials(Queens(8), method, runs, Rng(1), sideways)

    assert measured(Method.STEEPEST, 0, 50_000)[:3] == pytest.approx((0.14, 4.07, 3.06), rel=0.03)
    assert measured(Method.STEEPEST, 100, 20_000)[:3] == pytest.approx((0.944, 19, 62), rel=0.06)
    assert measured(Method.RESTART, 0, 10_000)[1::2] == pytest.approx((22.8, 7.1), rel=0.03)


def test_few_puzzles_are_solved_by_strict_climbing():
    rate = trials(Puzzle(True), Method.STEEPEST, 100_000, Rng(1)).success_rate
    assert rate == pytest.approx(0.003, abs=0.001)


@pytest.mark.parametrize("n", [4, 50, 51, 20_000])
def test_min_conflicts_solves_a_board(n):
    assert trials(board := Queens(n), Method.MIN_CONFLICTS, 1, Rng(1)).success_rate == 1
    for slope in (-1, 0, 1):
        assert len({row + slope * col for col, row in enumerate(board.state)}) == n


@pytest.mark.parametrize("method", Method)
def test_every_method_ends_on_a_board_with_no_solution(method):
    assert trials(Queens(3), method, 2, Rng(1)).success_rate == 0


@pytest.mark.parametrize("is_manhattan", [True, False])
def test_a_star_is_as_short_as_a_breadth_first_search(distances, is_manhattan):
    near = [state for state, moves in distances.items() if moves <= (31 if is_manhattan else 16)]
    for start in random.Random(1).sample(near, 10):
        states = puzzle.a_star(start, is_manhattan).states
        assert (states[0], states[-1], len(states) - 1) == (start, GOAL, distances[start])
        assert all(after in slides(before) for before, after in itertools.pairwise(states))


def test_exactly_the_unreachable_starts_are_called_unsolvable(distances):
    sampler, problem, rng = random.Random(1), Puzzle(True), Rng(1)
    for _ in range(200):
        problem.randomize(rng)
        assert problem.h <= distances[problem.state]
        if (state := tuple(sampler.sample(range(9), 9))) in distances:
            puzzle.check_solvable(state)
        else:
            with pytest.raises(ArrangementError, match="unsolvable"):
                puzzle.a_star(state, True)


def test_the_landscape_stops_a_climb_only_at_its_maxima_and_plateaus():
    hills, reasons = Landscape(landscape.HEIGHTS), {}
    for place in range(len(landscape.HEIGHTS)):
        hills.set_state([place])
        if min(neighbours(hills).values()) >= hills.h:
            reasons[place] = run(steps(hills, Method.STEEPEST, Rng(1)))[1]
    assert reasons == {
        **dict.fromkeys((*landscape.SHOULDER[:-1], *landscape.FLAT), StopReason.PLATEAU),
        landscape.GLOBAL[0]: StopReason.SOLVED,
        landscape.LOCAL[0]: StopReason.LOCAL_OPTIMUM,
    }


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_kernels_refuse_states_and_moves_out_of_range(name):
    problem = PROBLEMS[name]()
    for state in ([], [-1] * problem.size, [999] * problem.size):
        with pytest.raises(ValueError, match="no state"):
            problem.set_state(state)
    with pytest.raises(ValueError, match="not open"):
        problem.play(problem.moves)
