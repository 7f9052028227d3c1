"""AlphaZero's search: select by PUCT, expand one node, ask the network, and back its value up."""

import math
from collections.abc import Callable, Generator
from typing import TypeAlias

from plyground.games import Position
from plyground.search.control import check_can_move
from plyground.search.steps.mcts import Node, Phase, Step

Network: TypeAlias = Callable[[Position], tuple[dict[int, float], float]]
"""Gives a prior for each legal move, and the chance that the side to move wins."""

FIRST_PLAY = 0.5
"""The success that an untried move is taken to have."""


def puct(wins: float, visits: int, total: int, prior: float, c: float) -> tuple[float, float]:
    """A move's success, and its bonus, which is large while it has fewer visits than its prior."""
    return wins / visits if visits else FIRST_PLAY, c * prior * math.sqrt(total) / (1 + visits)


def puct_steps(
    position: Position, sims: int, network: Network, c: float
) -> Generator[Step, None, Node]:
    """Runs `sims` simulations, of which the first only asks about the root, and returns that."""
    root = Node(check_can_move(position).other, position.legal_moves())
    position = position.copy()
    for _ in range(sims):
        yield from _simulate(position, root, network, c)
    return root


def _simulate(
    position: Position, node: Node, network: Network, c: float
) -> Generator[Step, None, None]:
    path = [node]
    while node.moves and node.visits:
        tried = len(node.children)
        stats = [(each.wins, each.visits) for each in node.children]
        stats += [(0, 0)] * (len(node.moves) - tried)
        bounds = [
            sum(puct(wins, visits, node.visits, node.priors[move], c))
            for move, (wins, visits) in zip(node.moves, stats, strict=True)
        ]
        best = bounds.index(max(bounds))
        position.play(node.moves[best])
        if is_new := best >= tried:
            node.moves[tried], node.moves[best] = node.moves[best], node.moves[tried]
            node.children.append(Node(node.mover.other, position.legal_moves()))
        path.append(node := node.children[min(best, tried)])
        yield Step(Phase.EXPAND if is_new else Phase.SELECT, tuple(path))

    if outcome := position.raw_outcome():
        chance = 0.5 if outcome.winner is None else float(outcome.winner is not node.mover)
    else:
        node.priors, chance = network(position)
    first_wins = chance if node.mover.sign < 0 else 1 - chance
    yield Step(Phase.SIMULATE, tuple(path), first_wins=first_wins)

    for _ in path[1:]:
        position.undo()
    for node in path:
        node.visits += 1
        node.wins += first_wins if node.mover.sign > 0 else 1 - first_wins
    yield Step(Phase.BACK_UP, tuple(path), first_wins=first_wins)
