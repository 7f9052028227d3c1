"""Records a step-by-step search, with any evaluation or network that its settings name."""

from contextlib import closing
from functools import partial

from plyground.games import Position
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.models.network.evaluator import NetworkEvaluator
from plyground.play.analysis.move_map import policy_and_value
from plyground.players import StopFlag
from plyground.players.hosted import HostedEvaluation
from plyground.search.steps.tree import Searchable
from plyground.search.traces import Method, Settings, Trace
from plyground.search.traces.recording import record
from plyground.system.tasks import Checkpoint


def trace_of(
    start: Searchable,
    settings: Settings,
    checkpoint: Checkpoint = lambda: None,
    stop: StopFlag | None = None,
) -> Trace:
    if settings.network and settings.method is Method.MCTS:
        assert isinstance(start, Position)
        model = ModelChoice(settings.network).checked_network(start)
        network = partial(_priors_and_chance, network_evaluator(model, start))
        return record(start, settings, checkpoint, network=network)
    if not settings.evaluation:
        return record(start, settings, checkpoint)
    with closing(HostedEvaluation(settings.evaluation, stop)) as evaluate:
        return record(start, settings, checkpoint, evaluate)


def _priors_and_chance(
    evaluator: NetworkEvaluator, position: Position
) -> tuple[dict[int, float], float]:
    priors, value = policy_and_value(evaluator, position)
    return priors, (1 + value) / 2
