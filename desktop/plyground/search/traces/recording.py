"""Runs a step-by-step search, and records it as a trace."""

import math
from array import array
from collections.abc import Callable, Iterator
from itertools import islice

from plyground.games import Position, Side
from plyground.games.rng import Rng
from plyground.search.steps import alphabeta_steps, mcts, minimax_steps, tree
from plyground.search.steps.alphabeta import moves_in
from plyground.search.steps.puct import Network, puct_steps
from plyground.search.steps.tree import Event, Scoring, Searchable, leaf_score
from plyground.search.traces.trace import Kind, Method, Node, Settings, Step, Trace
from plyground.system.tasks import Checkpoint

MAX_LEAD = 1000
MAX_NODES = 150_000
SMALL_TREE = 120
"""The size of minimax's tree up to which every node that alpha-beta prunes is shown."""
MAX_PRUNED_SHOWN = 3
"""The most pruned moves that a larger tree shows one by one. One node stands for more."""
PHASES = {
    mcts.Phase.SELECT: Kind.SELECT,
    mcts.Phase.EXPAND: Kind.EXPAND,
    mcts.Phase.SIMULATE: Kind.SIMULATE,
    mcts.Phase.BACK_UP: Kind.BACKPROP,
}


def record(
    start: Searchable,
    settings: Settings,
    checkpoint: Checkpoint = lambda: None,
    evaluate: Callable[[Position], float] | None = None,
    network: Network | None = None,
) -> Trace:
    """`evaluate` and `network` stand for the files in the settings."""
    trace = Trace(start, settings, scoring(settings, evaluate))
    for _ in _record_mcts(trace, network) if trace.is_mcts else _DepthRecorder(trace).run():
        checkpoint()
        if trace.visited > MAX_NODES:
            trace.is_complete = False
            return trace
    root, at = trace.root, trace.last
    score = None if trace.is_mcts else trace.steps[root.steps[-1]].score
    trace.steps.append(Step(Kind.DONE, root, score, best=trace.best(root, at)))
    return trace


def scoring(settings: Settings, evaluate: Callable[[Position], float] | None) -> Scoring:
    def score_of(position: Searchable, maximiser: Side, ply: int) -> float:
        if evaluate and isinstance(position, Position) and position.to_move:
            return maximiser.sign * round(max(min(evaluate(position), MAX_LEAD), -MAX_LEAD), 2)
        score, most = leaf_score(position, maximiser, ply), settings.win_score or math.inf
        return max(min(score, most), -most)

    return score_of if evaluate or settings.win_score else leaf_score


def depth_steps(
    start: Searchable, settings: Settings, score_of: Scoring = leaf_score
) -> Iterator[tree.Step]:
    if settings.method is Method.MINIMAX:
        return minimax_steps(start, settings.depth, score_of)
    return alphabeta_steps(start, settings.depth, settings.is_ordered, score_of)


class _DepthRecorder:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._stack = trace, [trace.root]
        self._last_cutoff = -1
        """The index of the latest step that pruned anything."""
        steps = minimax_steps(trace.start, trace.settings.depth)
        entered = (step for step in steps if step.event is Event.ENTER)
        self._is_small = next(islice(entered, SMALL_TREE, None), None) is None

    def run(self) -> Iterator[None]:
        trace, line = self._trace, self._stack
        for step in depth_steps(trace.start, trace.settings, trace.score_of):
            match step.event:
                case Event.ENTER:
                    if step.path:
                        line.append(trace.add(line[-1], step.path[-1]))
                    self._add_step(Step(Kind.ENTER, line[-1], window=step.window))
                case Event.LEAF:
                    self._add_step(Step(Kind.LEAF, line[-1], step.score))
                case Event.BACK_UP:
                    child = self._finish()
                    before = trace.steps[line[-1].steps[-1]]
                    best = before.best if before.score == step.score else child
                    back_up = Step(Kind.BACK_UP, line[-1], step.score, step.window, child, best)
                    self._add_step(back_up)
                case Event.CUT:
                    self._cut(line[-1])
            yield
        self._finish()

    def _add_step(self, step: Step) -> None:
        step.node.steps.append(len(self._trace.steps))
        self._trace.steps.append(step)

    def _finish(self) -> Node:
        node, steps = self._stack.pop(), self._trace.steps
        node.finished_at = node.steps[-1]
        window, score = steps[node.created_at].window, steps[-1].score
        if self._last_cutoff > node.created_at and window is not None and score is not None:
            node.bound = (score >= window[1]) - (score <= window[0])
        return node

    def _cut(self, node: Node) -> None:
        """Records a cut-off, unless it comes after the last move and so prunes nothing."""
        trace, position = self._trace, self._trace.walk_to(node)
        if moves := moves_in(position, trace.settings.is_ordered, trace.score_of)[
            len(node.children) :
        ]:
            self._last_cutoff = len(trace.steps)
            if self._is_small or len(moves) <= MAX_PRUNED_SHOWN:
                self._add_pruned(node, position, moves)
            else:
                trace.add(node, moves[0], skipped=len(moves))
            self._add_step(trace.steps[-1]._replace(kind=Kind.CUT))

    def _add_pruned(self, node: Node, position: Searchable, moves: list[int]) -> None:
        for move in moves:
            child = self._trace.add(node, move, skipped=1)
            if self._is_small and child.depth < self._trace.settings.depth:
                position.play(move)
                self._add_pruned(child, position, position.legal_moves())
                position.undo()


def _record_mcts(trace: Trace, network: Network | None) -> Iterator[None]:
    start, settings, steps = trace.start, trace.settings, trace.steps
    assert isinstance(start, Position)
    known: dict[mcts.Node, Node] = {}
    if network:
        search = puct_steps(start, settings.sims, network, settings.c)
    else:
        search = mcts.mcts_steps(start, settings.sims, Rng(settings.seed), settings.c)
    for step in search:
        known[step.path[0]], kind = trace.root, PHASES[step.phase]
        if not steps or steps[-1].kind is Kind.BACKPROP:
            steps.append(Step(Kind.START, trace.root))
        if kind is Kind.EXPAND:
            parent, child = step.path[-2:]
            known[child] = trace.add(known[parent], parent.moves[len(parent.children) - 1])
            if network:
                trace.priors[known[child]] = parent.priors[known[child].move]
        if kind is Kind.BACKPROP:
            for each in step.path:
                known[each].steps.append(len(steps))
                trace.wins.setdefault(known[each], []).append(each.wins)
        points = 0.5 if step.winner is None else float(step.winner is trace.maximiser)
        if step.first_wins is not None:
            points = step.first_wins if trace.maximiser is Side.FIRST else 1 - step.first_wins
        steps.append(Step(kind, known[step.path[-1]], points, playout=array("h", step.playout)))
        yield
