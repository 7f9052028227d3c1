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
from typing import NamedTuple, Unpack

from plyground.games import Position
from plyground.games.knowledge import sensible_moves
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.players.advice import search_with_advice
from plyground.players.network import FEW_SYMMETRIES, HOPELESS
from plyground.players.player import SEEDS, BasePlayer
from plyground.search import Limits, Progress, Search, SearchOptions, SearchResult, StopFlag

RANKS = {f"{kyu}k": 1 - kyu for kyu in range(30, 0, -1)} | {f"{dan}d": dan for dan in range(1, 7)}
"""The number of each rank, on a scale where 1 kyu is 0 and 1 dan is 1."""
SIMS_PER_DRAW = 4


class Sampling(NamedTuple):
    """How a rank's candidate moves are drawn from the network's policy."""

    draws: float
    """The mean number of moves that are drawn. The same one may come twice."""
    temperature: float
    """1 draws them just as people play them, and less favours their likelier moves."""


SAMPLING = {
    RANKS["30k"]: Sampling(1, 1.1),
    RANKS["25k"]: Sampling(1, 1),
    RANKS["15k"]: Sampling(1.2, 0.85),
    RANKS["5k"]: Sampling(2, 0.8),
    RANKS["1d"]: Sampling(5.5, 0.8),
    RANKS["6d"]: Sampling(16, 0.9),
}
"""The sampling of some ranks, set by matches. The ranks between them are interpolated."""


@dataclass
class RankPlayer(BasePlayer):
    """A player of one rank. Limits can only cut its reading short."""

    rank: int
    sampling: Sampling
    models: ModelChoice
    search: Search
    rng: Rng
    limits: Limits = BasePlayer.limits

    def check(self, position: Position) -> None:
        self.models.rank_network(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        people = self.models.rank_network(position)
        policy = network_evaluator(people, position, rank=self.rank)
        reader = network_evaluator(self.models.network(position) or people, position)
        prediction, temperature = (
            policy.predict(position, FEW_SYMMETRIES),
            self.sampling.temperature,
        )
        chance = random.Random(self.rng.below(SEEDS))
        count = int(self.sampling.draws + chance.random())
        stones = [move for move in sensible_moves(position) if move != position.pass_move]

        def drawn(moves: Iterable[int], count: int) -> list[int]:
            logits = {move: prediction.logits[move] for move in moves}
            top = max(logits.values())
            weights = [math.exp((logit - top) / temperature) for logit in logits.values()]
            return chance.choices(list(logits), weights, k=count)

        def read(
            position: Position, limits: Limits, /, **options: Unpack[SearchOptions]
        ) -> SearchResult:
            moves = sorted(
                set(drawn(options.get("moves") or stones or [position.pass_move], count))
            )
            options |= {"moves": moves, "evaluator": reader}
            own = Limits(nodes=SIMS_PER_DRAW * count if moves[1:] else 1)
            return self.search(position, limits.within(own), **options)

        # Where such a person would stop, the game's advice sees to it that the end is a proper one.
        would_pass = drawn([*stones, position.pass_move], 1) == [position.pass_move]
        if would_pass or position.moves[-1:] == [position.pass_move] or prediction.value < HOPELESS:
            return search_with_advice(read, position, limits, stop, progress)
        return read(position, limits, stop=stop, progress=progress)


def sampling_at(rank: int) -> Sampling:
    ranks = list(SAMPLING)
    above = max(bisect.bisect_left(ranks, rank), 1)
    low, high = ranks[above - 1 : above + 1]
    share = (rank - low) / (high - low)
    pairs = zip(SAMPLING[low], SAMPLING[high], strict=True)
    return Sampling(*(a + share * (b - a) for a, b in pairs))
