"""Simulates `match --sprt` on several kinds of players, and prints how often it errs."""

import random
import sys
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from plyground.cli.matches import SPRT_GAMES
from plyground.rating.elo import expected_score
from plyground.rating.sprt import MARGIN, Decision, Sprt

RUNS = 10_000
PAIRS = [(0, 0), (0, 0.5), (0, 1), (1, 0.5), (1, 1)]
"""A's points in the two games of an opening. Only their sum matters to the test."""


def independent(score: float, draws: float = 0) -> list[float]:
    win, loss = score - draws / 2, 1 - score - draws / 2
    return [loss**2, 2 * loss * draws, 2 * win * loss + draws**2, 2 * win * draws, win**2]


def decided_by_openings(score: float) -> list[float]:
    """Four openings in five are won by the same side, whoever plays it."""
    chances = [each / 5 for each in independent(0.5 + 5 * (score - 0.5))]
    chances[2] += 4 / 5
    return chances


def correlated(score: float) -> list[float]:
    """Half of the openings suit one player so well that it wins from both sides."""
    sweeps = [1 - score, 0, 0, 0, score]
    return [(a + b) / 2 for a, b in zip(sweeps, independent(score), strict=True)]


def skewed(score: float) -> list[float]:
    """A often edges a pair, and now and then loses both games."""
    return [1 - score / 0.75, 0, 0, score / 0.75, 0]


KINDS = {
    "no draws": independent,
    "30% draws": lambda score: independent(score, 0.3),
    "60% draws": lambda score: independent(score, 0.6),
    "openings decide": decided_by_openings,
    "correlated pairs": correlated,
    "skewed": skewed,
    "skewed the other way": lambda score: skewed(1 - score)[::-1],
}
"""The chance of each of PAIRS, given A's expected score."""


class Rates(NamedTuple):
    errors: float
    """The share of false alarms between equal players, or else of misses, undecided or not."""
    games: float


def simulate(kind: str, elo: float, runs: int, rng: random.Random) -> Rates:
    weights = list(accumulate(KINDS[kind](expected_score(elo))))
    decisions, games = Counter(), 0
    for _ in range(runs):
        test, last = Sprt(), games + SPRT_GAMES
        while test.decision is None and games < last:
            for points in rng.choices(PAIRS, cum_weights=weights)[0]:
                test.record(points)
            games += 2
        decisions[test.decision] += 1
    errors = runs - decisions[Decision.A] if elo else decisions[Decision.A] + decisions[Decision.B]
    return Rates(errors / runs, games / runs)


if __name__ == "__main__":
    runs, rng = int(sys.argv[1]) if sys.argv[1:] else RUNS, random.Random(1)
    print("| players | false alarms | games | misses | games |")
    for kind in KINDS:
        rates = (simulate(kind, elo, runs, rng) for elo in (0, MARGIN))
        print(f"| {kind} |", *(f"{r.errors:.1%} | {r.games:.0f} |" for r in rates), flush=True)
