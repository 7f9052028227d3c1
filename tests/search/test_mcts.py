"""What both forms of Monte Carlo tree search count, choose and hold."""

import pytest

from plyground import new_game, search
from plyground.games.rng import Rng
from plyground.search import Limits
from plyground.search.mcts.tree import TreeCache
from tests.games.samples import random_positions

each_form = pytest.mark.parametrize("mcts", [search.uct, search.rave])


@each_form
@pytest.mark.parametrize("sims", [1, 2, 33, 1000])
def test_every_simulation_belongs_to_one_candidate(mcts, sims):
    result = mcts(new_game("go"), Limits(nodes=sims), rng=Rng(1))
    visits = [each.nodes for each in result.candidates]
    assert result.nodes == sum(visits) == sims
    assert visits == sorted(visits, reverse=True)
    assert result.depth is None


@each_form
@pytest.mark.parametrize(
    ("moves", "best"), [("a1 a2 b1 b2", "c1"), ("a1 b2 b1", "c1"), ("a1", "b2")]
)
def test_it_wins_blocks_and_finds_the_only_draw(mcts, moves, best):
    position = new_game("tictactoe", moves)
    chosen = {mcts(position, Limits(nodes=5000), rng=Rng(seed)).move for seed in range(5)}
    assert chosen == {position.parse_move(best)}


@each_form
def test_the_value_is_for_the_side_to_move(mcts):
    assert mcts(new_game("tictactoe", "a1 a2 b1 b2 a3"), Limits(nodes=500), rng=Rng(1)).value == 1
    assert mcts(new_game("tictactoe", "a1 b1 b2"), Limits(nodes=5000), rng=Rng(1)).value < -0.5
    assert mcts(new_game("go:komi=100"), Limits(nodes=500), rng=Rng(1)).value == -1


@each_form
def test_a_larger_c_spreads_the_visits(mcts):
    narrow, wide = (
        mcts(new_game("tictactoe"), Limits(nodes=3000), rng=Rng(1), c=c) for c in (0.1, 100)
    )
    assert narrow.candidates[0].nodes > 2 * wide.candidates[0].nodes


@each_form
def test_with_its_memory_full_it_goes_on_without_growing(mcts):
    # A megabyte cannot hold the 360 children of each of the 361 moves.
    position = new_game("go:size=19")
    roomy, cramped = (
        mcts(position, Limits(nodes=2500), rng=Rng(1), c=100, memory=mb) for mb in (64, 1)
    )
    assert cramped.nodes == sum(each.nodes for each in cramped.candidates) == 2500
    assert all(each.line for each in roomy.candidates)
    assert not all(each.line for each in cramped.candidates)


def test_in_go_it_answers_a_pass_with_a_pass_only_when_that_wins():
    walls = " ".join(f"E{row} F{row}" for row in range(1, 10)) + " pass"
    for komi, passes in ((9.5, True), (8.5, False)):
        position = new_game(f"go:komi={komi}", walls)
        assert (
            search.rave(position, Limits(nodes=2000), rng=Rng(1)).move == position.pass_move
        ) is passes


@pytest.mark.parametrize("spec", ["tictactoe:cols=4", "isolation:rows=4,cols=4", "othello:size=4"])
def test_it_ends_with_a_proof_that_agrees_with_the_textbook(spec):
    for seed, position in enumerate(random_positions(spec, 20)):
        proven, truth = (
            search.rave(position, Limits(), rng=Rng(seed)),
            search.plain_alphabeta(position, Limits(depth=40)),
        )
        assert proven.value == truth.value
        alone = (
            search.minimax(position, Limits(depth=40), moves=[proven.move]) if seed % 2 else truth
        )
        assert alone.value == truth.value


def test_it_starts_from_what_the_last_search_grew():
    position, memory = new_game("go"), TreeCache()
    first = search.rave(position, Limits(nodes=2000), rng=Rng(1), reuse=memory).candidates[0]
    for move in (first.move, first.line[0]):
        position.play(move)
    second = search.rave(position, Limits(nodes=10), rng=Rng(1), reuse=memory)
    assert second.nodes == 10 < sum(each.nodes for each in second.candidates) < first.nodes
    for each in second.candidates:
        line = position.copy()
        for move in (each.move, *each.line):
            line.play(move)


@pytest.mark.parametrize(
    "other", [new_game("go:komi=0"), new_game("go", "A1"), new_game("othello")]
)
def test_a_tree_from_another_game_is_not_used(other):
    memory = TreeCache()
    move = search.rave(new_game("go"), Limits(nodes=500), rng=Rng(1), reuse=memory).move
    if other.spec == "go:komi=0":
        other.play(move)
    result = search.rave(other, Limits(nodes=10), rng=Rng(1), reuse=memory)
    assert sum(each.nodes for each in result.candidates) == 10


def test_an_inherited_tree_is_confined_too():
    position, memory = new_game("go"), TreeCache()
    first = search.rave(position, Limits(nodes=1000), rng=Rng(1), reuse=memory).candidates[0]
    position.play(first.move)
    allowed = [move for move in position.legal_moves()[:5] if move != first.line[0]]
    result = search.rave(position, Limits(nodes=10), rng=Rng(1), reuse=memory, moves=allowed)
    assert {each.move for each in result.candidates} <= set(allowed)


@pytest.mark.parametrize("spec", ["go", "othello", "tictactoe"])
@pytest.mark.parametrize("sims", [1, 2000])
def test_threads_lose_no_simulation(spec, sims):
    result = search.rave(new_game(spec), Limits(nodes=sims), rng=Rng(1), threads=3, memory=1)
    assert result.nodes == sum(each.nodes for each in result.candidates) == sims
