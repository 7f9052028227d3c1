"""PUCT, with networks whose right answers are known."""

import numpy as np
import pytest

from plyground import StopFlag, new_game
from plyground.games.rng import Rng
from plyground.models.network.evaluator import EvaluationCache, NetworkEvaluator
from plyground.search import Limits, puct
from plyground.search.mcts.tree import TreeCache

OWN, ENEMY, FORBIDDEN, CAPTURES = 1, 2, 10, 11
WIDTH = 81 + 3 + 81


def network(run, game="go"):
    return NetworkEvaluator(new_game(game), run)


def boards(planes):
    return np.frombuffer(planes, np.float32).reshape(-1, 24, 81)


def by_stones(planes, scalars):
    """Every move is alike, and whoever has more stones is ahead."""
    seen = boards(planes)
    rows = np.zeros((len(seen), WIDTH), np.float32)
    rows[:, 81] = -20
    rows[:, 82] = rows[:, 83] = seen[:, OWN].sum(1) - seen[:, ENEMY].sum(1) + 0.5
    return rows


def by_priors(planes, scalars):
    """Every position is even, and only captures are worth a look."""
    rows = np.zeros((len(boards(planes)), WIDTH), np.float32)
    rows[:, :81] = 20 * boards(planes)[:, CAPTURES]
    return rows


def in_atari():
    return new_game("go", "B2 B3 A3 C3 C2 J9 B4 J8 C4 H9")


@pytest.mark.parametrize("threads", [1, 3])
def test_values_alone_find_a_capture(threads):
    position = in_atari()
    result = puct(
        position,
        Limits(nodes=3000),
        rng=Rng(1),
        evaluator=network(by_stones),
        c=20,
        threads=threads,
    )
    assert position.format_move(result.move) == "D3"
    assert result.value > 0.3
    assert result.nodes == sum(each.nodes for each in result.candidates) == 3000
    assert position.moves == in_atari().moves


@pytest.mark.parametrize("seed", range(24))
def test_a_prior_comes_back_to_its_own_point_under_every_symmetry(seed):
    position = in_atari()
    assert (
        position.format_move(
            puct(position, Limits(nodes=1), rng=Rng(seed), evaluator=network(by_priors)).move
        )
        == "D3"
    )


def test_the_network_gets_batches_and_a_seed_repeats():
    sizes = []

    def run(planes, scalars):
        sizes.append(len(boards(planes)))
        assert len(scalars) == 16 * sizes[-1]
        return by_stones(planes, scalars)

    first, second = (
        puct(in_atari(), Limits(nodes=500), rng=Rng(5), evaluator=network(run)).candidates
        for _ in range(2)
    )
    assert first == second
    assert max(sizes) == 8


def test_only_the_given_moves_are_weighed():
    result = puct(
        in_atari(), Limits(nodes=50), rng=Rng(1), evaluator=network(by_priors), moves=[0, 1]
    )
    assert {each.move for each in result.candidates} <= {0, 1}


def test_the_tree_is_carried_to_the_next_move():
    position, memory = in_atari(), TreeCache()
    best = puct(
        position, Limits(nodes=2000), rng=Rng(1), evaluator=network(by_stones), reuse=memory
    ).candidates[0]
    position.play(best.move)
    result = puct(
        position, Limits(nodes=10), rng=Rng(1), evaluator=network(by_stones), reuse=memory
    )
    assert sum(each.nodes for each in result.candidates) > best.nodes / 2


def test_a_cache_saves_evaluations_and_changes_no_answer():
    def search(game, cache):
        asked, position = [], new_game(game, "B2 B3 A3 C3 C2")

        def run(planes, scalars):
            asked.append(len(boards(planes)))
            return by_stones(planes, scalars)

        evaluator = NetworkEvaluator(position, run, cache)
        result = puct(position, Limits(nodes=400), rng=Rng(1), evaluator=evaluator)
        return sum(asked), result.candidates

    cache, (evaluations, candidates) = EvaluationCache(), search("go", None)
    first, again = search("go", cache), search("go", cache)
    assert first[1] == again[1] == candidates
    assert (again[0], cache.misses) == (0, first[0])
    assert cache.hits + cache.misses == 2 * evaluations
    assert search("go:komi=0.5", cache)[0] == first[0]


def test_a_full_cache_forgets_its_oldest_positions():
    cache, position = EvaluationCache(), new_game("go")
    evaluator = NetworkEvaluator(position, by_stones, cache)

    def misses(moves, nodes):
        before = cache.misses
        puct(new_game("go", moves), Limits(nodes=nodes), rng=Rng(1), evaluator=evaluator)
        return cache.misses - before

    assert (misses("A1", 1), misses("A1", 1)) == (2, 0)
    assert misses("E5 E4", 25_000) > 15_000
    assert misses("A1", 1) == 2


@pytest.mark.parametrize("ahead", [1, -1])
def test_a_decided_game_is_played_for_points(ahead):
    def run(planes, scalars):
        rows = by_stones(planes, scalars)
        given = np.frombuffer(scalars, np.float32)[::4]
        rows[:, 82] = 20 * ahead * np.sign(given)
        return rows

    position = in_atari()
    result = puct(position, Limits(nodes=3000), rng=Rng(1), evaluator=network(run))
    assert position.format_move(result.move) == "D3"
    assert result.value == pytest.approx(-ahead)


def test_a_full_tree_goes_on_without_growing():
    assert (
        puct(
            new_game("go"), Limits(nodes=2000), rng=Rng(1), evaluator=network(by_stones), memory=1
        ).nodes
        == 2000
    )


def test_a_stopped_search_still_has_a_move():
    stop = StopFlag()
    stop.set()
    assert (
        puct(in_atari(), Limits(), rng=Rng(1), evaluator=network(by_stones), stop=stop).move
        in in_atari().legal_moves()
    )


@pytest.mark.parametrize("number", [np.nan, np.inf, -np.inf, 3e38])
def test_wild_numbers_give_a_legal_move(number):
    def run(planes, scalars):
        return np.full((len(boards(planes)), WIDTH), number, np.float32)

    result = puct(in_atari(), Limits(nodes=300), rng=Rng(1), evaluator=network(run))
    assert result.move in in_atari().legal_moves()
    assert -1 <= result.value <= 1


@pytest.mark.parametrize(
    "answer", [None, np.zeros((1, 3), "f4"), np.zeros((9, WIDTH), "f4"), "text"]
)
def test_a_wrong_answer_is_an_error(answer):
    with pytest.raises((ValueError, TypeError)):
        puct(
            in_atari(),
            Limits(nodes=10),
            rng=Rng(1),
            evaluator=network(lambda planes, scalars: answer),
        )


@pytest.mark.parametrize("threads", [1, 2])
def test_a_networks_error_ends_the_search_and_reaches_the_caller(threads):
    calls = iter(range(30))

    def run(planes, scalars):
        if next(calls, None) is None:
            raise KeyError("worn out")
        return by_stones(planes, scalars)

    with pytest.raises(KeyError, match="worn out"):
        puct(in_atari(), Limits(), rng=Rng(1), evaluator=network(run), threads=threads)
