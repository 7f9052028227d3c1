"""The player who chooses moves as people of one rank do.

It samples a few moves as those people would play them, and reads a little to choose among them.
The samples alone would be far weaker than the rank: a small network knows what people tend to do,
but not the reading behind it.
"""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Unpack

from plyground.games import Position
from plyground.games.knowledge import sensible_moves
from plyground.games.levels import RankImitation
from plyground.games.ranks import RANKS
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.models.fallback import missing_runtime
from plyground.models.loading import network_evaluator
from plyground.players.advice import search_with_advice
from plyground.players.network import FEW_SYMMETRIES, is_hopeless
from plyground.players.player import SEEDS, BasePlayer
from plyground.search import Limits, Progress, Search, SearchOptions, SearchResult, StopFlag

SIMS_PER_DRAW = 4
ROWS_WITH_NO_OPENING = 9
"""Each row beyond these gives the opening one more move."""
OPENING_RANK, OPENING_TEMPERATURE = "1d", 0.8
"""The settings for the opening. Even beginners take the corners first, which 9x9 does not teach."""


def check_rank_network(models: ModelChoice, position: Position) -> None:
    """Raises ModelError unless there is a network of ranks for the board, and it can run."""
    models.rank_network(position)
    if missing := missing_runtime():
        raise missing


@dataclass
class ImitationPlayer(BasePlayer):
    """A player of one strategy. Limits can only cut its reading short."""

    strategy: RankImitation
    models: ModelChoice
    search: Search
    rng: Rng

    def check(self, position: Position) -> None:
        check_rank_network(self.models, position)

    def prepare(self, position: Position) -> None:
        network_evaluator(self.models.rank_network(position), position)
        self.models.network(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, strategy = perf_counter(), self.strategy
        if len(position.moves) < position.rows - ROWS_WITH_NO_OPENING:
            strategy = replace(strategy, rank=OPENING_RANK, temperature=OPENING_TEMPERATURE)
        people = self.models.rank_network(position)
        policy = network_evaluator(people, position, rank=RANKS[strategy.rank])
        reader = network_evaluator(self.models.network(position) or people, position)
        prediction, limits = policy.predict(position, FEW_SYMMETRIES), limits.since(started)
        chance = random.Random(self.rng.below(SEEDS))
        count, power = int(strategy.draws + chance.random()), 1 / strategy.temperature
        stones = [move for move in sensible_moves(position) if move != position.pass_move]

        def drawn(moves: Iterable[int], count: int) -> list[int]:
            logits = {move: prediction.logits[move] for move in moves}
            top = max(logits.values())
            shares = (math.exp(each - top) for each in logits.values())
            weights = [each**power * (each >= strategy.min_share) for each in shares]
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
        is_after_pass = position.moves[-1:] == [position.pass_move]
        if would_pass or is_after_pass or is_hopeless(prediction, position):
            return search_with_advice(read, position, limits, stop, progress)
        return read(position, limits, stop=stop, progress=progress)
