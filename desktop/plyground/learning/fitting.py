"""Trains a model on examples: its weights, ProbCut's spread and the opening book."""

import math
import random
import statistics
import zlib
from collections.abc import Callable, Iterator, Sequence

from plyground import search
from plyground.games import Position, new_game
from plyground.games.rng import Rng
from plyground.learning.books import build_book
from plyground.learning.descent import Descent, Lesson
from plyground.learning.errors import TrainingError
from plyground.learning.examples import Example
from plyground.learning.trained import Trained
from plyground.models.book import Book
from plyground.models.model_file import LARGEST_SPREAD, Model
from plyground.system.tasks import Checkpoint

HELD_OUT = 20
"""One game in this many is kept from the weights, to measure them by."""
STRIDE = 8
"""A pass takes one position in this many, since those of one game are so alike."""
PASSES = 32
FIRST_RATE = 0.5
LAST_RATE = 0.015
DECAY = 0.85
"""Lower trusts the model's own view of later positions more, and the game's result less."""
SHARE = 500
"""Games between reports."""
SPREAD_SAMPLES = 200
SPREAD_DEPTHS = (2, 6)


def fit(
    start: Position,
    examples: Sequence[Example],
    source: str,
    seed: int | None,
    report: Callable[[float], object],
) -> Trained:
    """`source` says where the examples came from. `report` hears the share done, and may raise."""
    feature_spec, chance = start.feature_spec(), random.Random(seed)
    assert feature_spec is not None
    taught, held = split(examples)
    lessons, tests = _lessons(taught, report), _lessons(held, report)
    descent = Descent(start, Rng(seed))

    def error() -> float:
        return math.sqrt(descent.squared_error(tests) / sum(map(len, tests)))

    baseline = error()
    for done in range(PASSES):
        chance.shuffle(lessons)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (done / (PASSES - 1))
        for first in range(0, len(lessons), SHARE):
            report((done + first / len(lessons)) / PASSES)
            if done and done % STRIDE == 0:
                descent.retarget(lessons[first : first + SHARE], DECAY)
            descent.learn(lessons[first : first + SHARE], rate, STRIDE)
    weights, positions, validation = descent.weights(), sum(map(len, lessons)), error()
    training = {
        "source": source,
        "games": len(lessons),
        "positions": positions,
        "held_out": len(tests),
        "validation": round(validation, 3),
    }
    spread, book = 0, Book()
    if start.top_score > 1:  # Both need a margin: a win or a loss is too coarse.
        spread = _spread(start.with_weights(weights), taught, chance, lambda: report(1))
        book = build_book(start, examples, lambda: report(1))
    model = Model(feature_spec.family, weights, spread, book, training)
    return Trained(model, positions, validation, baseline)


def error_left(start: Position, model: Model, games: Sequence[Example]) -> float:
    """The model's loss on games from `start`, as a share of that of a model that knows nothing."""
    error = baseline = 0.0
    for game in games:
        position = start.with_weights(model.weights)
        for ply, move in enumerate(game.moves, len(game.scores) - 1 - len(game.moves)):
            score, value = game.scores[max(ply, 0)], position.evaluation() / start.score_unit
            error += (score - (value if start.top_score > 1 else math.tanh(value))) ** 2
            baseline += score**2
            position.play(move)
    return math.sqrt(error / baseline) if baseline else 1


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those held out. Copies of a game fall on one side."""
    marks = [zlib.crc32(example.moves) for example in examples]
    distinct = sorted(set(marks))
    if len(distinct) < 2:
        raise TrainingError("training needs at least two different finished games")
    limit = distinct[max(len(distinct) // HELD_OUT, 1)]
    pairs = list(zip(marks, examples, strict=True))
    return [e for mark, e in pairs if mark >= limit], [e for mark, e in pairs if mark < limit]


def _lessons(examples: Sequence[Example], report: Callable[[float], object]) -> list[Lesson]:
    starts = {game: new_game(game) for game in {example.game for example in examples}}
    lessons = []
    for example in examples:
        report(0)
        lessons.append(Lesson(starts[example.game], example.moves, example.scores))
    return lessons


def _spread(
    start: Position, examples: Sequence[Example], chance: random.Random, checkpoint: Checkpoint
) -> int:
    """The standard deviation of a deeper search from a shallower one, in the evaluation's unit."""

    def gaps() -> Iterator[float]:
        for example in chance.choices(examples, k=SPREAD_SAMPLES):
            checkpoint()
            position = start.copy()
            for move in example.moves[: chance.randrange(len(example.moves))]:
                position.play(move)
            values = [search.alphabeta(position, Rng(1), depth=d).value for d in SPREAD_DEPTHS]
            if max(map(abs, values)) < 1:
                shallow, deep = (start.evaluation_scale * v / math.sqrt(1 - v * v) for v in values)
                yield deep - shallow

    return min(round(statistics.pstdev([0, *gaps()])), LARGEST_SPREAD)
