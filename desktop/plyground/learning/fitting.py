"""Fits a model to games, and then to variations of them that its own search labels."""

import math
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from plyground.errors import TrainingError
from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.games.rng import Rng
from plyground.learning.examples import Example, Variation, examples_from, start_of, variations_of
from plyground.learning.learner import Learner, Trajectory
from plyground.learning.mlp_sgd import MlpSGD
from plyground.learning.opening_book import build_book
from plyground.learning.probcut import fit_spreads
from plyground.learning.sgd import SGD
from plyground.learning.training import TrainingResult, feature_spec_of, no_games
from plyground.models.choice import evaluator_of
from plyground.models.model_file import Model
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.pool import WorkerPool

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
VARIATION_DEPTH = 2
GENERATIONS = 4
"""The variations are played in so many lots, each by the model that has learned the lots before."""
VARIATION_STRIDE = 4
VARIATIONS_PER_JOB = 500
MLP_VARIATIONS = 20_000
"""With so many, an MLP learns them, if the game has one. With fewer, it learns too little."""
GAMES_PER_BOOK_POSITION = 25
GAMES_PER_SPREAD_SAMPLE = 50
SPREAD_SAMPLES = range(40, 1000)

Report: TypeAlias = Callable[[str, float], object]
"""It gets a caption and the share of that step which is done, and may raise."""


@dataclass(frozen=True)
class FitOptions:
    source: str
    """Whose games they are."""
    seed: int | None = None
    variations: int | None = None
    """How many to play; by default as many as there are games."""
    depth: int = VARIATION_DEPTH
    """That of the search which labels them. ProbCut and the book get deeper ones with it."""
    parent: Model | None = None
    """The model to go on from, in place of one that is fitted to the games' results."""


def train_weights(
    start: Position,
    library: Library,
    wanted: Filter,
    options: FitOptions,
    pool: WorkerPool,
    report: Report,
) -> TrainingResult:
    """Fits weights to the library's games."""
    family, total = feature_spec_of(start).family, max(library.count(wanted), 1)
    examples: list[Example] = []
    texts = (text for _kind, text in library.texts(wanted))
    for some in examples_from(texts, family, pool):
        examples += some
        report(f"Solving endgames: {len(examples):,} games", len(examples) / total)
    if not examples:
        raise no_games(family)
    return fit(start, examples, options, pool, report)


def fit(
    start: Position,
    examples: Sequence[Example],
    options: FitOptions,
    pool: WorkerPool,
    report: Report,
) -> TrainingResult:
    """Trains a model on examples."""
    rng, fitting = random.Random(options.seed), partial(report, "Fitting")
    games, validation_set = split(examples)
    held_out = _trajectories(validation_set, fitting)
    sgd = _learner(start, options.parent, Rng(options.seed))
    # Both ProbCut and a book need a margin: a win or a loss is too coarse.
    has_margin = knowledge_of(start).max_score > 1

    def error() -> float:
        return math.sqrt(sgd.squared_error(held_out) / sum(map(len, held_out)))

    def model_so_far(depth: int, samples: int) -> Model:
        model = Model(feature_spec_of(start).family, sgd.weights(), is_mlp=isinstance(sgd, MlpSGD))
        if not has_margin:
            return model
        evaluator, checkpoint = evaluator_of(model, start), partial(fitting, 1)
        samples = min(max(samples, SPREAD_SAMPLES.start), SPREAD_SAMPLES.stop)
        spreads = fit_spreads(evaluator, games, samples, depth, rng, checkpoint)
        return replace(model, spreads=spreads)

    baseline, samples = error(), len(games) // GAMES_PER_SPREAD_SAMPLE
    results = [] if options.parent else _trajectories(games, fitting)
    for epoch, some, rate in _epochs(sgd, results, EPOCHS, rng, fitting):
        if epoch and epoch % STRIDE == 0:
            sgd.set_td_targets(some, TD_LAMBDA)
        sgd.update(some, rate, STRIDE)
    wanted = len(games) if options.variations is None else options.variations
    variations: list[Trajectory] = []
    for generation in range(1, GENERATIONS + 1 if wanted else 0):
        parents = rng.choices(games, k=max(wanted * generation // GENERATIONS - len(variations), 0))
        model = model_so_far(options.depth, samples // GENERATIONS)
        for played in pool.run(_variation_jobs(parents, model, options.depth, rng)):
            variations += [Trajectory(start_of(v.game), v.moves, v.scores, True) for v in played]
            report(f"Playing variations: {len(variations):,}", len(variations) / wanted)
        if wanted >= MLP_VARIATIONS and feature_spec_of(start).mlp_inputs and not model.is_mlp:
            sgd = MlpSGD(start, Rng(options.seed))
        epochs = EPOCHS if generation == GENERATIONS else EPOCHS // GENERATIONS
        for _epoch, some, rate in _epochs(sgd, variations, epochs, rng, fitting):
            sgd.update(some, rate, VARIATION_STRIDE)
    positions, validation = sum(map(len, results + variations)), error()
    training = {
        "source": options.source,
        "games": len(games),
        "variations": len(variations),
        "positions": positions,
        "held_out": len(held_out),
        "validation": round(validation, 3),
    }
    model = replace(model_so_far(options.depth + 4, samples), training=training)
    if has_margin:
        report("Searching openings", 1)
        size, depth = len(games) // GAMES_PER_BOOK_POSITION, 2 * options.depth + 4
        model = replace(model, book=build_book(start, examples, model, size, depth, pool))
    return TrainingResult(model, positions, validation, baseline)


def _learner(start: Position, model: Model | None, rng: Rng) -> Learner:
    kind = MlpSGD if model and model.is_mlp else SGD
    return kind(start, rng, model.weights if model else None)


def _epochs(
    sgd: Learner,
    trajectories: list[Trajectory],
    epochs: int,
    rng: random.Random,
    report: Callable[[float], object],
) -> Iterator[tuple[int, list[Trajectory], float]]:
    """Yields the epoch, some shuffled trajectories, and the falling rate at which to learn them."""
    for epoch in range(epochs):
        rng.shuffle(trajectories)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (epoch / (epochs - 1))
        for first in range(0, len(trajectories), GAMES_PER_REPORT):
            report(done := (epoch + first / len(trajectories)) / epochs)
            if isinstance(sgd, MlpSGD):  # Any rate left at the end blurs its close calls.
                rate = FIRST_RATE * (1 - done)
            yield epoch, trajectories[first : first + GAMES_PER_REPORT], rate


def _variation_jobs(
    games: list[Example], model: Model, depth: int, rng: random.Random
) -> Iterator[partial[list[Variation]]]:
    for first in range(0, len(games), VARIATIONS_PER_JOB):
        some = games[first : first + VARIATIONS_PER_JOB]
        yield partial(variations_of, some, model, depth, rng.getrandbits(32))


def relative_error(start: Position, model: Model, games: Sequence[Example]) -> float:
    """The model's RMS error on `games`, as a share of that of an untrained model."""
    trajectories = _trajectories(games, lambda _share: None)
    error, baseline = (
        _learner(start, each, Rng(1)).squared_error(trajectories) for each in (model, None)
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
