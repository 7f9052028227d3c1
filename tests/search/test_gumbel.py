"""Gumbel's search and the stepping PUCT, with evaluators that know nothing."""

import pytest

from plyground import PlygroundError, new_game, search
from plyground.games.coaching import after
from plyground.games.rng import Rng
from plyground.search.evaluators import FunctionEvaluator
from plyground.search.mcts.gumbel import gumbel_search
from plyground.search.steps.puct import puct_steps
from plyground.search.traces import Kind, Method, Settings
from plyground.search.traces.recording import record
from tests.games.samples import random_game


def ignorant(position):
    return FunctionEvaluator(position, lambda leaf: 0)


def late_positions():
    games = (random_game("tictactoe", seed) for seed in range(25))
    return [p.copy() for game in games for p in game if p.to_move and len(p.moves) >= 5]


def best_moves(position):
    return search.solve(position, every_move=True).best


def test_with_enough_simulations_it_finds_the_solvers_moves():
    positions = late_positions()
    keys = [position.key for position in positions]
    found = gumbel_search(positions, ignorant(positions[0]), 200, Rng(1))
    assert [position.key for position in positions] == keys
    for position, (move, policy, _value) in zip(positions, found, strict=True):
        assert move in best_moves(position)
        assert sum(policy[each] for each in best_moves(position)) > 0.95
        assert sum(policy[each] for each in position.legal_moves()) == pytest.approx(1)
        assert sum(policy) == pytest.approx(1)


@pytest.mark.parametrize("simulations", [1, 2, 3, 7, 16, 50])
def test_its_noise_samples_the_policy_where_the_values_say_nothing(simulations):
    start = new_game("tictactoe:rows=2,cols=3,k=3" if simulations < 8 else "gomoku:size=9")
    found = gumbel_search([start] * 60, ignorant(start), simulations, Rng(1))
    assert len({each.move for each in found}) >= min(start.pass_move, 25)
    quiet = gumbel_search([start] * 5, ignorant(start), simulations, Rng(1), exploration=0)
    assert len({each.move for each in quiet}) == 1


def test_it_refuses_what_it_cannot_search():
    start, rng = new_game("tictactoe"), Rng(1)
    assert gumbel_search([], ignorant(start), 4, rng) == []
    for positions, simulations in (([start], 0), ([after(start, 0, 3, 1, 4, 2)], 4)):
        with pytest.raises(PlygroundError):
            gumbel_search(positions, ignorant(start), simulations, rng)
    with pytest.raises(ValueError, match="not made for"):
        gumbel_search([new_game("othello")], ignorant(start), 4, rng)
    with pytest.raises(ValueError, match="exploration"):
        gumbel_search([start], ignorant(start), 4, rng, float("nan"))


def uniform(position):
    return dict.fromkeys(position.legal_moves(), 1 / len(position.legal_moves())), 0.5


def test_the_stepping_puct_finds_the_solvers_moves():
    for position in late_positions():
        *_, last = puct_steps(position, 300, uniform, 1)
        root = last.path[0]
        visits = [child.visits for child in root.children]
        assert (root.visits, sum(visits)) == (300, 299)
        assert root.moves[visits.index(max(visits))] in best_moves(position)


def test_with_equal_values_puct_visits_by_the_priors_and_its_trace_shows_why():
    def network(position):
        moves = position.legal_moves()
        return {move: (1 + i) / sum(range(len(moves) + 1)) for i, move in enumerate(moves)}, 0.5

    start, settings = new_game("othello"), Settings(Method.MCTS, sims=101, c=1, network="any")
    trace = record(start, settings, network=network)
    for child in trace.root.children:
        assert trace.priors[child] == network(start)[0][child.move]
        assert trace.stats(child, trace.last)[1] == pytest.approx(100 * trace.priors[child], abs=2)
    for at, step in enumerate(trace.steps):
        if step.kind is Kind.SELECT:
            tried = [each for each in step.node.parent.children if each.created_at < at]
            bounds = [sum(trace.selection_terms(each, at)) for each in tried]
            assert sum(trace.selection_terms(step.node, at)) == max(bounds)
