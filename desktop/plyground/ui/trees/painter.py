"""Draws the visible part of a search tree, each node in as much detail as it has room for.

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
from plyground.ui.kit import Box, Point, fonts
from plyground.ui.kit.theme import FIRST, ON_SIDE, SECOND, Colour, Style, Theme, mix
from plyground.ui.trees import labels
from plyground.ui.trees.renderers import FAINT_OPACITY, Renderer

GUTTER = 56
"""The width of the column that labels the layers."""
TOP = 12
FULL_COLUMN, FULL_ROW = 96, 176
LINE = 15
MARKER, BOX_HEIGHT = (52, 30), 24
MIN_EDGE = 18
BOARD_SIZES = (24, 32, 40, 48, 56, 64, 72, 80, 88)
"""The sizes of a node's board. There are few, so that most boards are cached."""
MIN_MARKER, MIN_VALUE, MIN_NOTE, MIN_SPACING = 10, 30, 60, 6
"""The width that a node needs for its full marker, its value, its note, and to be drawn at all."""
SMALL_TREE = 600
"""The size of a tree up to which every node is drawn, however crowded."""
TINY_VALUE = Style(10, bold=True)
VALUE, NOTE, LAYER = Style(12.5, bold=True), Style(12), Style(13, bold=True)


@dataclass(frozen=True)
class Camera:
    """The width of a column, the height of a row, and how far the tree is panned left and up."""

    column: float
    row: float
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class TreeState:
    """Everything that a picture of a tree depends on. `at` is the index of the current step."""

    trace: Trace
    layout: Layout
    at: int
    camera: Camera
    size: tuple[float, float]
    theme: Theme
    selected: Node | None = None


