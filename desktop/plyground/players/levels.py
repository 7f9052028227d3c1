"""The players of a fixed strength. They count nodes and never look at a clock."""

import random
from dataclasses import replace
from functools import partial
from time import perf_counter

from plyground import search
from plyground.games import Position, level_set_of
from plyground.games.levels import MOST_LEVELS, DepthLimited, MonteCarlo, RankImitation, Style
from plyground.games.rng import Rng
from plyground.models.model_file import model_named
from plyground.models.network.choice import networks_named
from plyground.models.network.evaluator import usual_judge
from plyground.players.player import Player, PlayerKind
from plyground.players.proving import Proving
from plyground.players.ranked import RANKS, SEEDS, Care, Ranked
from plyground.players.searchers import MCTS, new_mcts
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move
from plyground.spec import Sole, parse_spec

NUMBER = Sole("level", None, 1, MOST_LEVELS)
NAIVE_DEPTH = 2
"""Up to here it is the textbook's minimax, which does not follow a threat past its depth."""


class LevelPlayer:
    def __init__(self, number: int, rng: Rng) -> None:
        self._number, self._rng = number, rng
        self._players: dict[Style, Player] = {}

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        level_set = level_set_of(position)
        if level_set.spare is not None and usual_judge(position) is None:
            level_set = level_set.spare
        style = level_set.level(self._number).style
        if style not in self._players:
            self._players[style] = player_of(style, self._rng)
        return self._players[style].think(position, stop=stop, progress=progress)


class Looker:
    """It never passes over a win that it sees, nor walks into a loss that it sees."""

    def __init__(self, style: DepthLimited, rng: Rng) -> None:
        self._style, self._rng = style, rng

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        started, style, rng = perf_counter(), self._style, self._rng
        chance = random.Random(rng.below(SEEDS))
        depth = int(style.depth + chance.random())
        if style.is_learned and (model := model_named(None)(position)):
            position = position.with_weights(model.weights, model.spread)
        if style.proof:
            run = Proving(partial(search.alphabeta, rng=rng, nodes=style.nodes), 1, style.proof)
            return run(position, time=None, stop=stop, progress=progress, depth=depth)
        look = partial(search.alphabeta, position, rng, stop=stop)
        if not style.noise:
            return look(depth=depth, nodes=style.nodes, progress=progress)
        moves = [each.move for each in look(depth=1).candidates]
        if depth <= NAIVE_DEPTH:
            seen = search.minimax(position, depth=depth, moves=moves, stop=stop)
        else:
            seen = look(depth=depth, nodes=style.nodes)
            if abs(seen.value) < 1:  # A cut-off leaves only a bound, so each move needs a search.
                share = max(style.nodes // len(moves), 1)
                parts = [look(depth=seen.depth, nodes=share, moves=[move]) for move in moves]
                nodes = seen.nodes + sum(part.nodes for part in parts)
                seen = replace(seen, nodes=nodes, candidates=tuple(p.candidates[0] for p in parts))
        if abs(seen.value) < 1:
            seen = _misjudged(seen, style.noise, chance)
        return replace(seen, seconds=perf_counter() - started)


def _misjudged(seen: SearchResult, noise: float, chance: random.Random) -> SearchResult:
    """The values stay as they were found, in the order in which it now likes the moves."""
    liked = sorted(
        seen.candidates,
        key=lambda each: (
            each.value if abs(each.value) == 1 else 0,
            chance.gauss(each.value, noise),
        ),
        reverse=True,
    )
    return replace(seen, move=liked[0].move, value=liked[0].value, candidates=tuple(liked))


def player_of(style: Style, rng: Rng) -> Player:
    match style:
        case DepthLimited():
            return Looker(style, rng)
        case MonteCarlo(sims):
            spec = parse_spec(f"{MCTS.name}:sims={sims}", {MCTS.name: MCTS.options}, "player")
            return new_mcts(spec, rng)
        case RankImitation(rank, draws, temperature):
            run, care = partial(search.puct, rng=rng), Care(draws, temperature)
            return Ranked(RANKS[rank], care, networks_named(None), run, rng)


LEVEL = PlayerKind(
    "level",
    (NUMBER,),
    lambda spec, rng: LevelPlayer(spec.values[NUMBER.key], rng),
    has_opinions=True,
)


def level_spec(number: int) -> str:
    return f"{LEVEL.name}:{number}"
