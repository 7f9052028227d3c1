"""Places a game's nodes in columns and rows, so that no two lines cross."""

from collections import defaultdict

from plyground.records.formats.sgf.node import Node


class TreeLayout:
    """A node's column is its depth. The main line has row 0, and each variation the first free."""

    def __init__(self, root: Node) -> None:
        self.places: dict[Node, tuple[int, int]] = {}
        self.nodes: dict[tuple[int, int], Node] = {}
        self.parents: dict[Node, Node] = {}
        self.branchings: defaultdict[int, list[Node]] = defaultdict(list)
        """The nodes that have variations, by column."""
        lowest: list[int] = []
        """The last row that is taken in each column, by a node or by the stem of a variation."""
        pending = [(root, 0)]
        while pending:
            first, column = pending.pop()
            line, stem = first.line(), max(column - 1, 0)
            end = column + len(line)
            lowest += [-1] * (end - len(lowest))
            row = max(lowest[stem:end]) + 1
            lowest[stem:end] = [row] * (end - stem)
            for depth, node in enumerate(line, column):
                self.places[node], self.nodes[depth, row] = (depth, row), node
                self.parents |= dict.fromkeys(node.children, node)
                if others := [child for child in node.variations if child is not node.next]:
                    self.branchings[depth].append(node)
                    pending += [(child, depth + 1) for child in reversed(others)]
        self.columns, self.rows = len(lowest), max(lowest) + 1

    def path_to(self, node: Node) -> list[int]:
        path = []
        while parent := self.parents.get(node):
            path.append(parent.children.index(node))
            node = parent
        return path[::-1]

    def neighbour(self, node: Node, step: int) -> Node | None:
        """The nearest node of the same column, above it (-1) or below it (1)."""
        column, row = self.places[node]
        rows = range(row + step, self.rows if step > 0 else -1, step)
        return next(
            (self.nodes[column, each] for each in rows if (column, each) in self.nodes), None
        )
