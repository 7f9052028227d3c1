"""The levels: players of a fixed strength. They count nodes, and limits only cut them short."""

import random
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from plyground import search
from plyground.games import Position, level_set_of
from plyground.games.levels import MAX_LEVELS, DepthLimited, MonteCarlo, RankImitation, Strategy
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice, level_evaluator
from plyground.players.endgame import WithSolver
from plyground.players.imitation import ImitationPlayer
from plyground.players.player import SEEDS, BasePlayer, PlayerKind
from plyground.players.searches import MCTS, new_mcts
from plyground.rating.store import current_ratings
from plyground.search import Limits, Progress, Search, SearchResult, StopFlag
from plyground.search.alphabeta.deepening import MAX_DEPTH
from plyground.search.limits import MIN_SECONDS
from plyground.spec import NO_FILE, PositionalNumber, parse_spec

NUMBER = PositionalNumber("level", None, 1, MAX_LEVELS)
NAIVE_DEPTH = 2
"""The depth up to which a level uses minimax, which does not follow a threat past its horizon."""


class LevelPlayer(BasePlayer):
    """Plays by the strategy that its number stands for on each board."""

    def __init__(self, number: int, rng: Rng) -> None:
        self._number, self._rng = number, rng
        self._players: dict[Strategy, BasePlayer] = {}

    def prepare(self, position: Position) -> None:
        self._player(position).prepare(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, player = perf_counter(), self._player(position)
        return player.choose(position, limits.since(started).within(player.limits), stop, progress)

    def _player(self, position: Position) -> BasePlayer:
        level_set = level_set_of(position)
        strategy = level_set.level(self._number).strategy
        if level_set.fallback and ModelChoice().network(position) is None:
            strategy = level_set.fallback[self._number - 1]
        if strategy not in self._players:
            self._players[strategy] = player_of(strategy, self._rng)
        return self._players[strategy]


class AdaptivePlayer(BasePlayer):
    """Plays the level that the user is to meet next. The window and a match move it themselves."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._levels: dict[str, LevelPlayer] = {}

    def check(self, position: Position) -> None:
        self._level(position)

    def prepare(self, position: Position) -> None:
        self._level(position).prepare(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        return self._level(position).choose(position, limits, stop, progress)

    def _level(self, position: Position) -> LevelPlayer:
        if (level_set := level_set_of(position)).name not in self._levels:
            number = current_ratings().history(level_set).level
            self._levels[level_set.name] = LevelPlayer(number, self._rng)
        return self._levels[level_set.name]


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
        evaluator = level_evaluator(position) if strategy.is_learned else None
        pvs = partial(search.pvs, rng=self._rng)

        def run(kernel: Search, depth: int | None, nodes: int | None, **rest: Any) -> SearchResult:
            own = Limits(depth, nodes, limits.time).since(started)
            own = Limits(depth=1) if own.time == MIN_SECONDS else own  # The time has run out.
            return kernel(position, own, evaluator=evaluator, stop=stop, **rest)

        if strategy.solver_nodes:
            solver_nodes = min(strategy.solver_nodes, limits.nodes or strategy.solver_nodes)
            return run(WithSolver(pvs, fixed_nodes=solver_nodes), depth, nodes, progress=progress)
        if not strategy.noise:
            return run(pvs, depth, nodes, progress=progress)
        moves = [each.move for each in run(pvs, 1, None).candidates]
        if depth <= NAIVE_DEPTH:
            result = run(search.minimax, depth, limits.nodes, moves=moves)
        else:
            result = run(pvs, depth, nodes)
            if abs(result.value) < 1:  # A cut-off leaves only a bound, so each move needs a search.
                share = max(nodes // len(moves), 1)
                parts = [run(pvs, result.depth, share, moves=[move]) for move in moves]
                total = result.nodes + sum(part.nodes for part in parts)
                candidates = tuple(part.candidates[0] for part in parts)
                result = replace(result, nodes=total, candidates=candidates)
        if abs(result.value) < 1:
            result = _with_noise(result, strategy.noise, chance)
        return replace(result, seconds=perf_counter() - started)


def _with_noise(result: SearchResult, noise: float, chance: random.Random) -> SearchResult:
    """Reorders the candidates by noisy values. The values themselves stay as they were found."""
    ranked = sorted(
        result.candidates,
        key=lambda each: (each.value * (abs(each.value) == 1), chance.gauss(each.value, noise)),
        reverse=True,
    )
    return replace(result, move=ranked[0].move, value=ranked[0].value, candidates=tuple(ranked))


def player_of(strategy: Strategy, rng: Rng) -> BasePlayer:
    match strategy:
        case DepthLimited():
            return DepthLimitedPlayer(strategy, rng)
        case MonteCarlo(sims, is_learned):
            text = f"{MCTS.name}:sims={sims}" + ("" if is_learned else f",model={NO_FILE}")
            spec = parse_spec(text, {MCTS.name: MCTS.options}, "player")
            return new_mcts(spec, rng)
        case RankImitation():
            return ImitationPlayer(strategy, ModelChoice(), partial(search.puct, rng=rng), rng)


LEVEL = PlayerKind(
    "level",
    (NUMBER,),
    lambda spec, rng: LevelPlayer(spec.values[NUMBER.key], rng),
    gives_candidates=True,
)
ADAPTIVE = PlayerKind("adaptive", (), lambda spec, rng: AdaptivePlayer(rng), gives_candidates=True)


def level_spec(number: int) -> str:
    return f"{LEVEL.name}:{number}"
