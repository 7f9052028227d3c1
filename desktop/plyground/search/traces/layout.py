"""The layout of a search tree: each leaf has a column, and a node spans those of its leaves."""

from collections.abc import Collection

from plyground.search.traces.trace import Node, Trace


class Layout:
    """The columns of each node at step `at`. A hidden node has a width of 0.

    An MCTS tree grows with the steps. Any other has its whole shape from the start.
    """

    def __init__(self, trace: Trace, at: int, folded: Collection[Node] = ()) -> None:
        count, newest = len(trace.nodes), at if trace.is_mcts else trace.last + 1
        self.folded = frozenset(folded)
        self.lefts, self.widths, self.bottoms = [0] * count, [0] * count, [0] * count
        """By node: its first column, its width, and the depth of its deepest descendant."""
        is_open, shown = [False] * count, []
        for node in trace.nodes:
            if node.parent is None or (is_open[node.parent.index] and node.created_at <= newest):
                is_open[node.index] = node not in self.folded
                shown.append(node)
        widths, bottoms, free = self.widths, self.bottoms, [0] * count
        for node in reversed(shown):
            index = node.index
            if not widths[index]:
                widths[index], bottoms[index] = 1, node.depth
            if (parent := node.parent) is not None:
                widths[parent.index] += widths[index]
                bottoms[parent.index] = max(bottoms[parent.index], bottoms[index])
        for node in shown:
            if (parent := node.parent) is not None:
                free[node.index] = self.lefts[node.index] = free[parent.index]
                free[parent.index] += widths[node.index]
        self.columns, self.rows = widths[0], bottoms[0] + 1

    def children(self, node: Node) -> list[Node]:
        return [child for child in node.children if self.widths[child.index]]

    def visible_ancestor(self, node: Node) -> Node:
        """The node itself if it is shown, and otherwise its nearest ancestor that is."""
        while not self.widths[node.index] and node.parent is not None:
            node = node.parent
        return node
