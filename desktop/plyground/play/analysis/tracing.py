"""Records a step-by-step search, with a user's evaluation if its settings name one."""

from contextlib import closing

from plyground.players import StopFlag
from plyground.players.hosted import HostedEvaluation
from plyground.search.steps.tree import Searchable
from plyground.search.traces import Settings, Trace
from plyground.search.traces.recording import record
from plyground.system.tasks import Checkpoint


def trace_of(
    start: Searchable,
    settings: Settings,
    checkpoint: Checkpoint = lambda: None,
    stop: StopFlag | None = None,
) -> Trace:
    if not settings.evaluation:
        return record(start, settings, checkpoint)
    with closing(HostedEvaluation(settings.evaluation, stop)) as evaluate:
        return record(start, settings, checkpoint, evaluate)
