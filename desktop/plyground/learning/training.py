"""What all the trainers share: their result, and which games they can learn."""

from dataclasses import dataclass

from plyground.errors import TrainingError
from plyground.games import GAMES, Position, new_game
from plyground.games.inputs import FeatureSpec
from plyground.games.knowledge import knowledge_of
from plyground.models.model_file import Model


@dataclass(frozen=True)
class TrainingResult:
    model: Model
    positions: int
    """The number of positions that it learned from."""
    validation: float
    """The error on held-out games: a network's loss, or else the RMS error in discs or wins."""
    baseline: float
    """The same error for the model that it started from."""


def learnable_games() -> list[str]:
    return [game for game in GAMES if knowledge_of(new_game(game)).feature_spec]


def feature_spec_of(start: Position) -> FeatureSpec:
    if (feature_spec := knowledge_of(start).feature_spec) is None:
        known = {game: knowledge_of(new_game(game)) for game in GAMES}
        raise TrainingError(
            "there is no learner for {game}; there is for {games} on their usual boards",
            game=start.spec,
            games=", ".join(game for game, k in known.items() if k.input_spec or k.feature_spec),
        )
    return feature_spec


def no_games(family: str) -> TrainingError:
    return TrainingError(
        "the library has no finished games of {game} to learn from; import some, or run selfplay",
        game=family,
    )
