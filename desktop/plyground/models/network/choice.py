"""Which network a spec's `model` stands for, in a given game."""

from dataclasses import dataclass
from pathlib import Path

from plyground.errors import ModelError
from plyground.games import Position
from plyground.models import model_file
from plyground.models.model_file import Model
from plyground.models.network.evaluator import NetworkEvaluator, usual_judge
from plyground.spec import NO_FILE


@dataclass(frozen=True)
class Networks:
    name: str | None
    """As in the spec."""
    own: Model | None
    """The file of that name."""

    def named(self, position: Position) -> Model | None:
        """The user's own, if it is a network. Raises if it is one for another game."""
        if self.name is None or self.own is None or self.own.shape is None:
            return None
        model_file.check_network(self.own, Path(self.name), position)
        return self.own

    def judge(self, position: Position) -> NetworkEvaluator | None:
        """None where playouts must do. They never stand in for a network that was named."""
        if self.name is None:
            return usual_judge(position)
        model = self.named(position)
        return NetworkEvaluator(model, position) if model else None

    def of_ranks(self, position: Position) -> Model:
        if self.name is None:
            if (model := model_file.shipped_network(position, ranked=True)) is None:
                raise ModelError(
                    "a rank is for {family}, not for {game}",
                    family=", ".join(model_file.SHIPPED_RANKS),
                    game=position.spec,
                )
        elif (model := self.named(position)) is None or not model.knows_ranks:
            raise ModelError("the model {path} has learned no ranks", path=self.name)
        return model


def networks_named(name: str | None) -> Networks:
    return Networks(name, None if name is None or name == NO_FILE else model_file.load(Path(name)))
