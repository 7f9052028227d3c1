"""Traces agree with the compiled textbook searches."""

import random

import pytest

from plyground import StopFlag, new_game, new_player
from plyground.errors import ArrangementError
from plyground.search.alphabeta.deepening import value_of
from plyground.search.traces import Kind, Method, Settings, recording
from plyground.search.traces.comparison import Variant, compare, node_counts
from plyground.search.traces.layout import Layout
from plyground.search.traces.numbers import parse_tree
from plyground.search.traces.recording import record
from tests.games.samples import SMALL_VARIANTS, random_positions

TEXTBOOK = "(3 12 8) (2 4 6) (14 5 2)"


def true_value(position, is_max=True):
    if not position.legal_moves():
        return position.evaluation()
    values = []
    for move in position.legal_moves():
        position.play(move)
        values.append(true_value(position, not is_max))
        position.undo()
    return max(values) if is_max else min(values)


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return str(rng.randint(-5, 5))
    return f"({' '.join(random_tree(rng, depth - 1) for _ in range(rng.randint(2, 3)))})"


@pytest.mark.parametrize("spec", SMALL_VARIANTS)
def test_a_trace_has_the_kernels_move_value_and_nodes(spec):
    for position in random_positions(spec, 3):
        depth = 2 if len(position.legal_moves()) > 12 else 3
        plain = new_player(f"alphabeta:depth={depth},plain=true").think(position)
        traces = [
            record(position, Settings(method, depth, is_ordered))
            for method, is_ordered in (("minimax", 0), ("alphabeta", 0), ("alphabeta", 1))
            for method in [Method(method)]
        ]
        for trace in traces:
            assert (
                value_of(trace.steps[-1].score, position.game.evaluator(position).scale)
                == plain.value
            )
        assert (traces[1].steps[-1].best.move, traces[1].visited) == (plain.move, plain.nodes)
        assert node_counts(position, depth, lambda: None) == [trace.visited for trace in traces]


@pytest.mark.parametrize("spec", ["go:size=5", "othello:size=6", "tictactoe"])
def test_an_mcts_trace_has_the_kernels_tree_and_selects_by_ucb1(spec):
    trace = record(new_game(spec), Settings(Method.MCTS, sims=200, c=0.7, seed=3))
    result = new_player("mcts:plain=true,sims=200,c=0.7", seed=3).think(new_game(spec))
    visits = {child.move: trace.stats(child, trace.last)[1] for child in trace.root.children}
    assert visits == {each.move: each.nodes for each in result.candidates}
    assert trace.steps[-1].best.move == result.move
    selections = [(at, s.node) for at, s in enumerate(trace.steps) if s.kind is Kind.SELECT]
    assert selections
    for at, node in selections:
        assert node is max(node.parent.children, key=lambda each: sum(trace.ucb1(each, at)))


def test_the_whole_small_isolation_has_225_nodes_and_86_games():
    trace = record(new_game("isolation:rows=2,cols=3,blocked=c2"), Settings(Method.MINIMAX, 9))
    assert (trace.visited, Layout(trace, 0).columns) == (225, 86)


def test_the_textbooks_tree_skips_4_and_6():
    trace = record(parse_tree(TEXTBOOK), Settings(Method.ALPHABETA, 8))
    assert trace.steps[-1].score == 3
    assert [trace.walk_to(n).evaluation() for n in trace.nodes if n.skipped] == [4, 6]


@pytest.mark.parametrize("seed", range(30))
def test_a_nodes_score_is_exact_or_the_bound_that_it_says(seed):
    tree = parse_tree(" ".join(random_tree(random.Random(seed + n), 3) for n in (0, 99)))
    trace = record(tree, Settings(Method.ALPHABETA, 8, is_ordered=seed % 3 == 0))
    for node in (node for node in trace.nodes if not node.skipped):
        truth = true_value(trace.walk_to(node), node.depth % 2 == 0)
        error = truth - trace.steps[node.finished_at].score
        assert error == 0 or error * node.bound > 0


@pytest.mark.parametrize(
    "text", ["", "()", "(1 2", "1 2)", "1 x", "1000", "1.5", "(" * 99, "1 " * 27]
)
def test_a_bad_tree_is_refused(text):
    with pytest.raises(ArrangementError):
        parse_tree(text)


def test_a_tree_may_be_typed_in_any_brackets_and_with_an_input_method():
    assert parse_tree("[[１、−2], {+3}]").root == [[1, -2], [3]]


def test_a_layout_nests_without_overlap_and_folds():
    trace = record(new_game("othello"), Settings(Method.ALPHABETA, 4))
    layout = Layout(trace, 0, folded=[trace.root.children[1]])
    for node in trace.nodes:
        left = layout.lefts[node.index]
        for child in layout.children(node):
            assert layout.lefts[child.index] == left
            left += layout.widths[child.index]
    assert layout.widths[trace.root.children[1].index] == 1
    assert layout.visible_ancestor(trace.root.children[1].children[0]) is trace.root.children[1]


def test_a_tree_that_is_too_large_is_cut_short(monkeypatch):
    monkeypatch.setattr(recording, "MAX_NODES", 500)
    trace = record(new_game("go"), Settings(Method.MINIMAX, 9))
    assert (trace.is_complete, trace.visited) == (False, 501)


def test_the_comparison_ends_with_the_whole_game():
    measurements = compare(new_game("tictactoe", "a1 b2 c3"), StopFlag())
    last = {measured.variant: measured for measured in measurements}
    assert set(last) == set(Variant)
    assert last[Variant.MINIMAX].depth == 6
    assert last[Variant.MINIMAX].result.nodes > last[Variant.ALPHABETA].result.nodes
