"""Ratings of several players, and the sequential test, against simulated games."""

import math
import random
from collections import Counter

import pytest

from benchmarks.sprt import simulate
from plyground.rating.elo import Score
from plyground.rating.sprt import Decision, Sprt
from plyground.rating.standings import ratings


def chance_of(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def table_of(size, wins):
    places = range(size)
    return [[Score(wins[a, b], 0, wins[b, a]) for b in places] for a in places]


def test_two_players_differ_by_their_odds():
    first, second = ratings(table_of(2, Counter({(0, 1): 30, (1, 0): 10})))
    assert first.elo == pytest.approx(-second.elo)
    assert first.elo - second.elo == pytest.approx(400 * math.log10(30.5 / 10.5))


@pytest.mark.parametrize("games", [0, 2, 100_000])
def test_sweeps_stay_finite_and_in_order(games):
    found = ratings(table_of(6, Counter({(a, b): games for b in range(6) for a in range(b)})))
    assert all(-1e5 < each.interval[0] < each.elo < each.interval[1] < 1e5 for each in found)
    assert not games or found == sorted(found, reverse=True)


def test_the_intervals_hold_the_true_ratings():
    chance, true, inside = random.Random(1), (-200, -50, 0, 250), 0
    for _ in range(150):
        wins = Counter(
            (a, b) if chance.random() < chance_of(true[a] - true[b]) else (b, a)
            for b in range(4)
            for a in range(b)
            for _game in range(20)
        )
        pairs = zip(ratings(table_of(4, wins)), true, strict=True)
        inside += sum(low < elo < high for (_, (low, high)), elo in pairs)
    assert 0.92 < inside / 600 < 0.99


@pytest.mark.parametrize(
    ("kind", "elo"),
    [("no draws", 0), ("skewed", 0), ("openings decide", 50), ("skewed the other way", 50)],
)
def test_the_sequential_test_errs_as_seldom_as_it_says(kind, elo):
    assert simulate(kind, elo, 3000, random.Random(1)).errors < 0.055


def test_the_sequential_test_treats_both_players_alike():
    for seed in range(20):
        points = random.Random(seed).choices([0, 0.5, 1], [3, 2, 4], k=5000)
        decision, games = run_to_end(iter(points).__next__)
        mirrored = {Decision.A: Decision.B, Decision.B: Decision.A}.get(decision, decision)
        assert run_to_end((1 - each for each in points).__next__) == (mirrored, games)


def run_to_end(points):
    test, games = Sprt(), 0
    while test.decision is None:
        test.record(points())
        games += 1
    return test.decision, games


def test_a_sweep_and_a_run_of_draws_end_soon():
    assert run_to_end(lambda: 1.0) < (Decision.A, 25)
    assert run_to_end(lambda: 0.5)[0] is Decision.CLOSE
    assert run_to_end(lambda: 0.5)[1] < 60