class TreePainter:
    def __init__(self, out: Renderer, state: TreeState) -> None:
        self._out, self._state, self._theme = out, state, state.theme
        self._trace, self._layout, self._at = state.trace, state.layout, state.at
        trace, step = state.trace, state.trace.steps[state.at]
        self._note_height = LINE * (trace.settings.method is not Method.MINIMAX)
        start = trace.start
        spare = state.camera.row - LINE - MARKER[1] - self._note_height - MIN_EDGE
        self._aspect = min(start.rows / start.cols, 1) if isinstance(start, Position) else 0
        sizes = [size for size in BOARD_SIZES if self._aspect and size * self._aspect <= spare]
        self._sizes, self._band = [0, *sizes], max(sizes, default=0) * self._aspect
        self._first_marker = self._top(0) + LINE + self._band + 3
        self._min_spacing = MIN_SPACING if len(trace.nodes) > SMALL_TREE else 0
        self._current_path = set(step.node.path)
        self._best_path: set[Node] = set()
        node: Node | None = trace.root
        while node is not None and (step.kind is Kind.DONE or not trace.is_mcts):
            self._best_path.add(node)
            node = trace.best(node, state.at)
        self._selecting = step.node.parent if step.kind is Kind.SELECT else None
        self.hit_boxes: list[tuple[Box, Node]] = []
        """The bounding box of each node that was drawn."""

    def draw(self) -> None:
        root = self._trace.root
        self._subtree(root, self._x(root), self._trace.position_at(root))
        self._layers()

    def _span(self, node: Node) -> tuple[float, float]:
        camera, layout = self._state.camera, self._layout
        left = GUTTER + layout.lefts[node.index] * camera.column - camera.x
        return left, left + layout.widths[node.index] * camera.column

    def _x(self, node: Node) -> float:
        left, right = self._span(node)
        half = min(right - left, FULL_COLUMN) / 2
        seen = (max(left, GUTTER) + min(right, self._state.size[0])) / 2
        return max(left + half, min(seen, right - half))

    def _top(self, depth: int) -> float:
        return TOP + depth * self._state.camera.row - self._state.camera.y

    def _marker_top(self, depth: int) -> float:
        return self._first_marker + depth * self._state.camera.row

    def _subtree(self, node: Node, x: float, position: Position | None) -> None:
        """Draws a subtree. `position` is the node's own, or None if no board would fit."""
        (left, right), height = self._span(node), self._state.size[1]
        children = self._layout.children(node)
        foot = self._marker_top(node.depth) + self._marker_size(right - left)[1]
        foot += (self._note_height + 6) * (right - left >= MIN_NOTE and bool(self._note(node)))
        if children and foot < height:
            if (right - left) / len(children) < self._min_spacing:
                self._silhouette(node, (x, foot))
            else:
                self._children(children, (x, foot), position)
        if self._top(node.depth + 1) > 0:
            self._node(node, x, right - left, position)

    def _children(self, nodes: list[Node], origin: Point, position: Position | None) -> None:
        """Draws the visible children, and one edge for all that are out of view on each side."""
        width, beyond = self._state.size[0], set()
        for node in nodes:
            start, end = self._span(node)
            if end > GUTTER and start < width:
                self._child(node, origin, end - start, position)
            else:
                beyond.add(0.0 if end <= GUTTER else width)
        colour = mix(self._theme.panel, self._theme.muted, 0.3)
        for x in beyond:
            self._out.line(origin, (x, origin[1] + MIN_EDGE), colour, 1, False)

    def _child(self, node: Node, origin: Point, room: float, position: Position | None) -> None:
        theme, x, is_cut = self._theme, self._x(node), node.skipped and node.created_at <= self._at
        end = x, self._edge_end(node.depth, room)
        strength = 0.2 if node.created_at > self._at else 0.55
        colour, width = mix(theme.panel, theme.muted, strength), 1
        if node in self._current_path or node in self._best_path:
            colour, width = theme.text if node in self._current_path else theme.accent, 2
        self._out.line(origin, end, colour, width, bool(is_cut) and room >= MIN_VALUE)
        if is_cut and room >= MIN_MARKER and node.parent and not node.parent.skipped:
            spot = Box((origin[0] + 2 * x) / 3, (origin[1] + 2 * end[1]) / 3, 0, 0)
            self._out.box(spot.centred(*[min(room, 20)] * 2), theme.panel, 10)
            self._out.icon("scissors", spot.centred(*[min(room, 16)] * 2), theme.danger)
        if position is not None and self._board_size(room):
            position.play(node.move)
            self._subtree(node, x, position)
            position.undo()
        else:
            self._subtree(node, x, None)

    def _edge_end(self, depth: int, room: float) -> float:
        """The y at which the edge from a node's parent ends."""
        board = self._board_size(room) * self._aspect
        return self._marker_top(depth) - (board + 3 + LINE if room >= MIN_VALUE else 0)

    def _silhouette(self, node: Node, origin: Point) -> None:
        theme, (left, right), (width, height) = self._theme, self._span(node), self._state.size
        left, right = max(left, -width), min(right, 2 * width)
        top = self._marker_top(node.depth + 1)
        bottom = min(self._marker_top(self._layout.bottoms[node.index]) + MIN_SPACING, height)
        colour = mix(theme.panel, theme.muted, 0.3 if node.created_at <= self._at else 0.1)
        if node in self._current_path or node in self._best_path:
            colour = mix(theme.panel, theme.accent, 0.5)
        left, right = left + 0.5, max(right - 1.5, left + 0.5)
        self._out.polygon([origin, (right, top), (left, top)], colour)
        self._out.box(Box(left, top, right - left + 1, max(bottom - top, 0)), colour, 0)

    def _board_size(self, room: float) -> int:
        return self._sizes[bisect_right(self._sizes, max(room - 8, 0)) - 1]

    def _marker_size(self, room: float) -> tuple[float, float]:
        width = max(min(int(room) // 2 * 2 - 2, MARKER[0]), 2)
        return width, min(width, MARKER[1])

    def _colour(self, depth: int) -> Colour:
        """The colour of the side to move or, in MCTS, of the side whose wins the node counts."""
        is_first = (self._trace.maximiser is Side.FIRST) == (depth % 2 == 0)
        return FIRST if is_first != self._trace.is_mcts else SECOND

    def _node(self, node: Node, x: float, room: float, position: Position | None) -> None:
        out, theme, trace = self._out, self._theme, self._trace
        is_leaf = not node.children and not trace.is_mcts
        is_leaf &= not node.skipped or node.depth == self._layout.rows - 1
        is_box = is_leaf or trace.is_mcts or room < MIN_MARKER
        width, height = self._marker_size(room)
        height = min(height, BOX_HEIGHT) if is_box else height
        marker = Box(x - width / 2, self._marker_top(node.depth), width, height)
        top, wide = self._edge_end(node.depth, room), max(self._board_size(room), width)
        bounds = Box(x - wide / 2, top, wide, marker.bottom - top)
        self.hit_boxes.append((bounds, node))
        note = self._note(node) if room >= MIN_NOTE else ""
        if node is self._state.selected:
            out.box(bounds.inset(-4), theme.accent, 8)
            out.box(bounds.inset(-2), theme.raised, 6)
        is_faint = bool(node.skipped) or node.created_at > self._at
        colour, ink = (theme.text, theme.panel) if is_leaf else (self._colour(node.depth), ON_SIDE)
        if is_faint:
            colour, ink = mix(theme.panel, colour, FAINT_OPACITY), theme.muted
        if is_box:
            out.box(marker, colour, 5)
            middle = marker.centery
        else:
            out.triangle(marker, colour, is_up := node.depth % 2 == 0)
            middle = marker.top + marker.h * (0.7 if is_up else 0.3)
        if node in self._layout.folded:
            below = Box(x, marker.bottom + self._note_height + 10, 0, 0)
            out.icon("plus", below.centred(14, 14), theme.accent)
        if room < MIN_VALUE:
            return
        text = labels.value_text(trace, node, self._at)
        fits = len(text) * 0.6 * VALUE.size <= marker.w * (1 if is_box else 0.66)
        if fits or _fits(text, TINY_VALUE, marker.w):
            out.text(text, (x, middle), VALUE if fits else TINY_VALUE, ink)
        if node.skipped <= 1:
            if _fits(name := labels.move_name(trace, node), NOTE, room - 2):
                out.text(name, (x, bounds.top + LINE / 2), NOTE, theme.muted)
            if position is not None and (size := self._board_size(room)):
                self._board(node, x, size, position, is_faint)
        if note and _fits(note, NOTE, room - 2):
            out.text(note, (x, marker.bottom + 6 + LINE / 2), NOTE, theme.text)

    def _board(self, node: Node, x: float, size: int, position: Position, is_faint: bool) -> None:
        middle = self._marker_top(node.depth) - 3 - size * self._aspect / 2
        move = node.move if node.parent and node.move != position.pass_move else None
        self._out.board(Box(x, middle, 0, 0).centred(size, size), position, move, is_faint)

    def _note(self, node: Node) -> str:
        if self._selecting is not None and node.parent is self._selecting:
            return f"{sum(self._trace.selection_terms(node, self._at)):.2f}"
        if (prior := self._trace.priors.get(node)) is not None:
            return f"P {prior:.0%}"
        return labels.window_text(self._trace, node, self._at) if node.children else ""

    def _layers(self) -> None:
        out, theme, trace, (width, height) = self._out, self._theme, self._trace, self._state.size
        out.box(Box(0, 0, GUTTER - 4, height), theme.panel, 0)
        for depth in itertools.takewhile(lambda d: self._top(d) < height, range(self._layout.rows)):
            y = self._marker_top(depth) + MARKER[1] / 2
            colour = mix(self._colour(depth), theme.text, 0.15)
            name = str(depth) if trace.is_mcts else "MIN" if depth % 2 else "MAX"
            out.text(name, (GUTTER / 2, y), LAYER, colour)
            if not trace.is_mcts and depth == trace.settings.depth:
                y += MARKER[1] / 2 + 4
                out.box(Box(GUTTER, y, width - GUTTER, 1), mix(theme.panel, theme.muted, 0.3), 0)
                out.text(_("limit"), (GUTTER / 2, y), NOTE, theme.muted)


def _fits(text: str, style: Style, room: float) -> bool:
    """A label that does not fit is left for a closer look, so that none covers its neighbour."""
    return (
        len(text) * style.size <= room or fonts.width(text, round(style.size), style.bold) <= room
    )
