"""A record opened for replay: its variations, comments and marks, and the board at any node."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from plyground.games import Position, new_game
from plyground.records import steps
from plyground.records.errors import RecordError
from plyground.records.formats import plyg, sgf
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.record import Record, is_sgf

SHAPES = ("TB", "TW", "CR", "MA", "SQ", "TR")
"""SGF's marks: each side's territory, a circle, a cross, a square and a triangle."""


@dataclass(eq=False, slots=True)
class Node:
    steps: list[int]
    properties: sgf.Node = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    """The first is the main line."""
    fault: RecordError | None = None

    @property
    def move(self) -> int | None:
        """Its step that is a move."""
        return self.steps[-1] if self.steps and self.steps[-1] < steps.SET_UP else None

    @property
    def comment(self) -> str:
        values = (value for key in ("N", "GC", "C") for value in self.properties.get(key, ()))
        return "\n\n".join(filter(None, map(sgf.text_value, values)))

    def word(self, key: str) -> str:
        return sgf.simple_text(self.properties, key)

    def shapes(self, size: int) -> dict[int, str]:
        found: dict[int, str] = {}
        for key in SHAPES:
            with suppress(RecordError):
                found |= dict.fromkeys(sgf.cells_of(self.properties, key, size), key)
        return found

    def labels(self, size: int) -> dict[int, str]:
        found = {}
        for value in self.properties.get("LB", ()):
            point, _, text = value.partition(b":")
            with suppress(RecordError):
                found[sgf.cell_of("LB", point, size)] = sgf.text_value(text)
        return found


class Scene(NamedTuple):
    position: Position
    """To play on from."""
    counts: tuple[int, int] | None
    fault: RecordError | None
    """Only a variation can have one. The position is then the one before it."""


class Tree:
    def __init__(self, record: Record) -> None:
        self._scene: Callable[[list[int]], Scene]
        if not is_sgf(record.text):
            moves = steps.history(plyg.parse(record.text)[0])[1]
            self.root = node = Node([])
            for move in moves:
                node.children.append(node := Node([move]))
            self._scene = partial(_plain_scene, record.game)
            return
        game = sgf.Game.parse(record.text)
        dialect = DIALECTS[record.kind]
        replay = dialect.replayer(game)
        self._scene = lambda line: Scene(*replay(line))
        self.root = _grow(game, dialect.size_of(game))

    def scene(self, path: Sequence[Node]) -> Scene:
        """After the last node of `path`, which starts at the root."""
        line = [step for node in path for step in node.steps]
        following = path[-1].children[0].move if path[-1].children else None
        if following is not None and (not line or line[-1] >= steps.SET_UP):
            line.append(steps.turn(steps.side_of(following)))
        scene = self._scene(line)
        return scene._replace(fault=scene.fault or path[-1].fault)

    def main_line(self) -> list[Node]:
        return [self.root, *onward(self.root)]


def onward(node: Node) -> list[Node]:
    """The nodes that follow, by the first child of each."""
    line = []
    while node.children:
        line.append(node := node.children[0])
    return line


def _grow(game: sgf.Game, size: int) -> Node:
    top = Node([])
    pending = [(top, game.tree)]
    while pending:
        parent, branch = pending.pop()
        for properties in branch.sequence:
            try:
                node = Node(sgf.steps_of(properties, size), properties)
            except RecordError as error:
                node = Node([], properties, fault=error)
            parent.children.append(parent := node)
        pending += [(parent, child) for child in reversed(branch.children)]
    return top if top.children[0].move is not None else top.children[0]


def _plain_scene(spec: str, line: list[int]) -> Scene:
    position = new_game(spec)
    for step in line:
        if step < steps.SET_UP:
            position.play(steps.move_of(step, position.pass_move))
    return Scene(position, position.counts(), None)
