"""Rates a network by short matches against fixed opponents: plain MCTS of several strengths."""

from functools import partial
from typing import NamedTuple

from plyground.games import Position, Side
from plyground.games.rng import Rng
from plyground.learning.alphazero.selfplay import play_within_limit
from plyground.models.loading import network_evaluator
from plyground.models.model_file import Model
from plyground.models.network.evaluator import EvaluationCache
from plyground.rating.elo import expected_score
from plyground.search import Limits, uct
from plyground.search.mcts.gumbel import gumbel_search

SIMULATIONS = 16
"""The network's in these games, whatever it trains with, so that runs compare."""
OPPONENTS = {1: 0, 4: 200, 16: 400, 64: 600, 256: 800, 1024: 1000, 4096: 1200}
"""Each opponent's simulations, and its nominal rating. With one, it plays at random."""
GAMES = 12
"""Against each of two opponents."""
MAX_WORK = 3_000_000
"""An opponent's simulations times the square of the cells, which is about what a game costs."""
PYTHON_SLOWNESS = 30
NOISE = 0.25
"""On the network's choice of move, so that its games differ."""


class Rated(NamedTuple):
    score: float
    """The share of the points against plain MCTS with as many simulations."""
    rating: int


def rate(start: Position, model: Model, expected: int, seed: int) -> Rated:
    """Plays the opponent with its own simulations, and another near the `expected` rating."""
    work = start.pass_move**2 * (1 if start.game.is_stored else PYTHON_SLOWNESS)
    affordable = (n for n in OPPONENTS if n != SIMULATIONS and n * work <= max(MAX_WORK, work))
    nearest = min(affordable, key=lambda each: abs(OPPONENTS[each] - expected))
    scores = {each: _score(start, model, each, Rng(seed)) for each in (SIMULATIONS, nearest)}
    # One imagined draw with each keeps the rating of a clean sweep finite.
    wanted = sum((score * GAMES + 0.5) / (GAMES + 1) for score in scores.values())

    def error(rating: int) -> float:
        return abs(sum(expected_score(rating - OPPONENTS[each]) for each in scores) - wanted)

    return Rated(scores[SIMULATIONS], min(range(-1000, 2500, 5), key=error))


def _score(start: Position, model: Model, simulations: int, rng: Rng) -> float:
    evaluator = network_evaluator(model, start, quantized=True, cache=EvaluationCache())
    opponent = partial(uct, rng=rng)
    games = [(start.copy(), side) for side in Side for _ in range(GAMES // 2)]
    while any(position.to_move for position, _ in games):
        ours = [position for position, side in games if position.to_move is side]
        found = gumbel_search(ours, evaluator, SIMULATIONS, rng, NOISE)
        for position, search in zip(ours, found, strict=True):
            play_within_limit(position, search.move)
        for position, side in games:
            if position.to_move is side.other:
                play_within_limit(position, opponent(position, Limits(nodes=simulations)).move)
    winners = [(end.winner, side) for each, side in games if (end := each.raw_outcome())]
    return sum(0.5 if winner is None else winner is side for winner, side in winners) / GAMES
