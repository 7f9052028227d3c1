"""Learns a table of values by playing, for a game small enough to have one.

After each game, every position in it takes the value of its best move, last position first. Values
are for the side to move, and a position that was never seen counts as a draw.
"""

import itertools
import math
import random
from array import array
from collections.abc import Callable

from plyground.games import Position
from plyground.games.knowledge import features, knowledge_of
from plyground.learning.examples import final_score
from plyground.learning.selfplay import random_opening
from plyground.learning.training import TrainingResult, feature_spec_of
from plyground.models.model_file import Model
from plyground.models.patterns import WEIGHT_FINENESS

EXPLORATION = 0.7
"""The share of random moves. It must also learn to answer moves that it would never play."""
CONVERGED_GAMES = 4000
"""The games without a change after which the table counts as converged."""
CONVERGED_KEY = "settled"
"""The key of a model's `training` that says whether it has converged."""
HELD_OUT_GAMES = 200
WIN = 3
"""What a win is worth in the model, in clear leads."""


class ValueTable:
    def __init__(self, start: Position, seed: int | None, model: Model | None = None) -> None:
        feature_spec = feature_spec_of(start)
        self._start, self._family, self._rng = start, feature_spec.family, random.Random(seed)
        self._win = WIN * knowledge_of(start).score_unit * WEIGHT_FINENESS
        self._values = array("h", model.weights if model else bytes(2 * feature_spec.size))
        self._positions = self._unchanged_games = 0

    @property
    def has_converged(self) -> bool:
        return self._unchanged_games >= CONVERGED_GAMES

    def play(self) -> Position:
        """Plays a game, learns from it, and returns it."""
        position = self._start.copy()
        while position.to_move:
            explores = self._rng.random() < EXPLORATION
            moves = position.legal_moves() if explores else self._best(position)[0]
            position.play(self._rng.choice(moves))
        game = position.copy()
        self._unchanged_games += 1
        for _ in game.moves:
            position.undo()
            index, value = _index(position), self._best(position)[1]
            self._unchanged_games *= self._values[index] == value
            self._values[index] = value
            self._positions += 1
        return game

    def trained(self, games: int) -> TrainingResult:
        """The model, validated on fresh games that it plays greedily after a random opening."""
        pairs = []
        for _ in range(HELD_OUT_GAMES):
            position, seen = random_opening(self._start, self._rng), []
            while side := position.to_move:
                seen.append(side.sign * self._values[_index(position)] / self._win)
                position.play(self._rng.choice(self._best(position)[0]))
            pairs += [(value, final_score(position)) for value in seen]
        validation = _rms([value - result for value, result in pairs])
        baseline = _rms([result for _value, result in pairs])
        training = {"source": "its own games", "games": games, "validation": round(validation, 3)}
        training[CONVERGED_KEY] = self.has_converged
        model = Model(self._family, self._values.tobytes(), training=training)
        return TrainingResult(model, self._positions, validation, baseline)

    def _best(self, position: Position) -> tuple[list[int], int]:
        """The moves that look best, and their value."""
        side, values = position.to_move, {}
        assert side is not None
        for move in position.legal_moves():
            position.play(move)
            if position.to_move:
                values[move] = -self._values[_index(position)]
            else:
                values[move] = side.sign * final_score(position) * self._win
            position.undo()
        best = max(values.values())
        return [move for move, value in values.items() if value == best], best


def train_table(
    start: Position, seed: int | None, report: Callable[[int], object]
) -> TrainingResult:
    """Plays until the value table converges. `report` gets the number of games played."""
    table = ValueTable(start, seed)
    for games in itertools.count(1):
        table.play()
        report(games)
        if table.has_converged:
            break
    return table.trained(games)


def _rms(errors: list[float]) -> float:
    return math.sqrt(sum(error**2 for error in errors) / max(len(errors), 1))


def _index(position: Position) -> int:
    _stage, ((index, _amount),) = features(position)
    return index
