"""The player who chooses moves as people of one rank do.

It samples a few moves as those people would play them, and reads a little to choose among them.
The samples alone would be far weaker than the rank: a small network knows what people tend to do,
but not the reading behind it.
"""

import bisect
import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from time import perf_counter
from typing import Unpack

from plyground.games import Position
from plyground.games.knowledge import sensible_moves
from plyground.games.levels import RankImitation
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.models.fallback import missing_runtime
from plyground.models.loading import network_evaluator
from plyground.players.advice import search_with_advice
from plyground.players.network import FEW_SYMMETRIES, HOPELESS
from plyground.players.player import SEEDS, BasePlayer
from plyground.search import Limits, Progress, Search, SearchOptions, SearchResult, StopFlag

RANKS = {f"{kyu}k": 1 - kyu for kyu in range(30, 0, -1)} | {f"{dan}d": dan for dan in range(1, 7)}
"""The number of each rank, on a scale where 1 kyu is 0 and 1 dan is 1."""
SIMS_PER_DRAW = 4
ANCHORS = (
    RankImitation("30k", 1, 1.1),
    RankImitation("25k", 1, 1),
    RankImitation("15k", 1.2, 0.85),
    RankImitation("5k", 2, 0.8),
    RankImitation("1d", 5.5, 0.8),
    RankImitation("6d", 16, 0.9),
)
"""The strategies of some ranks, set by matches. The ranks between them are interpolated."""


@dataclass
class RankPlayer(BasePlayer):
    """A player of one rank. Limits can only cut its reading short."""

    strategy: RankImitation
    models: ModelChoice
    search: Search
    rng: Rng
    limits: Limits = BasePlayer.limits

    def check(self, position: Position) -> None:
        self.models.rank_network(position)
        if missing := missing_runtime():
            raise missing

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, strategy = perf_counter(), self.strategy
        people = self.models.rank_network(position)
        policy = network_evaluator(people, position, rank=RANKS[strategy.rank])
        reader = network_evaluator(self.models.network(position) or people, position)
        prediction, limits = policy.predict(position, FEW_SYMMETRIES), limits.since(started)
        chance = random.Random(self.rng.below(SEEDS))
        count = int(strategy.draws + chance.random())
        stones = [move for move in sensible_moves(position) if move != position.pass_move]

        def drawn(moves: Iterable[int], count: int) -> list[int]:
            logits = {move: prediction.logits[move] for move in moves}
            top = max(logits.values())
            weights = [math.exp((each - top) / strategy.temperature) for each in logits.values()]
            return chance.choices(list(logits), weights, k=count)

        def read(
            position: Position, limits: Limits, /, **options: Unpack[SearchOptions]
        ) -> SearchResult:
            allowed = options.get("moves") or stones or [position.pass_move]
            moves = sorted(set(drawn(allowed, count)))
            options |= {"moves": moves, "evaluator": reader}
            own = Limits(nodes=SIMS_PER_DRAW * count if moves[1:] else 1)
            return self.search(position, limits.within(own), **options)

        # Where such a person would stop, the game's advice sees to it that the end is a proper one.
        would_pass = drawn([*stones, position.pass_move], 1) == [position.pass_move]
        if would_pass or position.moves[-1:] == [position.pass_move] or prediction.value < HOPELESS:
            return search_with_advice(read, position, limits, stop, progress)
        return read(position, limits, stop=stop, progress=progress)


def imitation_of(rank: str) -> RankImitation:
    numbers = [RANKS[each.rank] for each in ANCHORS]
    above = max(bisect.bisect_left(numbers, RANKS[rank]), 1)
    low, high = ANCHORS[above - 1 : above + 1]
    share = (RANKS[rank] - numbers[above - 1]) / (numbers[above] - numbers[above - 1])
    draws = low.draws + share * (high.draws - low.draws)
    temperature = low.temperature + share * (high.temperature - low.temperature)
    return RankImitation(rank, draws, temperature)
