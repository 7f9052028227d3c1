"""Holds the kernels to the plain Python forms, node for node."""

from collections import Counter

import pytest

from plyground import new_game, search
from plyground.games.rng import Rng
from plyground.search import Limits
from plyground.search.alphabeta.deepening import value_of
from plyground.search.steps import alphabeta_steps, mcts_steps, minimax_steps
from plyground.search.steps.mcts import Phase
from plyground.search.steps.tree import Event
from tests.games.samples import SMALL_VARIANTS, VARIANTS, random_positions


def run(generator):
    """Its steps, and what it returns."""
    steps = []
    while True:
        try:
            steps.append(next(generator))
        except StopIteration as end:
            return steps, end.value


@pytest.mark.parametrize("spec", SMALL_VARIANTS)
@pytest.mark.parametrize(
    ("kernel", "form"),
    [(search.minimax, minimax_steps), (search.plain_alphabeta, alphabeta_steps)],
    ids=["minimax", "alphabeta"],
)
def test_depth_limited_kernels_visit_the_same_nodes(spec, kernel, form):
    for position in random_positions(spec, 6):
        depth = 2 if len(position.legal_moves()) > 12 else 3 if spec.startswith("go") else 4
        steps, (score, move) = run(form(position, depth))
        entered = [step.path for step in steps if step.event is Event.ENTER]
        result = kernel(position, Limits(depth=depth))
        assert (result.move, result.nodes) == (move, len(entered))
        assert result.value == value_of(score, position.game.evaluator(position).scale)
        below = Counter(path[0] for path in entered if path)
        assert {each.move: each.nodes for each in result.candidates} == below


@pytest.mark.parametrize("spec", VARIANTS)
def test_the_mcts_kernel_grows_the_same_tree(spec):
    for seed, position in enumerate(random_positions(spec, 2)):
        assert_same_tree(position, 150, seed, c=(1.4, 0.3)[seed])


def test_the_mcts_kernel_still_agrees_after_many_visits():
    assert_same_tree(new_game("tictactoe", "b1"), 12_000, seed=1, c=1.0)


def assert_same_tree(position, sims, seed, c):
    _, root = run(mcts_steps(position, sims, Rng(seed), c))
    result = search.uct(position, Limits(nodes=sims), rng=Rng(seed), c=c)
    children = dict(zip(root.moves, root.children, strict=False))
    assert {each.move for each in result.candidates} == set(children)
    for each in result.candidates:
        child = children[each.move]
        assert each.nodes == child.visits
        assert each.value == pytest.approx(2 * child.wins / child.visits - 1)
    assert children[result.move].visits == max(child.visits for child in root.children)


def test_the_small_isolation_tree_has_225_nodes_and_86_games():
    steps, _ = run(minimax_steps(new_game("isolation:rows=2,cols=3,blocked=c2"), 9))
    events = Counter(step.event for step in steps)
    assert (events[Event.ENTER], events[Event.LEAF]) == (225, 86)


def test_a_cut_comes_exactly_when_a_window_closes():
    steps, _ = run(alphabeta_steps(new_game("tictactoe"), 3))
    closed = [s.path for s in steps if s.event is Event.BACK_UP and s.window[0] >= s.window[1]]
    assert [step.path for step in steps if step.event is Event.CUT] == closed != []


def test_mcts_goes_through_its_four_phases():
    steps, _ = run(mcts_steps(new_game("tictactoe"), 10, Rng(1)))
    from_the_root = [Phase.EXPAND, Phase.SIMULATE, Phase.BACK_UP]
    assert [step.phase for step in steps] == from_the_root * 9 + [Phase.SELECT, *from_the_root]


@pytest.mark.parametrize(
    "form", [minimax_steps, alphabeta_steps, lambda position, n: mcts_steps(position, n, Rng(1))]
)
def test_stepping_leaves_the_position_alone(form):
    position = new_game("othello")
    assert all(position.moves == [] for _ in form(position, 3))
