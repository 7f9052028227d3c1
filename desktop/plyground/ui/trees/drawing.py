"""Draws the part of a tree that a camera sees, each node in as much detail as it has room for.

A node slides within its span to stay in sight, so the way from the root is never lost. Where
children are too close to tell apart, a shaded shape stands for them and all below.
"""

import itertools
from bisect import bisect_right
from dataclasses import dataclass

from plyground.games import Position, Side
from plyground.search.traces import Kind, Method, Node, Trace
from plyground.search.traces.layout import Layout
from plyground.ui.i18n import _
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import FIRST, ON_SIDE, SECOND, Colour, Style, Theme, mix
from plyground.ui.trees import labels
from plyground.ui.trees.pens import FAINT, Pen

GUTTER = 56
"""For the names of the layers."""
TOP = 12
FULL_COLUMN, FULL_ROW = 96, 176
LINE = 15
MARKER = (52, 30)
LEAST_EDGE = 18
BOARDS = (24, 32, 40, 48, 56, 64, 72, 80, 88)
"""Their sizes. Few, so that most are drawn only once."""
LEAST_MARKER, LEAST_FIGURE, LEAST_WINDOW, LEAST_ROOM = 10, 30, 60, 6
FEW_NODES = 600
"""So few are all drawn, however close."""
FIGURE, NOTE, LAYER = Style(12.5, bold=True), Style(12), Style(13, bold=True)


@dataclass(frozen=True)
class Camera:
    column: float
    row: float
    """Their sizes."""
    x: float = 0
    y: float = 0
    """How far the tree is moved to the left, and up."""


@dataclass(frozen=True)
class Scene:
    trace: Trace
    layout: Layout
    at: int
    camera: Camera
    size: tuple[float, float]
    theme: Theme
    lit: Node | None = None


