"""The record of a search: the nodes of its tree, and its steps."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from plyground.games import Position
from plyground.search.mcts.uct import UCB1_C
from plyground.search.steps.puct import puct
from plyground.search.steps.tree import Scoring, Searchable, leaf_score, mover_in

NEVER = 1 << 60


class Method(StrEnum):
    MINIMAX = "minimax"
    ALPHABETA = "alphabeta"
    MCTS = "mcts"


@dataclass(frozen=True)
class Settings:
    """The algorithm to record and its parameters. Each algorithm ignores those of the others."""

    method: Method
    depth: int = 2
    is_ordered: bool = False
    sims: int = 100
    c: float = UCB1_C
    seed: int | None = 1
    evaluation: str = ""
    """The file of a user's evaluation, in the place of the game's."""
    win_score: int = 0
    """What a win scores however late it comes, in a textbook that has a fixed number for it."""
    network: str = ""
    """The file of a network, with which MCTS is PUCT."""


class Kind(Enum):
    ENTER = auto()
    LEAF = auto()
    BACK_UP = auto()
    CUT = auto()
    START = auto()
    """The start of a simulation, at the root."""
    SELECT = auto()
    EXPAND = auto()
    SIMULATE = auto()
    BACKPROP = auto()
    DONE = auto()


@dataclass(eq=False, slots=True)
class Node:
    index: int
    parent: "Node | None"
    move: int
    depth: int
    created_at: int
    """The index of the step that visits or prunes it."""
    skipped: int = 0
    """The number of pruned moves that it stands for, or 0 if it is searched."""
    finished_at: int = NEVER
    """The index of the step from which its score is final."""
    bound: int = 0
    """1 if the final score is a lower bound, -1 if it is an upper bound, and 0 if it is exact."""
    children: list["Node"] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    """The indices of the steps that change its score or its visits."""

    @property
    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        line = [self]
        while (parent := line[-1].parent) is not None:
            line.append(parent)
        return line[::-1]


class Step(NamedTuple):
    kind: Kind
    node: Node
    score: float | None = None
    """The score for MAX. In MCTS, MAX's points from the playout."""
    window: tuple[float, float] | None = None
    child: Node | None = None
    """The child whose search has just finished."""
    best: Node | None = None
    playout: Sequence[int] = ()


class Trace:
    """A recorded search. In `nodes`, each comes after its parent and its earlier siblings."""

    def __init__(
        self, start: Searchable, settings: Settings, score_of: Scoring = leaf_score
    ) -> None:
        self.score_of = score_of
        self.start, self.settings, self.maximiser = start.copy(), settings, mover_in(start)
        self.root = Node(0, None, -1, 0, 0)
        self.nodes = [self.root]
        self.steps: list[Step] = []
        self.visited = 1
        self.is_complete = True
        """False if the recording was stopped because the tree grew too large."""
        self.wins: dict[Node, list[float]] = {}
        """In MCTS, the wins of the side that moved into a node, after each of its `steps`."""
        self.priors: dict[Node, float] = {}
        """In PUCT, the network's share for the move into a node."""

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def is_mcts(self) -> bool:
        return self.settings.method is Method.MCTS

    @property
    def is_puct(self) -> bool:
        return self.is_mcts and bool(self.settings.network)

    def add(self, parent: Node, move: int, skipped: int = 0) -> Node:
        node = Node(len(self.nodes), parent, move, parent.depth + 1, len(self.steps), skipped)
        self.nodes.append(node)
        parent.children.append(node)
        self.visited += not skipped
        return node

    def walk_to(self, node: Node) -> Searchable:
        position = self.start.copy()
        for each in node.path[1:]:
            position.play(each.move)
        return position

    def position_at(self, node: Node) -> Position | None:
        """The position of a node, or None in a tree of numbers."""
        return position if isinstance(position := self.walk_to(node), Position) else None

    def latest(self, node: Node, at: int) -> Step | None:
        count = bisect_right(node.steps, at)
        return self.steps[node.steps[count - 1]] if count else None

    def stats(self, node: Node, at: int) -> tuple[float, int]:
        """A node's wins and visits at step `at`."""
        visits = bisect_right(node.steps, at)
        return self.wins[node][visits - 1] if visits else 0, visits

    def ucb1(self, node: Node, at: int) -> tuple[float, float]:
        """The exploitation and exploration terms of a node that has been visited."""
        (wins, visits), total = self.stats(node, at), self.stats(node.parent or node, at)[1]
        return wins / visits, self.settings.c * math.sqrt(math.log(total) / visits)

    def selection_terms(self, node: Node, at: int) -> tuple[float, float]:
        """The same by whichever formula this search selects."""
        if not self.is_puct:
            return self.ucb1(node, at)
        total = self.stats(node.parent or node, at)[1]
        return puct(*self.stats(node, at), total, self.priors[node], self.settings.c)

    def best(self, node: Node, at: int) -> Node | None:
        if not self.is_mcts:
            return step.best if (step := self.latest(node, at)) else None
        tried = (child for child in node.children if child.steps and child.steps[0] <= at)
        return max(tried, key=lambda child: self.stats(child, at)[::-1], default=None)

    def find(self, kind: Kind, nth: int = 1) -> int:
        """The index of the `nth` step of a kind, or of the last step if there is none."""
        found = [index for index, step in enumerate(self.steps) if step.kind is kind]
        return found[nth - 1] if nth <= len(found) else self.last
