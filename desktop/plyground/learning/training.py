"""Trains a model once, in the way that suits its game."""

import itertools
from collections.abc import Callable

from plyground.games import GAMES, Position, new_game
from plyground.games.layout import Layout
from plyground.learning.crew import Crew
from plyground.learning.errors import TrainingError, no_games
from plyground.learning.examples import Example, examples_from
from plyground.learning.fitting import fit
from plyground.learning.trained import Trained
from plyground.learning.values import ValueTable
from plyground.records.filters import Filter
from plyground.records.library import Library


def learnable_games() -> list[str]:
    return [game for game in GAMES if new_game(game).layout()]


def layout_of(start: Position) -> Layout:
    if (layout := start.layout()) is None:
        raise TrainingError(
            "there is no learner for {game}; there is for {games} on their usual boards",
            game=start.spec,
            games=", ".join(
                game for game in GAMES if new_game(game).senses() or new_game(game).layout()
            ),
        )
    return layout


def train_table(start: Position, seed: int | None, report: Callable[[int], object]) -> Trained:
    """`report` hears the number of games played."""
    table = ValueTable(start, seed)
    for games in itertools.count(1):
        table.play()
        report(games)
        if table.is_settled:
            break
    return table.trained(games)


def train_weights(
    start: Position,
    library: Library,
    wanted: Filter,
    source: str,
    crew: Crew,
    seed: int | None,
    on_labelled: Callable[[int], object],
    on_fitted: Callable[[float], object],
) -> Trained:
    family = layout_of(start).family
    examples: list[Example] = []
    texts = (text for _kind, text in library.texts(wanted))
    for some in examples_from(texts, family, crew):
        examples += some
        on_labelled(len(examples))
    if not examples:
        raise no_games(family)
    return fit(start, examples, source, seed, on_fitted)
