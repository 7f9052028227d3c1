"""Minimax and both forms of alpha-beta, against known results and against each other."""

import itertools
import json
from pathlib import Path

import pytest

from plyground import Position, Side, StopFlag, new_game, new_player, search
from plyground.games.rng import Rng
from plyground.search import Limits
from plyground.search.alphabeta.tt import TableCache
from plyground.search.evaluators import FunctionEvaluator
from tests.games.samples import VARIANTS, names, random_game, random_positions

SOLVED = Path(__file__).parents[2] / "../shared/cases/isolation-solved.jsonl"
TO_THE_END = 100

each_search = pytest.mark.parametrize(
    "player", ["minimax:depth=9", "alphabeta:depth=9,plain=true", "alphabeta:depth=9"]
)


def solve(position: Position) -> float:
    """For the first side."""
    if outcome := position.raw_outcome():
        return outcome.winner.sign if outcome.winner else 0
    return position.to_move.sign * search.pvs(position, Limits(depth=TO_THE_END), rng=Rng(1)).value


def moves_worth(position: Position, value: int) -> set[str]:
    """The moves after which best play gives the mover `value`."""
    sign, found = position.to_move.sign, []
    for move in position.legal_moves():
        position.play(move)
        if sign * solve(position) == value:
            found.append(move)
        position.undo()
    return names(position, found)


def test_minimax_visits_the_whole_tree():
    result = search.minimax(new_game("tictactoe"), Limits(depth=9))
    assert (result.nodes, result.value, result.depth) == (549_946, 0, 9)
    assert (
        search.minimax(new_game("isolation:rows=2,cols=3,blocked=c2"), Limits(depth=9)).nodes == 225
    )


@pytest.mark.parametrize("spec", VARIANTS)
def test_plain_alphabeta_gives_minimaxs_move_and_value(spec):
    for position in random_positions(spec, 10):
        depth = 2 if position.pass_move > 64 else 3 if spec.startswith("go") else 4
        full = search.minimax(position, Limits(depth=depth))
        pruned = search.plain_alphabeta(position, Limits(depth=depth))
        assert (pruned.move, pruned.value) == (full.move, full.value)
        assert pruned.nodes <= full.nodes
        assert_candidates_hold(pruned, full)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("spec", [spec for spec in VARIANTS if spec.startswith("othello")])
def test_the_table_and_the_ordering_do_not_change_the_value(spec, threads):
    """Only in Othello does the default form have the textbook's moves and evaluation."""
    for seed, position in enumerate(random_positions(spec, 30)):
        ordered = search.pvs(position, Limits(depth=5), rng=Rng(seed), threads=threads)
        assert ordered.value == search.plain_alphabeta(position, Limits(depth=5)).value
        if threads == 1:  # A helper may be a ply ahead, and know more.
            assert_candidates_hold(ordered, search.minimax(position, Limits(depth=ordered.depth)))


def assert_candidates_hold(result, full):
    truth = {each.move: each.value for each in full.candidates}
    assert {each.move for each in result.candidates} == set(truth)
    assert result.candidates[0].exact
    for each in result.candidates:
        assert each.value == truth[each.move] if each.exact else each.value >= truth[each.move]


