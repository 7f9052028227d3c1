import math
from itertools import product

import pytest

from plyground.rating.elo import Score

SMALL_SCORES = [Score(*counts) for counts in product(range(7), repeat=3)]


@pytest.mark.parametrize(
    ("score", "elo"),
    # Ten to one is 400 by definition; the others are from FIDE's conversion table.
    [(Score(10, 0, 1), 400), (Score(64, 0, 36), 102), (Score(2, 2, 0), 193), (Score(3, 9, 3), 0)],
)
def test_elo_agrees_with_published_values(score, elo):
    assert score.elo == pytest.approx(elo, abs=3)


def test_swapping_the_players_mirrors_everything():
    for score in SMALL_SCORES:
        swapped = Score(score.losses, score.draws, score.wins)
        low, high = score.interval
        assert (swapped.elo, *swapped.interval) == pytest.approx((-score.elo, -high, -low))
        assert swapped.is_clear == score.is_clear


def test_the_interval_is_finite_and_holds_the_estimate():
    for score in [*SMALL_SCORES, Score(100_000), Score(0, 100_000), Score(99_999, 1)]:
        low, high = score.interval
        assert -math.inf < low <= score.elo <= high < math.inf, score
        assert low < high


def test_each_better_result_rates_higher():
    scores = [Score(0, 0, 9), Score(0, 1, 8), Score(1, 0, 8), Score(8, 1, 0), Score(9), Score(90)]
    ratings = [score.elo for score in scores]
    assert ratings == sorted(set(ratings))


@pytest.mark.parametrize("games", [20, 100])
@pytest.mark.parametrize(("win", "draw"), [(0.5, 0), (0.8, 0), (0.4, 0.3), (0.15, 0.8)])
def test_the_interval_covers_the_truth_about_95_times_in_100(games, win, draw):
    """Sums the exact chance of every result whose interval holds the true difference."""
    truth = -400 * math.log10(1 / (win + draw / 2) - 1)
    covered = 0
    for wins in range(games + 1):
        for draws in range(games - wins + 1):
            losses = games - wins - draws
            low, high = Score(wins, draws, losses).interval
            if low <= truth <= high:
                ways = math.comb(games, wins) * math.comb(games - wins, draws)
                covered += ways * win**wins * draw**draws * (1 - win - draw) ** losses
    assert 0.93 <= covered <= (0.97 if games == 100 else 0.995)


def test_only_enough_games_are_clear():
    assert not any(score.is_clear for score in (Score(), Score(2), Score(55, 0, 45), Score(0, 99)))
    assert all(score.is_clear for score in (Score(10), Score(35, 0, 65)))
