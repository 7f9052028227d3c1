"""The one scale on which ranks and levels stand."""

import itertools
import math

import pytest

from plyground import new_game, new_player
from plyground.games import level_set_of
from plyground.games.levels import Level, LevelSet, MonteCarlo, RankImitation
from plyground.games.ranks import RANKS, rank_of, rating_of
from plyground.players.rank import strategy_of_rank
from plyground.system.notices import receiving

LEVELS = LevelSet(
    "made up",
    (
        Level(RankImitation("20k", 1, 1.4), rating_of("20k")),
        Level(RankImitation("10k", 3, 1), 2 * rating_of("15k") - rating_of("20k")),
        Level(MonteCarlo(100, is_learned=True), rating_of("1k")),
        Level(MonteCarlo(400, is_learned=True), 2 * rating_of("1d") - rating_of("1k")),
    ),
)


def test_the_scale_is_that_of_online_go():
    """Its 1 dan begins at 1918, and its 5 kyu at 1546."""
    assert [rank_of(rating) for rating in (1545, 1547, 1918, 1919)] == ["6k", "5k", "1k", "1d"]
    assert [rank_of(rating_of(rank)) for rank in RANKS] == list(RANKS)
    assert (rank_of(100), rank_of(9000)) == ("30k", "6d")


def test_a_rank_between_two_levels_mixes_them():
    halfway = strategy_of_rank(LEVELS, "15k")
    assert (halfway.rank, halfway.draws, halfway.temperature) == pytest.approx(("15k", 2, 1.2))
    assert strategy_of_rank(LEVELS, "1d") == MonteCarlo(200, is_learned=True)
    assert strategy_of_rank(LEVELS, "6d") == MonteCarlo(400, is_learned=True)
    assert strategy_of_rank(LEVELS, "30k").draws == 1


def effort(strategy):
    if isinstance(strategy, MonteCarlo):
        return math.inf, strategy.sims
    return strategy.draws, -strategy.temperature


@pytest.mark.parametrize("size", [7, 9, 13, 19])
def test_each_level_lies_between_the_ranks_on_either_side_of_its_own(size):
    level_set, names = level_set_of(new_game(f"go:size={size}")), list(RANKS)
    efforts = [effort(strategy_of_rank(level_set, rank)) for rank in names]
    assert all(low <= high for low, high in itertools.pairwise(efforts))
    for level in level_set.levels[:-1]:
        place = names.index(rank_of(level.rating))
        assert efforts[max(place - 1, 0)] <= effort(level.strategy) <= efforts[place + 1]


@pytest.mark.parametrize("size", [5, 13, 19])
@pytest.mark.parametrize("rank", ["30k", "5k", "6d"])
def test_a_rank_plays_on_every_board_within_its_limits(size, rank):
    position = new_game(f"go:size={size}", "C3")
    result = new_player(f"mcts:rank={rank},sims=6", seed=1).think(position)
    assert result.move in position.legal_moves()[:-1]
    assert result.nodes <= 6


def test_a_rank_beyond_a_boards_levels_is_announced():
    position, notes = new_game("go:size=19"), []
    with receiving(notes.append):
        new_player("mcts:rank=5k").think(position)
        assert not notes
        new_player("mcts:rank=6d,sims=2").think(position)
    best = level_set_of(position).levels[-1].rank
    assert f"the strongest rank on this board is {best}" in str(notes[0])