def test_the_table_and_the_ordering_save_nodes():
    position = new_game("othello", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7")
    plain = search.plain_alphabeta(position, Limits(depth=8))
    assert search.pvs(position, Limits(depth=8), rng=Rng(1)).nodes < plain.nodes / 3


@each_search
@pytest.mark.parametrize("side", Side)
def test_it_never_loses_at_tictactoe_over_every_line(player, side):
    position, thinker = new_game("tictactoe"), new_player(player, seed=1)

    def winners() -> set[Side | None]:
        if outcome := position.raw_outcome():
            return {outcome.winner}
        found = set()
        ours = position.to_move is side
        for move in [thinker.think(position).move] if ours else position.legal_moves():
            position.play(move)
            found |= winners()
            position.undo()
        return found

    assert winners() == {side, None}


@each_search
def test_it_takes_the_quicker_win_and_the_slower_loss(player):
    thinker = new_player(player, seed=1)
    winning = new_game("tictactoe", "a1 b1 b2 c1")  # a2 and a3 win too, but later
    result = thinker.think(winning)
    assert (winning.format_move(result.move), result.value) == ("c3", 1)
    losing = new_game("tictactoe", "a1 b1 b2")  # anything but c3 loses at once
    result = thinker.think(losing)
    assert (losing.format_move(result.move), result.value) == ("c3", -1)


@pytest.mark.parametrize("spec", ["isolation:rows=4,cols=4", "othello:size=4", "tictactoe:cols=4"])
def test_through_the_table_a_decided_game_is_as_long_as_it_should_be(spec):
    def length(position, think):
        position = position.copy()
        while position.to_move:
            position.play(think(position).move)
        return len(position.moves), position.outcome().winner

    for position in random_positions(spec, 12):
        expected = length(position, lambda p: search.plain_alphabeta(p, Limits(depth=TO_THE_END)))
        found = length(position, lambda p: search.pvs(p, Limits(depth=TO_THE_END), rng=Rng(1)))
        assert found == expected or found[1] is expected[1] is None


@pytest.mark.parametrize("think", [search.minimax, search.plain_alphabeta])
def test_deepening_ends_with_the_game_or_at_its_depth(think):
    assert think(new_game("tictactoe"), Limits(time=600)).depth == 9
    assert think(new_game("tictactoe", "a1 b1 b2 c1"), Limits(time=600)).depth == 1
    deepened = think(new_game("othello"), Limits(depth=4, time=600))
    passes = [think(new_game("othello"), Limits(depth=depth)) for depth in (1, 2, 3, 4)]
    assert (deepened.depth, deepened.value) == (4, passes[-1].value)
    assert deepened.nodes == sum(each.nodes for each in passes)


def test_the_expected_line_leads_to_the_value():
    position = new_game("tictactoe", "a1 b1")
    best = search.plain_alphabeta(position, Limits(depth=9)).candidates[0]
    for move in (best.move, *best.line):
        position.play(move)
    assert (best.value, position.outcome().winner) == (1, Side.FIRST)


@pytest.mark.parametrize(
    ("spec", "moves", "value", "expected"),
    [
        ("tictactoe", "a1", 0, "b2"),
        ("tictactoe", "b1", 0, "a1 c1 b2 b3"),
        ("tictactoe", "b2", 0, "a1 c1 a3 c3"),
        ("tictactoe:cols=4", "", 1, "a1 b1 c1 d1 b2 c2 a3 b3 c3 d3"),
        ("isolation:rows=2,cols=3,blocked=c2", "", 1, "a1 c1 a2"),
        ("isolation:rows=2,cols=3,blocked=c2", "a1 b2", 1, "b1"),
        ("isolation:rows=3,cols=3", "", 1, "b2"),
        ("isolation:rows=3,cols=3,variant=crater", "", 1, "b2"),
    ],
)
def test_the_known_best_moves(spec, moves, value, expected):
    assert moves_worth(new_game(spec, moves), value) == set(expected.split())


@pytest.mark.parametrize(
    ("spec", "value"),
    [
        ("tictactoe:rows=4,cols=4", 1),
        ("tictactoe:rows=4,cols=4,k=4", 0),
        ("isolation:rows=3,cols=3,variant=knight", -1),
        ("isolation:variant=knight", -1),
        *(
            (f"isolation:rows={rows},cols=4,variant={variant}", -1)
            for rows in (3, 4)
            for variant in ("queen", "crater", "knight")
        ),
    ],
)
def test_the_known_results(spec, value):
    assert solve(new_game(spec)) == value


@pytest.mark.skipif(not SOLVED.exists(), reason="the solved positions are not in the repository")
def test_solved_isolation_positions():
    cases = [json.loads(line) for line in SOLVED.read_text().splitlines()]
    assert len(cases) == 30
    for case in cases:
        position = new_game(case["game"], case["moves"])
        assert names(position, position.legal_moves()) == set(case["legal"])
        assert moves_worth(position, 1) == set(case["winning"])


@pytest.mark.parametrize(
    ("moves", "good"),
    [
        ("h8 a1 i8 a15 j8", "g8 k8"),  # an open three
        ("h8 a1 i8 a15 k8", "g8 j8 l8"),  # a broken one
        ("h8 g8 i8 a15 j8 o1 k8", "l8"),  # a four
    ],
)
@pytest.mark.parametrize("player", ["alphabeta:depth=1", "mcts:sims=1000"])
def test_at_five_in_a_row_it_meets_a_threat(player, moves, good):
    position = new_game("tictactoe:rows=15,cols=15,k=5", moves)
    assert position.format_move(new_player(player, 1).think(position).move) in good.split()


def test_at_five_in_a_row_it_finds_a_double_three():
    position = new_game("tictactoe:rows=15,cols=15,k=5", "f8 a1 g8 a15 h6 o1 h7 o15")
    assert search.pvs(position, Limits(depth=3), rng=Rng(1)).value == 1


def test_only_a_search_on_time_alone_keeps_its_table():
    position, reuse = new_game("isolation:rows=4,cols=5", "a1 e4"), TableCache()

    def nodes(start, limits):
        return search.pvs(start, limits, rng=Rng(1), reuse=reuse).nodes

    fixed, first = nodes(position, Limits(depth=6)), nodes(position, Limits(time=600))
    assert nodes(position, Limits(time=600)) < first / 2
    assert nodes(position, Limits(depth=6)) == fixed
    other = new_game("isolation:rows=4,cols=5,variant=crater", "a1 e4")
    assert nodes(other, Limits(time=600)) == search.pvs(other, Limits(time=600), rng=Rng(1)).nodes


def test_a_stopped_iteration_gives_the_better_move_that_it_has_found():
    """Each search is stopped at its evaluator's nth call, for every n through the third ply."""
    improved = 0
    for seed in range(4):
        position = next(
            p for p in random_game("isolation:rows=4,cols=5", seed) if len(p.moves) == 3
        )

        def stopped_at(last, depth, position=position, moves=None):
            stop, calls = StopFlag(), itertools.count(1)

            def evaluate(leaf):
                if next(calls) == last:
                    stop.set()
                return leaf.key % 100

            evaluator = FunctionEvaluator(position, evaluate)
            options = {"evaluator": evaluator, "stop": stop, "moves": moves}
            return search.pvs(position, Limits(depth=depth), rng=Rng(1), **options)

        deeper = {m: stopped_at(0, 3, moves=[m]).value for m in position.legal_moves()}
        shallow = stopped_at(0, 2).move
        for result in (stopped_at(last, 3) for last in range(1, 250, 3)):
            if result.depth == 2:
                assert deeper[result.move] >= deeper[shallow]
                assert sorted(each.move for each in result.candidates) == position.legal_moves()
                improved += deeper[result.move] > deeper[shallow]
    assert improved
