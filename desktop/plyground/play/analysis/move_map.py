"""What a model makes of a position with no search: its policy, and its value after each move."""

import math
from pathlib import Path
from typing import NamedTuple

from plyground.games import Position
from plyground.games.coaching import after
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.models.network.evaluator import NetworkEvaluator
from plyground.search.alphabeta.deepening import value_of
from plyground.system.tasks import Checkpoint


class MoveMap(NamedTuple):
    policy: dict[int, float]
    """Each legal move's share. Only a network has a policy."""
    values: dict[int, float]
    """The value after each legal move, from -1 to 1, for the side that makes it."""
    value: float
    """That of the position itself, for the same side."""


def policy_and_value(
    evaluator: NetworkEvaluator, position: Position
) -> tuple[dict[int, float], float]:
    prediction, moves = evaluator.predict(position), position.legal_moves()
    top = max(prediction.logits[move] for move in moves)
    odds = {move: math.exp(prediction.logits[move] - top) for move in moves}
    total = sum(odds.values())
    return {move: each / total for move, each in odds.items()}, prediction.value


def move_map(model: Path, position: Position, checkpoint: Checkpoint) -> MoveMap:
    """The map of a position that is not over."""
    choice, side = ModelChoice(model), position.to_move
    assert side is not None
    network = choice.network(position)
    evaluator = network_evaluator(network, position) if network else None
    patterns = None if network else choice.pattern_evaluator(position)

    def value(board: Position) -> float:
        checkpoint()
        if outcome := board.raw_outcome():
            return side.sign * outcome.winner.sign if outcome.winner else 0
        if evaluator:
            return evaluator.predict(board, symmetries=2).value * (1 if board is position else -1)
        assert patterns is not None
        return side.sign * value_of(patterns.evaluate(board), patterns.scale)

    values = {move: value(after(position, move)) for move in position.legal_moves()}
    policy = policy_and_value(evaluator, position)[0] if evaluator else {}
    return MoveMap(policy, values, value(position))
