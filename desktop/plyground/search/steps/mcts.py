"""Monte Carlo tree search: select by UCB1, expand one node, play out at random, back up."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field
from enum import Enum, auto

from plyground.games import Position, Side
from plyground.games.knowledge import playout
from plyground.games.rng import Rng
from plyground.search.control import check_can_move
from plyground.search.mcts.uct import UCB1_C


@dataclass(eq=False)
class Node:
    mover: Side
    """The side that moved into this node, and whose wins it counts."""
    moves: list[int]
    """The legal moves here: first those of `children`, in their order, and then the untried."""
    children: list["Node"] = field(default_factory=list)
    visits: int = 0
    wins: float = 0
    """The wins of `mover`, with a draw as half a win."""
    priors: dict[int, float] = field(default_factory=dict)
    """In PUCT, the network's share for each of `moves`."""


class Phase(Enum):
    SELECT = auto()
    EXPAND = auto()
    SIMULATE = auto()
    BACK_UP = auto()


@dataclass(frozen=True)
class Step:
    phase: Phase
    path: tuple[Node, ...]
    """The nodes from the root to the one that the step is about."""
    playout: tuple[int, ...] = ()
    winner: Side | None = None
    first_wins: float | None = None
    """In PUCT, the first side's chance at the leaf, in the place of a playout's winner."""


def ucb1(parent: Node, child: Node, c: float) -> float:
    return child.wins / child.visits + c * math.sqrt(math.log(parent.visits) / child.visits)


def mcts_steps(
    position: Position, sims: int, rng: Rng, c: float = UCB1_C
) -> Generator[Step, None, Node]:
    """Runs `sims` simulations, and returns the root, whose most visited child is the best move."""
    root = Node(check_can_move(position).other, position.legal_moves())
    position = position.copy()
    for _ in range(sims):
        yield from _simulate(position, root, rng, c)
    return root


def _simulate(position: Position, node: Node, rng: Rng, c: float) -> Generator[Step, None, None]:
    path = [node]
    while node.moves and len(node.children) == len(node.moves):
        bounds = [ucb1(node, child, c) for child in node.children]
        best = bounds.index(max(bounds))
        position.play(node.moves[best])
        node = node.children[best]
        path.append(node)
        yield Step(Phase.SELECT, tuple(path))

    if node.moves:
        tried = len(node.children)
        pick = tried + rng.below(len(node.moves) - tried)
        node.moves[tried], node.moves[pick] = node.moves[pick], node.moves[tried]
        position.play(node.moves[tried])
        node.children.append(Node(node.mover.other, position.legal_moves()))
        path.append(node.children[-1])
        yield Step(Phase.EXPAND, tuple(path))

    moves, winner = playout(position, rng)
    yield Step(Phase.SIMULATE, tuple(path), tuple(moves), winner)

    for _ in path[1:]:
        position.undo()
    for node in path:
        node.visits += 1
        node.wins += 0.5 if winner is None else winner is node.mover
    yield Step(Phase.BACK_UP, tuple(path), winner=winner)
