"""How much work each search needs on one position."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from plyground import search
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import SearchResult, StopFlag
from plyground.search.steps.tree import Event, Searchable
from plyground.search.traces.recording import MOST_NODES, depth_steps
from plyground.search.traces.trace import Method, Settings
from plyground.system.tasks import Checkpoint

PATIENCE = 0.5
"""Seconds, after which a search to a depth is given up."""
DEEPEST = 16
SIMS = 20_000


class Form(Enum):
    MINIMAX = auto()
    ALPHABETA = auto()
    REFINED = auto()
    """Alpha-beta with move ordering and a table."""
    MCTS = auto()


class Finding(NamedTuple):
    form: Form
    depth: int
    result: SearchResult


class _OverdueError(Exception):
    pass


def compare(position: Position, stop: StopFlag) -> Iterator[Finding]:
    """Each search, deeper and deeper, until it takes too long or finds nothing more."""
    sampled = search.plain_mcts(position, Rng(1), sims=SIMS, time=PATIENCE, stop=stop)
    yield Finding(Form.MCTS, 0, sampled)
    runs: dict[Form, Callable[..., SearchResult]] = {
        Form.MINIMAX: search.minimax,
        Form.ALPHABETA: search.plain_alphabeta,
        Form.REFINED: lambda position, **limits: search.alphabeta(position, Rng(1), **limits),
    }
    nodes = dict.fromkeys(runs, 0)
    for depth in range(1, DEEPEST + 1):
        for form, run in list(runs.items()):
            result = _in_time(partial(run, position, depth=depth, stop=stop), lambda: None)
            if stop.is_set():
                return
            if result is None or result.nodes == nodes[form]:
                del runs[form]
            else:
                nodes[form] = result.nodes
                yield Finding(form, depth, result)


def savings(start: Searchable, depth: int, checkpoint: Checkpoint) -> list[int | None]:
    """The nodes of minimax, of alpha-beta, and of that with ordering. None is too many to count."""
    plain = Settings(Method.ALPHABETA, depth)
    ordered = _count(start, replace(plain, is_ordered=True), checkpoint)
    if not isinstance(start, Position):
        return [_count(start, s, checkpoint) for s in (Settings(Method.MINIMAX, depth), plain)] + [
            ordered
        ]
    kernels = (partial(run, start, depth=depth) for run in (search.minimax, search.plain_alphabeta))
    results = (_in_time(kernel, checkpoint) for kernel in kernels)
    return [*(result.nodes if result else None for result in results), ordered]


def _count(start: Searchable, settings: Settings, checkpoint: Checkpoint) -> int | None:
    count = 0
    for step in depth_steps(start, settings):
        checkpoint()
        if (count := count + (step.event is Event.ENTER)) > MOST_NODES:
            return None
    return count


def _in_time(run: Callable[..., SearchResult], checkpoint: Checkpoint) -> SearchResult | None:
    """A time limit would make it deepen step by step, and so count other nodes."""

    def check(so_far: SearchResult) -> None:
        checkpoint()
        if so_far.seconds > PATIENCE:
            raise _OverdueError

    try:
        return run(progress=check)
    except _OverdueError:
        return None
