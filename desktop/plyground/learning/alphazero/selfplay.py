"""Plays many games of a network against itself at once, and makes a sample of each move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plyground.games import Cell, Position
from plyground.games.knowledge import knowledge_of, moves_left, observe
from plyground.games.rng import Rng
from plyground.learning.alphazero.replay import Samples, joined, sample_type
from plyground.learning.alphazero.settings import Settings
from plyground.models.loading import network_evaluator
from plyground.models.model_file import Model
from plyground.models.network.evaluator import EvaluationCache
from plyground.search.mcts.gumbel import Improved, gumbel_search

MOVES_PER_CELL = 2.5
"""After so many, a game that could go on for ever is ended as it stands."""
LAMBDA = 0.9
"""A value's target is this much the next one's, and for the rest its own search's value."""


class Games(NamedTuple):
    samples: Samples
    moves: list[list[int]]
    """Those of each game."""


class _Turn(NamedTuple):
    sign: int
    planes: bytes
    scalars: tuple[float, ...]
    search: Improved


def play_games(start: Position, model: Model, settings: Settings, count: int, seed: int) -> Games:
    evaluator = network_evaluator(model, start, quantized=True, cache=EvaluationCache())
    games, rng = [(start.copy(), list[_Turn]()) for _ in range(count)], Rng(seed)
    while playing := [game for game in games if game[0].to_move]:
        positions = [position for position, _ in playing]
        found = gumbel_search(positions, evaluator, settings.simulations, rng, settings.exploration)
        for (position, turns), search in zip(playing, found, strict=True):
            assert position.to_move
            turns.append(_Turn(position.to_move.sign, *observe(position), search))
            play_within_limit(position, search.move)
    return Games(joined([_samples(*game) for game in games]), [end.moves for end, _ in games])


def play_within_limit(position: Position, move: int) -> None:
    """Plays the move. If the game has grown too long, both sides then pass until it is over."""
    position.play(move)
    if len(position.moves) >= MOVES_PER_CELL * position.pass_move and moves_left(position) is None:
        while position.to_move:
            position.play(position.pass_move)


def _samples(end: Position, turns: Sequence[_Turn]) -> Samples:
    knowledge, outcome = knowledge_of(end), end.raw_outcome()
    assert outcome is not None
    samples = np.zeros(len(turns), sample_type(knowledge.input_spec))
    signs, planes, samples["scalars"], searches = zip(*turns, strict=True)
    samples["planes"] = np.frombuffer(b"".join(planes), np.uint32).reshape(len(turns), -1)
    samples["policy"] = [search.policy for search in searches]
    target: float = outcome.winner.sign if outcome.winner else 0
    for index in reversed(range(len(turns))):
        target += (1 - LAMBDA) * (signs[index] * searches[index].value - target)
        samples["value"][index] = signs[index] * target
    samples["lead"] = np.multiply(signs, np.nan if outcome.margin is None else outcome.margin)
    if owners := knowledge.final_owners(end):
        cells = np.frombuffer(owners, np.uint8)
        samples["ownership"] = np.outer(signs, 1.0 * (cells == Cell.FIRST) - (cells == Cell.SECOND))
    else:
        samples["ownership"] = np.nan
    return samples
