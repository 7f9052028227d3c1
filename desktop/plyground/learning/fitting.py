"""Fits a model to examples: its weights, ProbCut's spread and the opening book."""

import math
import random
import statistics
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from plyground import search
from plyground.errors import TrainingError
from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.games.rng import Rng
from plyground.learning.examples import Example, examples_from, start_of
from plyground.learning.opening_book import build_book
from plyground.learning.sgd import SGD, Trajectory
from plyground.learning.training import TrainingResult, feature_spec_of, no_games
from plyground.models.book import Book
from plyground.models.model_file import MAX_SPREAD, Model
from plyground.models.patterns import PatternEvaluator
from plyground.play.matches.openings import after_opening
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.search import Limits
from plyground.system.pool import WorkerPool
from plyground.system.tasks import Checkpoint

HOLD_OUT_EVERY = 20
"""One game in this many is held out for validation."""
STRIDE = 8
"""An epoch takes one position in this many, since those of one game are so alike."""
EPOCHS = 32
FIRST_RATE = 0.5
LAST_RATE = 0.015
TD_LAMBDA = 0.85
"""Lower values trust the model's view of later positions more, and the game's result less."""
GAMES_PER_REPORT = 500
SPREAD_SAMPLES = 200
SPREAD_DEPTHS = (2, 6)


def train_weights(
    start: Position,
    library: Library,
    wanted: Filter,
    source: str,
    pool: WorkerPool,
    seed: int | None,
    report: Callable[[str, float], object],
) -> TrainingResult:
    """Fits weights to the library's games. `report` gets a caption and the share done."""
    family, total = feature_spec_of(start).family, max(library.count(wanted), 1)
    examples: list[Example] = []
    texts = (text for _kind, text in library.texts(wanted))
    for some in examples_from(texts, family, pool):
        examples += some
        report(f"Solving endgames: {len(examples):,} games", len(examples) / total)
    if not examples:
        raise no_games(family)
    return fit(start, examples, source, seed, lambda share: report("Fitting", share))


def fit(
    start: Position,
    examples: Sequence[Example],
    source: str,
    seed: int | None,
    report: Callable[[float], object],
) -> TrainingResult:
    """Trains a new model on examples from `source`. `report` gets the share done, and may raise."""
    feature_spec, rng = feature_spec_of(start), random.Random(seed)
    training_set, validation_set = split(examples)
    trajectories = _trajectories(training_set, report)
    held_out = _trajectories(validation_set, report)
    sgd = SGD(start, Rng(seed))

    def error() -> float:
        return math.sqrt(sgd.squared_error(held_out) / sum(map(len, held_out)))

    baseline = error()
    for done in range(EPOCHS):
        rng.shuffle(trajectories)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (done / (EPOCHS - 1))
        for first in range(0, len(trajectories), GAMES_PER_REPORT):
            report((done + first / len(trajectories)) / EPOCHS)
            if done and done % STRIDE == 0:
                sgd.set_td_targets(trajectories[first : first + GAMES_PER_REPORT], TD_LAMBDA)
            sgd.update(trajectories[first : first + GAMES_PER_REPORT], rate, STRIDE)
    weights, positions, validation = sgd.weights(), sum(map(len, trajectories)), error()
    training = {
        "source": source,
        "games": len(trajectories),
        "positions": positions,
        "held_out": len(held_out),
        "validation": round(validation, 3),
    }
    spread, book = 0, Book()
    if knowledge_of(start).max_score > 1:  # Both need a margin: a win or a loss is too coarse.
        spread = _probcut_spread(start, weights, training_set, rng, lambda: report(1))
        book = build_book(start, examples, lambda: report(1))
    model = Model(feature_spec.family, weights, spread, book, training)
    return TrainingResult(model, positions, validation, baseline)


def relative_error(start: Position, model: Model, games: Sequence[Example]) -> float:
    """The model's RMS error on `games`, as a share of that of an untrained model."""
    trajectories = _trajectories(games, lambda _share: None)
    error, baseline = (
        SGD(start, Rng(1), w).squared_error(trajectories) for w in (model.weights, None)
    )
    return math.sqrt(error / baseline) if baseline else 1


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Splits examples into a training and a validation set. Copies of a game stay together."""
    hashes = [zlib.crc32(example.moves) for example in examples]
    distinct = sorted(set(hashes))
    if len(distinct) < 2:
        raise TrainingError("training needs at least two different finished games")
    limit = distinct[max(len(distinct) // HOLD_OUT_EVERY, 1)]
    pairs = list(zip(hashes, examples, strict=True))
    return [e for crc, e in pairs if crc >= limit], [e for crc, e in pairs if crc < limit]


def _trajectories(
    examples: Sequence[Example], report: Callable[[float], object]
) -> list[Trajectory]:
    trajectories = []
    for example in examples:
        report(0)
        trajectories.append(Trajectory(start_of(example.game), example.moves, example.scores))
    return trajectories


def _probcut_spread(
    start: Position,
    weights: bytes,
    examples: Sequence[Example],
    rng: random.Random,
    checkpoint: Checkpoint,
) -> int:
    """The standard deviation of a deeper search from a shallower one, in the evaluation's unit."""
    evaluator = PatternEvaluator(start, weights)
    pvs = partial(search.pvs, evaluator=evaluator)

    def gaps() -> Iterator[float]:
        for example in rng.choices(examples, k=SPREAD_SAMPLES):
            checkpoint()
            position = after_opening(start, example.moves[: rng.randrange(len(example.moves))])
            values = [pvs(position, Limits(d), rng=Rng(1)).value for d in SPREAD_DEPTHS]
            if max(map(abs, values)) < 1:
                shallow, deep = (evaluator.scale * v / math.sqrt(1 - v * v) for v in values)
                yield deep - shallow

    return min(round(statistics.pstdev([0, *gaps()])), MAX_SPREAD)
