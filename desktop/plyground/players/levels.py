"""The players of a fixed strength. They count nodes, and limits can only cut them short."""

import random
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from plyground import search
from plyground.games import Position, level_set_of
from plyground.games.levels import MAX_LEVELS, DepthLimited, MonteCarlo, RankImitation, Strategy
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.players.endgame import WithSolver
from plyground.players.player import SEEDS, BasePlayer, PlayerKind
from plyground.players.rank import RANKS, RankPlayer, Sampling
from plyground.players.searches import MCTS, new_mcts
from plyground.search import Limits, Progress, Search, SearchResult, StopFlag
from plyground.search.alphabeta.deepening import MAX_DEPTH
from plyground.spec import Sole, parse_spec

NUMBER = Sole("level", None, 1, MAX_LEVELS)
NAIVE_DEPTH = 2
"""The depth up to which a level uses minimax, which does not follow a threat past its horizon."""


class LevelPlayer(BasePlayer):
    """Plays by the strategy that its number stands for on each board."""

    def __init__(self, number: int, rng: Rng) -> None:
        self._number, self._rng = number, rng
        self._players: dict[Strategy, BasePlayer] = {}

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, level_set = perf_counter(), level_set_of(position)
        if level_set.fallback is not None and ModelChoice().network(position) is None:
            level_set = level_set.fallback
        strategy = level_set.level(self._number).strategy
        if strategy not in self._players:
            self._players[strategy] = player_of(strategy, self._rng)
        player = self._players[strategy]
        return player.choose(position, limits.since(started).within(player.limits), stop, progress)


class DepthLimitedPlayer(BasePlayer):
    """A shallow search with noise. It never misses a win that it sees, nor walks into a loss."""

    def __init__(self, strategy: DepthLimited, rng: Rng) -> None:
        self._strategy, self._rng = strategy, rng

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, strategy = perf_counter(), self._strategy
        chance = random.Random(self._rng.below(SEEDS))
        depth = min(int(strategy.depth + chance.random()), limits.depth or MAX_DEPTH)
        nodes = min(strategy.nodes, limits.nodes or strategy.nodes)
        evaluator = ModelChoice().pattern_evaluator(position) if strategy.is_learned else None
        pvs = partial(search.pvs, rng=self._rng)

        def look(run: Search, depth: int | None, nodes: int | None, **options: Any) -> SearchResult:
            own = Limits(depth, nodes, limits.time).since(started)
            return run(position, own, evaluator=evaluator, stop=stop, **options)

        if strategy.solver_nodes:
            solver_nodes = min(strategy.solver_nodes, limits.nodes or strategy.solver_nodes)
            return look(WithSolver(pvs, fixed_nodes=solver_nodes), depth, nodes, progress=progress)
        if not strategy.noise:
            return look(pvs, depth, nodes, progress=progress)
        moves = [each.move for each in look(pvs, 1, None).candidates]
        if depth <= NAIVE_DEPTH:
            seen = look(search.minimax, depth, limits.nodes, moves=moves)
        else:
            seen = look(pvs, depth, nodes)
            if abs(seen.value) < 1:  # A cut-off leaves only a bound, so each move needs a search.
                share = max(nodes // len(moves), 1)
                parts = [look(pvs, seen.depth, share, moves=[move]) for move in moves]
                total = seen.nodes + sum(part.nodes for part in parts)
                seen = replace(seen, nodes=total, candidates=tuple(p.candidates[0] for p in parts))
        if abs(seen.value) < 1:
            seen = _with_noise(seen, strategy.noise, chance)
        return replace(seen, seconds=perf_counter() - started)


def _with_noise(seen: SearchResult, noise: float, chance: random.Random) -> SearchResult:
    """Reorders the candidates by noisy values. The values themselves stay as they were found."""
    liked = sorted(
        seen.candidates,
        key=lambda each: (each.value * (abs(each.value) == 1), chance.gauss(each.value, noise)),
        reverse=True,
    )
    return replace(seen, move=liked[0].move, value=liked[0].value, candidates=tuple(liked))


def player_of(strategy: Strategy, rng: Rng) -> BasePlayer:
    match strategy:
        case DepthLimited():
            return DepthLimitedPlayer(strategy, rng)
        case MonteCarlo(sims):
            spec = parse_spec(f"{MCTS.name}:sims={sims}", {MCTS.name: MCTS.options}, "player")
            return new_mcts(spec, rng)
        case RankImitation(rank, draws, temperature):
            sampling, puct = Sampling(draws, temperature), partial(search.puct, rng=rng)
            return RankPlayer(RANKS[rank], sampling, ModelChoice(), puct, rng)


LEVEL = PlayerKind(
    "level",
    (NUMBER,),
    lambda spec, rng: LevelPlayer(spec.values[NUMBER.key], rng),
    gives_candidates=True,
)


def level_spec(number: int) -> str:
    return f"{LEVEL.name}:{number}"
