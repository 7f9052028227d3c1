"""Which model a spec's `model` key stands for in a given game: a shipped one, a file, or none."""

from functools import cache
from pathlib import Path

from plyground.errors import ModelError, quote
from plyground.games import Evaluator, Position
from plyground.games.inputs import FeatureSpec, InputSpec
from plyground.games.knowledge import knowledge_of
from plyground.games.othello.position import use_avx2
from plyground.models.fallback import fall_back
from plyground.models.loading import network_evaluator
from plyground.models.mlp import mlp_weights
from plyground.models.model_file import SUFFIX, Model, damaged, load
from plyground.models.network.architecture import weights_in
from plyground.models.patterns import PatternEvaluator
from plyground.spec import NO_FILE
from plyground.system.paths import ASSETS

if use_avx2(True):
    from plyground.models.mlp_avx2 import MlpEvaluator
else:
    from plyground.models.mlp import MlpEvaluator

SHIPPED = "shipped"
"""The word that stands for the shipped network, where a run is to go on from one."""
# The names of the shipped files, by family.
SHIPPED_PATTERNS = {"Othello on 8x8": "othello"}
SHIPPED_FOR_ALPHABETA = {"Isolation, queen variant": "isolation"}
"""Those that the other searches do not use, so that minimax keeps the textbook's evaluation."""
SHIPPED_LEVELS = {"Othello on 8x8": "othello-levels"}
SHIPPED_NETWORKS = {"Go on 9x9": "go", "Go": "go-any"}
SHIPPED_RANKS = {"Go on 9x9": "go-ranks", "Go": "go-any-ranks"}


class ModelChoice:
    """The value of a `model` key. Its methods raise ModelError for a file that does not suit."""

    def __init__(self, name: str | Path | None = None, *, for_alphabeta: bool = False) -> None:
        self._name, self._for_alphabeta = name, for_alphabeta
        self._own = None if name is None or name == NO_FILE else load(Path(name))
        self.is_network_file = self._own is not None and self._own.shape is not None

    def patterns(self, position: Position) -> Model | None:
        """The weights of a linear evaluator or an MLP, if there are any."""
        spec, model = knowledge_of(position).feature_spec, self._own
        if model is None:
            return self._shipped(_shipped_evaluators(self._for_alphabeta), spec)
        if self.is_network_file and self.network(position):
            raise ModelError(
                "the model {path} is a network, which only mcts can use, without plain=true",
                path=self._name,
            )
        if spec is None or spec.family != model.family:
            raise self._for_another_game(model, position)
        if model.is_mlp:
            return self._of_length(model, spec.mlp_inputs and mlp_weights(spec.mlp_inputs))
        return self._of_length(model, spec.stages * spec.size)

    def pattern_evaluator(self, position: Position) -> Evaluator | None:
        model = self.patterns(position)
        return evaluator_of(model, position) if model else None

    def network(self, position: Position) -> Model | None:
        """The network, if there is one. Only a shipped one is left out where it cannot run."""
        spec, model = knowledge_of(position).input_spec, self._own
        if model is None:
            try:
                if model := self._shipped(SHIPPED_NETWORKS, spec):
                    network_evaluator(model, position)
            except ModelError as error:
                fall_back(error)
                return None
            return model
        return self.checked_network(position) if self.is_network_file else None

    def checked_network(self, position: Position) -> Model:
        """The named file, which must be a network for this game."""
        spec, model = knowledge_of(position).input_spec, self._own
        assert model is not None
        if model.shape is None or model.family not in spec.families:
            raise self._for_another_game(model, position)
        return self._of_length(model, weights_in(spec, model.shape))

    def rank_network(self, position: Position) -> Model:
        """The network that has learned how people of each rank play."""
        if self._name is not None:
            if (model := self.network(position)) is None or not model.knows_ranks:
                raise ModelError("the model {path} has learned no ranks", path=self._name)
            return model
        spec = knowledge_of(position).input_spec
        if (model := self._shipped(SHIPPED_RANKS, spec)) is None:
            raise ModelError(
                "a rank is for {family}, not for {game}", family="Go", game=position.spec
            )
        return model

    def _shipped(self, files: dict[str, str], spec: FeatureSpec | InputSpec | None) -> Model | None:
        name = _shipped_name(files, spec) if self._name is None else None
        return shipped(name) if name else None

    def _of_length(self, model: Model, weights: int) -> Model:
        if not 0 < len(model.weights) == 2 * weights:
            raise damaged(Path(str(self._name)))
        return model

    def _for_another_game(self, model: Model, position: Position) -> ModelError:
        return ModelError(
            "the model {path} is for {family}, not for {game}",
            path=self._name,
            family=quote(model.family),
            game=position.spec,
        )


def evaluator_of(model: Model, position: Position) -> Evaluator:
    kind = MlpEvaluator if model.is_mlp else PatternEvaluator
    return kind(position, model.weights, model.spread, model.spreads)


def level_evaluator(position: Position) -> Evaluator | None:
    """The patterns with which the levels were rated. A better model would change their strength."""
    name = _shipped_name(SHIPPED_LEVELS, knowledge_of(position).feature_spec)
    return evaluator_of(shipped(name), position) if name else None


def _shipped_name(files: dict[str, str], spec: FeatureSpec | InputSpec | None) -> str | None:
    """The one of `files` that suits the inputs best, if any does."""
    return next((files[each] for each in spec.families if each in files), None) if spec else None


def shipped_network_file(position: Position) -> Path:
    if name := _shipped_name(SHIPPED_NETWORKS, knowledge_of(position).input_spec):
        return _shipped_file(name)
    raise ModelError("no network is shipped for {game}", game=position.spec)


def has_shipped_network(position: Position) -> bool:
    return _shipped_name(SHIPPED_NETWORKS, knowledge_of(position).input_spec) is not None


def has_shipped_model(position: Position, for_alphabeta: bool) -> bool:
    files = _shipped_evaluators(for_alphabeta)
    return _shipped_name(files, knowledge_of(position).feature_spec) is not None


def _shipped_evaluators(for_alphabeta: bool) -> dict[str, str]:
    return SHIPPED_PATTERNS | SHIPPED_FOR_ALPHABETA if for_alphabeta else SHIPPED_PATTERNS


@cache
def shipped(name: str) -> Model:
    return load(_shipped_file(name))


def _shipped_file(name: str) -> Path:
    return ASSETS / "models" / f"{name}{SUFFIX}"
