"""What all the trainers share: their result, and which games they can learn."""

from dataclasses import dataclass

from plyground.errors import TrainingError
from plyground.games import Position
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


def feature_spec_of(start: Position) -> FeatureSpec:
    if (feature_spec := knowledge_of(start).feature_spec) is None:
        raise TrainingError(
            "{game} has no patterns to learn; --play SECONDS --network trains a network for it",
            game=start.spec,
        )
    return feature_spec


def no_games(family: str) -> TrainingError:
    return TrainingError(
        "the library has no finished games of {game} to learn from; import some, or run selfplay",
        game=family,
    )
