"""The nodes of a game tree, and their conversion to and from SGF."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from plyground.errors import RecordError
from plyground.games import Side
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.search import SearchResult

SHAPES = ("TB", "TW", "CR", "MA", "SQ", "TR")
"""SGF's marks: each side's territory, a circle, a cross, a square and a triangle."""
_MOVE_KEYS = {*sgf.PLAYS, *SHAPES, "LB", "N", "C"}
"""The properties that stay with a move which a file has put into its root."""


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A move or a set-up, with its annotations and the nodes that can follow it."""

    steps: list[int]
    """What it does to the board, in the encoding of `records.steps`."""
    number: int = 0
    """How many moves have been played, its own included."""
    move: int | None = None
    side: Side | None = None
    """Who plays `move`."""
    properties: sgf.Node = field(default_factory=dict)
    """Its comment, its marks and whatever else SGF says about it, known or not."""
    analysis: SearchResult | None = None
    """The search that chose `move`."""
    children: list["Node"] = field(default_factory=list)
    ends_line: bool = False
    """The line stops here, so even the first child is a variation."""
    is_forced: bool = False
    """`move` was the only legal one. It is known once the cursor has passed the node."""
    fault: RecordError | None = None
    """Why this node, or one before it, cannot be read."""

    @property
    def next(self) -> "Node | None":
        """The child that continues the line."""
        return self.children[0] if self.children and not self.ends_line else None

    @property
    def variations(self) -> list["Node"]:
        """The children, if any of them leaves the line."""
        return self.children if len(self.children) > 1 or self.ends_line else []

    @property
    def comment(self) -> str:
        return "\n\n".join(filter(None, map(self.text, ("N", "GC", "C"))))

    def text(self, key: str) -> str:
        """The text of one property, which is empty if it is missing."""
        return "\n\n".join(filter(None, map(sgf.text_value, self.properties.get(key, ()))))

    def set_text(self, key: str, text: str) -> None:
        """Sets one property, or takes it away if `text` is empty."""
        self.properties.pop(key, None)
        self.properties |= sgf.node_of({key: text.strip()})

    def mark_territory(self, territory: bytes, size: int) -> None:
        """Marks each cell that `territory` gives to a side."""
        owned = sgf.set_up_node(territory, size)
        self.properties |= {"T" + key[1]: points for key, points in owned.items()}

    def line(self) -> list["Node"]:
        """This node and those that continue it."""
        line = [self]
        while node := line[-1].next:
            line.append(node)
        return line

    def walk(self) -> Iterator["Node"]:
        """This node and all below it."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.children


def from_sgf(game: sgf.Game, size: int) -> Node:
    """The root of the game's tree. It never has a move, so that the start can be shown."""
    if game.root.keys() & sgf.PLAYS.keys():
        move = {key: game.root.pop(key) for key in list(game.root) if key in _MOVE_KEYS}
        game.tree.sequence.insert(1, move)
    top = Node([])
    pending = [(top, game.tree)]
    while pending:
        parent, branch = pending.pop()
        for properties in branch.sequence:
            parent.children.append(parent := _read_node(properties, parent, size))
        branches = branch.children
        if len(branches) > 1 and branches[0].sequence == [{}] and not branches[0].children:
            parent.ends_line, branches = True, branches[1:]
        pending += [(parent, child) for child in reversed(branches)]
    return top.children[0]


def to_sgf(root: Node, size: int) -> sgf.Game:
    """The tree as SGF, where a first variation of one empty node stands for `ends_line`."""
    game = sgf.Game.of([])
    pending = [(root, game.tree)]
    while pending:
        node, branch = pending.pop()
        branch.sequence.append(_written_properties(node, size))
        if node.ends_line:
            branch.children.append(sgf.Game.of([{}]).tree)
        for child in node.variations:
            branch.children.append(sgf.Game.of([]).tree)
            pending.append((child, branch.children[-1]))
        if node.next and not node.variations:
            pending.append((node.next, branch))
    return game


def _read_node(properties: sgf.Node, parent: Node, size: int) -> Node:
    node = Node([], parent.number, properties=properties, fault=parent.fault)
    try:
        node.steps = sgf.steps_of(properties, size)
    except RecordError as error:
        node.fault = node.fault or error
    if node.steps and (step := node.steps[-1]) < steps.SET_UP:
        node.move, node.side = steps.move_of(step, size * size), steps.side_of(step)
        node.number += 1
    return node


def _written_properties(node: Node, size: int) -> sgf.Node:
    if node.move is None or node.side is None:
        return dict(node.properties)
    point = sgf.point_name(node.move, size) if node.move < size * size else b""
    return {sgf.LETTERS[node.side]: [point]} | node.properties
