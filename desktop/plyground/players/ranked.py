"""The player who chooses moves as people of one rank do.

It thinks of a few moves, each drawn as those people would play it, and reads a little to choose
among them. The draws alone would be far weaker than the rank: a small network knows what people
tend to do, but not the reading behind it.
"""

import bisect
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.models.network.choice import Networks
from plyground.models.network.evaluator import NetworkEvaluator
from plyground.players.advised import advised
from plyground.players.guided import GLANCE, HOPELESS
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move

RANKS = {f"{kyu}k": 1 - kyu for kyu in range(30, 0, -1)} | {f"{dan}d": dan for dan in range(1, 7)}
"""Their levels."""
SIMS_A_DRAW = 4
SEEDS = 1 << 30


class Care(NamedTuple):
    draws: float
    """How many moves it thinks of, on average; the same one may come twice."""
    temperature: float
    """1 draws them just as people play them, and less favours their likelier moves."""


CARE = {
    RANKS["30k"]: Care(1, 1.1),
    RANKS["25k"]: Care(1, 1),
    RANKS["15k"]: Care(1.2, 0.85),
    RANKS["5k"]: Care(2, 0.8),
    RANKS["1d"]: Care(5.5, 0.8),
    RANKS["6d"]: Care(16, 0.9),
}
"""Set by matches; docs/benchmarks.md has them. The ranks between lie on straight lines."""


@dataclass(frozen=True)
class Ranked:
    level: int
    care: Care
    networks: Networks
    search: Callable[..., SearchResult]
    rng: Rng
    sims: int | None = None
    time: float | None = None
    """Either can only cut its reading short."""

    def check(self, position: Position) -> None:
        self.networks.of_ranks(position)

    def with_time(self, seconds: float) -> Self:
        return replace(self, time=seconds)

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        people = NetworkEvaluator(self.networks.of_ranks(position), position)
        reader = self.networks.judge(position) or people
        opinion, care = people.opinion(position, GLANCE, self.level), self.care
        chance = random.Random(self.rng.below(SEEDS))
        count = int(care.draws + chance.random())
        stones = [move for move in position.sensible_moves() if move != position.pass_move]

        def drawn(moves: Sequence[int], count: int) -> list[int]:
            top = max(opinion.logits[move] for move in moves)
            weights = [math.exp((opinion.logits[move] - top) / care.temperature) for move in moves]
            return chance.choices(moves, weights, k=count)

        def run(position: Position, moves: Sequence[int] = (), **limits: object) -> SearchResult:
            ideas = sorted(set(drawn(moves or stones or [position.pass_move], count)))
            sims = min(SIMS_A_DRAW * count if ideas[1:] else 1, self.sims or SEEDS)
            return self.search(position, judge=reader.exact.run, moves=ideas, sims=sims, **limits)

        # Where such a person would stop, the game's advice sees to it that the end is a proper one.
        would_pass = drawn([*stones, position.pass_move], 1) == [position.pass_move]
        if would_pass or position.moves[-1:] == [position.pass_move] or opinion.value < HOPELESS:
            return advised(run, position, self.time, stop or StopFlag(), progress)
        return run(position, time=self.time, stop=stop, progress=progress)


def care_at(level: int) -> Care:
    levels = list(CARE)
    above = max(bisect.bisect_left(levels, level), 1)
    low, high = levels[above - 1 : above + 1]
    share = (level - low) / (high - low)
    return Care(*(a + share * (b - a) for a, b in zip(CARE[low], CARE[high], strict=True)))
