"""The player of a rank, who stands on the same scale as a board's levels, between two of them."""

import bisect
from dataclasses import dataclass, field

from plyground.errors import Note
from plyground.games import Position, level_set_of
from plyground.games.levels import Level, LevelSet, MonteCarlo, RankImitation
from plyground.games.ranks import RANKS, rank_name, rank_of, rating_of
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.players.imitation import ImitationPlayer, check_rank_network
from plyground.players.player import BasePlayer
from plyground.search import Limits, Progress, Search, SearchResult, StopFlag
from plyground.system.notices import notify


@dataclass
class RankPlayer(BasePlayer):
    """A player of one rank on every board. Limits can only cut its reading short."""

    rank: str
    models: ModelChoice
    search: Search
    rng: Rng
    searcher: BasePlayer
    """The player that stands in for the ranks that are beyond imitation."""
    limits: Limits = field()

    def check(self, position: Position) -> None:
        check_rank_network(self.models, position)

    def prepare(self, position: Position) -> None:
        self._player(position)[0].prepare(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        self.check(position)
        if self.rank not in (ranks := ranks_on(position)):
            best = ranks[-1]
            notify(
                Note("the strongest rank on this board is {rank}, so it plays at that", rank=best)
            )
        player, own = self._player(position)
        return player.choose(position, limits.within(own), stop, progress)

    def _player(self, position: Position) -> tuple[BasePlayer, Limits]:
        strategy = strategy_of_rank(level_set_of(position), self.rank)
        if isinstance(strategy, MonteCarlo):
            return self.searcher, Limits(nodes=strategy.sims)
        return ImitationPlayer(strategy, self.models, self.search, self.rng), Limits()


def ranks_on(position: Position) -> list[str]:
    """The ranks up to that of the board's top level, weakest first."""
    best = rank_of(level_set_of(position).levels[-1].rating)
    return [rank for rank in RANKS if RANKS[rank] <= RANKS[best]]


def strategy_of_rank(level_set: LevelSet, rank: str) -> RankImitation | MonteCarlo:
    """The strategy with a rank's rating, interpolated between the two nearest levels of a kind."""
    rating = min(rating_of(rank), level_set.levels[-1].rating)
    levels = [each for each in level_set.levels if isinstance(each.strategy, RankImitation)]
    if rating > levels[-1].rating:
        levels = list(level_set.levels[len(levels) :])
    above = bisect.bisect([each.rating for each in levels], rating, 1, len(levels) - 1)
    return _between(levels[above - 1], levels[above], rating)


def _between(low: Level, high: Level, rating: float) -> RankImitation | MonteCarlo:
    share = (rating - low.rating) / (high.rating - low.rating)

    def mix(lower: float, higher: float) -> float:
        return lower + share * (higher - lower)

    match low.strategy, high.strategy:
        case RankImitation() as a, RankImitation() as b:
            rank = rank_name(round(mix(RANKS[a.rank], RANKS[b.rank])))
            draws, temperature = max(mix(a.draws, b.draws), 1), mix(a.temperature, b.temperature)
            min_share = a.min_share and a.min_share * (b.min_share / a.min_share) ** share
            return RankImitation(rank, draws, temperature, min_share)
        case MonteCarlo(few), MonteCarlo(many):
            return MonteCarlo(max(round(few * (many / few) ** share), 1), is_learned=True)
    raise ValueError("only levels of one kind can be mixed")
