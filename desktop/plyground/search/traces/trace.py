"""What a recording holds."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from plyground.games import Position, Side
from plyground.search.steps.tree import Searchable, maximiser_in
from plyground.search.uct import UCB1_C

NEVER = 1 << 60


class Method(StrEnum):
    MINIMAX = "minimax"
    ALPHABETA = "alphabeta"
    MCTS = "mcts"


@dataclass(frozen=True)
class Settings:
    """Each method takes those that concern it."""

    method: Method
    depth: int = 2
    is_ordered: bool = False
    sims: int = 100
    c: float = UCB1_C
    seed: int | None = 1


class Kind(Enum):
    ENTER = auto()
    LEAF = auto()
    BACK_UP = auto()
    CUT = auto()
    START = auto()
    """A simulation begins at the root."""
    SELECT = auto()
    EXPAND = auto()
    SIMULATE = auto()
    CREDIT = auto()
    DONE = auto()


@dataclass(eq=False, slots=True)
class Node:
    index: int
    parent: "Node | None"
    move: int
    depth: int
    born: int
    """The step that reaches it, or that skips it."""
    skipped: int = 0
    """For one that is never searched, how many moves it stands for."""
    done: int = NEVER
    """The step from which its score is final."""
    bound: int = 0
    """Then 1 if the true score may be higher, and -1 if lower."""
    children: list["Node"] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    """Those that change its figures."""

    @property
    def line(self) -> list["Node"]:
        """From the root to itself."""
        line = [self]
        while (parent := line[-1].parent) is not None:
            line.append(parent)
        return line[::-1]


class Step(NamedTuple):
    kind: Kind
    node: Node
    score: float | None = None
    """For MAX. In MCTS, MAX's points from the playout."""
    window: tuple[float, float] | None = None
    child: Node | None = None
    """The one that has just been finished."""
    best: Node | None = None
    playout: Sequence[int] = ()


class Trace:
    """A node comes after its parent, and after its elder siblings."""

    def __init__(self, start: Searchable, settings: Settings) -> None:
        self.start, self.settings, self.maximiser = start.copy(), settings, maximiser_in(start)
        self.root = Node(0, None, -1, 0, 0)
        self.nodes = [self.root]
        self.steps: list[Step] = []
        self.visited = 1
        self.is_whole = True
        """False if it was broken off for its size."""
        self.wins: dict[Node, list[float]] = {}
        """In MCTS, those of the side that moved into a node, after each of the node's `steps`."""

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def is_sampled(self) -> bool:
        return self.settings.method is Method.MCTS

    def add(self, parent: Node, move: int, skipped: int = 0) -> Node:
        node = Node(len(self.nodes), parent, move, parent.depth + 1, len(self.steps), skipped)
        self.nodes.append(node)
        parent.children.append(node)
        self.visited += not skipped
        return node

    def to_move(self, node: Node) -> Side:
        """Whose turn it is there, or would be."""
        return self.maximiser.other if node.depth % 2 else self.maximiser

    def walk_to(self, node: Node) -> Searchable:
        position = self.start.copy()
        for each in node.line[1:]:
            position.play(each.move)
        return position

    def position_at(self, node: Node) -> Position | None:
        """None in a tree that is no game's."""
        return position if isinstance(position := self.walk_to(node), Position) else None

    def latest(self, node: Node, at: int) -> Step | None:
        count = bisect_right(node.steps, at)
        return self.steps[node.steps[count - 1]] if count else None

    def tally(self, node: Node, at: int) -> tuple[float, int]:
        """Its wins and its visits."""
        visits = bisect_right(node.steps, at)
        return self.wins[node][visits - 1] if visits else 0, visits

    def ucb1(self, node: Node, at: int) -> tuple[float, float]:
        """The two terms, for a node that has been visited."""
        (wins, visits), total = self.tally(node, at), self.tally(node.parent or node, at)[1]
        return wins / visits, self.settings.c * math.sqrt(math.log(total) / visits)

    def best(self, node: Node, at: int) -> Node | None:
        if not self.is_sampled:
            return step.best if (step := self.latest(node, at)) else None
        tried = (child for child in node.children if child.steps and child.steps[0] <= at)
        return max(tried, key=lambda child: self.tally(child, at)[::-1], default=None)

    def find(self, kind: Kind, nth: int = 1) -> int:
        """Or else the last step."""
        found = [index for index, step in enumerate(self.steps) if step.kind is kind]
        return found[nth - 1] if nth <= len(found) else self.last
