"""What both forms of Monte Carlo tree search count, choose and hold."""

import pytest

from plyground import new_game, search
from plyground.games.rng import Rng

each_form = pytest.mark.parametrize("mcts", [search.plain_mcts, search.mcts])


@each_form
@pytest.mark.parametrize("sims", [1, 2, 33, 1000])
def test_every_simulation_belongs_to_one_candidate(mcts, sims):
    result = mcts(new_game("go"), Rng(1), sims=sims)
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
    chosen = {mcts(position, Rng(seed), sims=5000).move for seed in range(5)}
    assert chosen == {position.parse_move(best)}


@each_form
def test_the_value_is_for_the_side_to_move(mcts):
    assert mcts(new_game("tictactoe", "a1 a2 b1 b2 a3"), Rng(1), sims=500).value == 1
    assert mcts(new_game("tictactoe", "a1 b1 b2"), Rng(1), sims=5000).value < -0.5
    assert mcts(new_game("go:komi=100"), Rng(1), sims=500).value == -1


@each_form
def test_a_larger_c_spreads_the_visits(mcts):
    narrow, wide = (mcts(new_game("tictactoe"), Rng(1), sims=3000, c=c) for c in (0.1, 100))
    assert narrow.candidates[0].nodes > 2 * wide.candidates[0].nodes


@each_form
def test_with_its_memory_full_it_goes_on_without_growing(mcts):
    # A megabyte cannot hold the 224 children of each of the 225 moves.
    position = new_game("tictactoe:rows=15,cols=15,k=3")
    roomy, cramped = (mcts(position, Rng(1), sims=5000, c=100, memory=mb) for mb in (64, 1))
    assert cramped.nodes == sum(each.nodes for each in cramped.candidates) == 5000
    assert all(each.line for each in roomy.candidates)
    assert not all(each.line for each in cramped.candidates)


def test_in_go_it_answers_a_pass_with_a_pass_only_when_that_wins():
    walls = " ".join(f"E{row} F{row}" for row in range(1, 10)) + " pass"
    for komi, passes in ((9.5, True), (8.5, False)):
        position = new_game(f"go:komi={komi}", walls)
        assert (search.mcts(position, Rng(1), sims=2000).move == position.pass_move) is passes
