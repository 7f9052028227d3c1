"""Trains a value table by self-play, or a game's weights from the library."""

import itertools
from collections.abc import Callable

from plyground.games import GAMES, Position, new_game
from plyground.games.inputs import FeatureSpec
from plyground.games.knowledge import knowledge_of
from plyground.learning.errors import TrainingError, no_games
from plyground.learning.examples import Example, examples_from
from plyground.learning.fitting import fit
from plyground.learning.result import TrainingResult
from plyground.learning.value_table import ValueTable
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.pool import WorkerPool


def learnable_games() -> list[str]:
    return [game for game in GAMES if knowledge_of(new_game(game)).feature_spec]


def feature_spec_of(start: Position) -> FeatureSpec:
    if (feature_spec := knowledge_of(start).feature_spec) is None:
        games = (
            g
            for g in GAMES
            if knowledge_of(new_game(g)).input_spec or knowledge_of(new_game(g)).feature_spec
        )
        raise TrainingError(
            "there is no learner for {game}; there is for {games} on their usual boards",
            game=start.spec,
            games=", ".join(games),
        )
    return feature_spec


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