class Drawing:
    def __init__(self, pen: Pen, scene: Scene) -> None:
        self._pen, self._scene, self._theme = pen, scene, scene.theme
        self._trace, self._layout, self._at = scene.trace, scene.layout, scene.at
        trace, step = scene.trace, scene.trace.steps[scene.at]
        self._notes = LINE * (trace.settings.method is not Method.MINIMAX)
        start, spare = trace.start, scene.camera.row - LINE - MARKER[1] - self._notes - LEAST_EDGE
        self._shape = min(start.rows / start.cols, 1) if isinstance(start, Position) else 0
        sizes = [size for size in BOARDS if self._shape and size * self._shape <= spare]
        self._sizes, self._band = [0, *sizes], max(sizes, default=0) * self._shape
        self._first_marker = self._top(0) + LINE + self._band + 3
        self._least_room = LEAST_ROOM if len(trace.nodes) > FEW_NODES else 0
        self._active = set(step.node.line)
        self._best: set[Node] = set()
        node: Node | None = trace.root
        while node is not None and (step.kind is Kind.DONE or not trace.is_sampled):
            self._best.add(node)
            node = trace.best(node, scene.at)
        self._weighed = step.node.parent if step.kind is Kind.SELECT else None
        self.places: list[tuple[Box, Node]] = []
        """Of the nodes that were drawn."""

    def draw(self) -> None:
        root = self._trace.root
        self._branch(root, self._x(root), self._trace.position_at(root))
        self._layers()

    def _span(self, node: Node) -> tuple[float, float]:
        camera, layout = self._scene.camera, self._layout
        left = GUTTER + layout.lefts[node.index] * camera.column - camera.x
        return left, left + layout.widths[node.index] * camera.column

    def _x(self, node: Node) -> float:
        left, right = self._span(node)
        half = min(right - left, FULL_COLUMN) / 2
        seen = (max(left, GUTTER) + min(right, self._scene.size[0])) / 2
        return max(left + half, min(seen, right - half))

    def _top(self, depth: int) -> float:
        return TOP + depth * self._scene.camera.row - self._scene.camera.y

    def _marker_top(self, depth: int) -> float:
        return self._first_marker + depth * self._scene.camera.row

    def _branch(self, node: Node, x: float, walker: Position | None) -> None:
        """`walker` stands at the node, wherever a board may still be drawn."""
        (left, right), height = self._span(node), self._scene.size[1]
        children = self._layout.children(node)
        foot = self._marker_top(node.depth) + self._marker_size(right - left)[1]
        foot += (self._notes + 6) * (right - left >= LEAST_WINDOW and bool(self._note(node)))
        if children and foot < height:
            if (right - left) / len(children) < self._least_room:
                self._mass(node, (x, foot))
            else:
                self._children(children, (x, foot), walker)
        if self._top(node.depth + 1) > 0:
            self._node(node, x, right - left, walker)

    def _children(self, nodes: list[Node], origin: Point, walker: Position | None) -> None:
        """An edge that leaves the view on one side stands for all who are out of sight there."""
        width, beyond = self._scene.size[0], set()
        for node in nodes:
            start, end = self._span(node)
            if end > GUTTER and start < width:
                self._child(node, origin, end - start, walker)
            else:
                beyond.add(0.0 if end <= GUTTER else width)
        colour = mix(self._theme.panel, self._theme.muted, 0.3)
        for x in beyond:
            self._pen.line(origin, (x, origin[1] + LEAST_EDGE), colour, 1, False)

    def _child(self, node: Node, origin: Point, room: float, walker: Position | None) -> None:
        theme, x, is_cut = self._theme, self._x(node), node.skipped and node.born <= self._at
        end = x, self._head(node.depth, room)
        colour, width = mix(theme.panel, theme.muted, 0.2 if node.born > self._at else 0.55), 1
        if node in self._active or node in self._best:
            colour, width = theme.text if node in self._active else theme.accent, 2
        self._pen.line(origin, end, colour, width, bool(is_cut) and room >= LEAST_FIGURE)
        if is_cut and room >= LEAST_MARKER and node.parent and not node.parent.skipped:
            spot = Box((origin[0] + 2 * x) / 3, (origin[1] + 2 * end[1]) / 3, 0, 0)
            self._pen.box(spot.centred(*[min(room, 20)] * 2), theme.panel, 10)
            self._pen.icon("scissors", spot.centred(*[min(room, 16)] * 2), theme.danger)
        if walker is not None and self._board_size(room):
            walker.play(node.move)
            self._branch(node, x, walker)
            walker.undo()
        else:
            self._branch(node, x, None)

    def _head(self, depth: int, room: float) -> float:
        """Where the edge from above ends."""
        board = self._board_size(room) * self._shape
        return self._marker_top(depth) - (board + 3 + LINE if room >= LEAST_FIGURE else 0)

    def _mass(self, node: Node, origin: Point) -> None:
        theme, (left, right), (width, height) = self._theme, self._span(node), self._scene.size
        left, right = max(left, -width), min(right, 2 * width)
        top = self._marker_top(node.depth + 1)
        bottom = min(self._marker_top(self._layout.bottoms[node.index]) + LEAST_ROOM, height)
        colour = mix(theme.panel, theme.muted, 0.3 if node.born <= self._at else 0.1)
        if node in self._active or node in self._best:
            colour = mix(theme.panel, theme.accent, 0.5)
        left, right = left + 0.5, max(right - 1.5, left + 0.5)
        self._pen.area([origin, (right, top), (left, top)], colour)
        self._pen.box(Box(left, top, right - left + 1, max(bottom - top, 0)), colour, 0)

    def _board_size(self, room: float) -> int:
        return self._sizes[bisect_right(self._sizes, max(room - 8, 0)) - 1]

    def _marker_size(self, room: float) -> tuple[float, float]:
        width = max(min(int(room) // 2 * 2 - 2, MARKER[0]), 2)
        return width, min(width, MARKER[1])

    def _colour(self, node: Node) -> Colour:
        """Of the side to move; in MCTS, of the side whose wins the node counts."""
        is_first = self._trace.to_move(node) is Side.FIRST
        return FIRST if is_first != self._trace.is_sampled else SECOND

    def _node(self, node: Node, x: float, room: float, position: Position | None) -> None:
        pen, theme, trace = self._pen, self._theme, self._trace
        width, height = self._marker_size(room)
        marker = Box(x - width / 2, self._marker_top(node.depth), width, height)
        whole = Box(x, self._head(node.depth, room), 0, 0)
        whole.update(
            x - (wide := max(self._board_size(room), width)) / 2,
            whole.y,
            wide,
            marker.bottom - whole.y,
        )
        self.places.append((whole, node))
        note = self._note(node) if room >= LEAST_WINDOW else ""
        if node is self._scene.lit:
            pen.box(whole.inset(-4), theme.accent, 8)
            pen.box(whole.inset(-2), theme.raised, 6)
        is_faint = bool(node.skipped) or node.born > self._at
        is_leaf = not node.children and not trace.is_sampled
        is_leaf &= not node.skipped or node.depth == self._layout.rows - 1
        colour, ink = (theme.text, theme.panel) if is_leaf else (self._colour(node), ON_SIDE)
        if is_faint:
            colour, ink = mix(theme.panel, colour, FAINT), theme.muted
        if is_leaf or trace.is_sampled or room < LEAST_MARKER:
            marker.h = min(marker.h, 24)
            pen.box(marker, colour, 5)
            middle = marker.centery
        else:
            pen.triangle(marker, colour, is_up := node.depth % 2 == 0)
            middle = marker.top + marker.h * (0.7 if is_up else 0.3)
        if node in self._layout.folded:
            pen.icon(
                "plus", Box(x, marker.bottom + self._notes + 10, 0, 0).centred(14, 14), theme.accent
            )
        if room < LEAST_FIGURE:
            return
        text = labels.figure(trace, node, self._at)
        fits = len(text) * 0.6 * FIGURE.size <= marker.w * (
            1 if is_leaf or trace.is_sampled else 0.66
        )
        pen.text(text, (x, middle), FIGURE if fits else Style(10, bold=True), ink)
        if node.skipped <= 1:
            pen.text(labels.move_name(trace, node), (x, whole.top + LINE / 2), NOTE, theme.muted)
            self._board(node, x, room, position, is_faint)
        if note:
            pen.text(note, (x, marker.bottom + 6 + LINE / 2), NOTE, theme.text)

    def _board(
        self, node: Node, x: float, room: float, at: Position | None, is_faint: bool
    ) -> None:
        if at is not None and (size := self._board_size(room)):
            middle = self._marker_top(node.depth) - 3 - size * self._shape / 2
            move = node.move if node.parent and node.move != at.pass_move else None
            self._pen.board(Box(x, middle, 0, 0).centred(size, size), at, move, is_faint)

    def _note(self, node: Node) -> str:
        if self._weighed is not None and node.parent is self._weighed:
            return f"{sum(self._trace.ucb1(node, self._at)):.2f}"
        return labels.window(self._trace, node, self._at) if node.children else ""

    def _layers(self) -> None:
        pen, theme, trace, (width, height) = self._pen, self._theme, self._trace, self._scene.size
        pen.box(Box(0, 0, GUTTER - 4, height), theme.panel, 0)
        for depth in itertools.takewhile(lambda d: self._top(d) < height, range(self._layout.rows)):
            node, y = Node(0, None, 0, depth, 0), self._marker_top(depth) + MARKER[1] / 2
            colour = mix(self._colour(node), theme.text, 0.15)
            pen.text(
                str(depth) if trace.is_sampled else labels.role(node),
                (GUTTER / 2, y),
                LAYER,
                colour,
            )
            if not trace.is_sampled and depth == trace.settings.depth:
                y += MARKER[1] / 2 + 4
                pen.box(Box(GUTTER, y, width - GUTTER, 1), mix(theme.panel, theme.muted, 0.3), 0)
                pen.text(_("limit"), (GUTTER / 2, y), NOTE, theme.muted)
