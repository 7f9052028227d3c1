"""A walk through a recorded game and its variations."""

import itertools

from plyground.records.record import Record
from plyground.records.tree import Node, Scene, Tree, onward


class Replay:
    """`line` runs from the root to an end of the tree, and `cursor` is an index into it."""

    def __init__(self, record: Record) -> None:
        self.record, self._tree = record, Tree(record)
        self._main = self._tree.main_line()
        self._take(self._main)
        self.has_commentary = any(node.comment or len(node.children) > 1 for node in self._main)
        # A problem or a lesson must not open at its answer.
        self._go(0 if self.has_commentary else len(self.line) - 1)

    @property
    def node(self) -> Node:
        return self.line[self.cursor]

    @property
    def is_on_main_line(self) -> bool:
        return self.cursor < len(self._main) and self._main[self.cursor] is self.node

    @property
    def variations(self) -> list[Node]:
        """The ways on from here, where there is a choice."""
        return self.node.children if len(self.node.children) > 1 else []

    def seek(self, cursor: int) -> None:
        cursor = max(0, min(cursor, len(self.line) - 1))
        if cursor != self.cursor:
            self._go(cursor)

    def follow(self, child: Node) -> None:
        self._take([*self.line[: self.cursor + 1], child, *onward(child)])
        self._go(self.cursor + 1)

    def back_to_main_line(self) -> None:
        """To where it was left."""
        shared = sum(ours is main for ours, main in zip(self.line, self._main, strict=False))
        self._take(self._main)
        self._go(min(shared - 1, self.cursor))

    def _take(self, line: list[Node]) -> None:
        self.line = line
        self.numbers = list(itertools.accumulate(int(node.move is not None) for node in line))
        """How many moves have been played at each node."""

    def _go(self, cursor: int) -> None:
        self.cursor = cursor
        self.scene: Scene = self._tree.scene(self.line[: cursor + 1])
