"""The network's search, with judges whose right answers are known."""

import numpy as np
import pytest

from plyground import PlygroundError, StopFlag, new_game
from plyground.games.rng import Rng
from plyground.search import puct
from plyground.search.tree import Memory

OWN, ENEMY, FORBIDDEN, CAPTURES = 1, 2, 10, 11


def boards(planes):
    return np.frombuffer(planes, np.float32).reshape(-1, 24, 81)


def by_stones(planes, terms):
    """Every move is alike, and whoever has more stones is ahead."""
    seen = boards(planes)
    rows = np.zeros((len(seen), 84), np.float32)
    rows[:, 81] = -20
    rows[:, 82] = rows[:, 83] = seen[:, OWN].sum(1) - seen[:, ENEMY].sum(1) + 0.5
    return rows


def by_priors(planes, terms):
    """Every position is even, and only captures are worth a look."""
    rows = np.zeros((len(boards(planes)), 84), np.float32)
    rows[:, :81] = 20 * boards(planes)[:, CAPTURES]
    return rows


def in_atari():
    return new_game("go", "B2 B3 A3 C3 C2 J9 B4 J8 C4 H9")


@pytest.mark.parametrize("threads", [1, 3])
def test_values_alone_find_a_capture(threads):
    position = in_atari()
    result = puct(position, Rng(1), by_stones, sims=3000, c=20, threads=threads)
    assert position.format_move(result.move) == "D3"
    assert result.value > 0.3
    assert result.nodes == sum(each.nodes for each in result.candidates) == 3000
    assert position.moves == in_atari().moves


@pytest.mark.parametrize("seed", range(24))
def test_a_prior_comes_back_to_its_own_point_under_every_symmetry(seed):
    position = in_atari()
    assert position.format_move(puct(position, Rng(seed), by_priors, sims=1).move) == "D3"


def test_the_judge_gets_batches_and_a_seed_repeats():
    sizes = []

    def judge(planes, terms):
        sizes.append(len(boards(planes)))
        assert len(terms) == 16 * sizes[-1]
        return by_stones(planes, terms)

    first, second = (puct(in_atari(), Rng(5), judge, sims=500).candidates for _ in range(2))
    assert first == second
    assert max(sizes) == 8


def test_only_the_given_moves_are_weighed():
    result = puct(in_atari(), Rng(1), by_priors, sims=50, moves=[0, 1])
    assert {each.move for each in result.candidates} <= {0, 1}


def test_the_tree_is_carried_to_the_next_move():
    position, memory = in_atari(), Memory()
    best = puct(position, Rng(1), by_stones, sims=2000, earlier=memory).candidates[0]
    position.play(best.move)
    result = puct(position, Rng(1), by_stones, sims=10, earlier=memory)
    assert sum(each.nodes for each in result.candidates) > best.nodes / 2


def test_a_full_tree_goes_on_without_growing():
    assert puct(new_game("go"), Rng(1), by_stones, sims=2000, memory=1).nodes == 2000


def test_a_stopped_search_still_has_a_move():
    stop = StopFlag()
    stop.set()
    assert puct(in_atari(), Rng(1), by_stones, stop=stop).move in in_atari().legal_moves()


@pytest.mark.parametrize("number", [np.nan, np.inf, -np.inf, 3e38])
def test_wild_numbers_give_a_legal_move(number):
    def judge(planes, terms):
        return np.full((len(boards(planes)), 84), number, np.float32)

    result = puct(in_atari(), Rng(1), judge, sims=300)
    assert result.move in in_atari().legal_moves()
    assert -1 <= result.value <= 1


@pytest.mark.parametrize("answer", [None, np.zeros((1, 3), "f4"), np.zeros((9, 84), "f4"), "text"])
def test_a_wrong_answer_is_an_error(answer):
    with pytest.raises((ValueError, TypeError)):
        puct(in_atari(), Rng(1), lambda planes, terms: answer, sims=10)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_judges_error_ends_the_search_and_reaches_the_caller(threads):
    calls = iter(range(30))

    def judge(planes, terms):
        if next(calls, None) is None:
            raise KeyError("worn out")
        return by_stones(planes, terms)

    with pytest.raises(KeyError, match="worn out"):
        puct(in_atari(), Rng(1), judge, threads=threads)


def test_a_game_with_no_senses_is_refused():
    with pytest.raises(PlygroundError, match="no network can see othello"):
        puct(new_game("othello"), Rng(1), by_stones, sims=1)
