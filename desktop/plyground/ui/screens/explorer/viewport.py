"""The tree as a control: pan, zoom, folding, and a selection that the keyboard can move."""

import math
from dataclasses import replace

import pygame

from plyground.search.traces import Node, Trace
from plyground.search.traces.layout import Layout
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame, Point
from plyground.ui.kit.controls import ACTIVATING_KEYS
from plyground.ui.trees.painter import FULL_ROW, GUTTER, TOP, Camera, TreePainter, TreeState
from plyground.ui.trees.renderers import SurfaceRenderer

KEY = "tree"
ZOOM = 1.3
WIDEST_COLUMN = 170
CLOSE_COLUMN = 72
"""The column width at which every node shows its board."""
MIN_FITTED_COLUMN = 34
"""The narrowest column for a whole tree. Below it, steps are shown close up, except at the ends."""
ROW_TO_COLUMN = 2.1
MIN_ROW = 50
CLICK = 4
"""The distance in points that a press may move and still be a click."""


class Viewport:
    def __init__(self, trace: Trace, layout: Layout) -> None:
        self.trace, self.layout, self.at = trace, layout, 0
        self.selected: Node | None = None
        self._camera, self._size = Camera(CLOSE_COLUMN, FULL_ROW), (0.0, 0.0)
        self._fits: bool | None = None
        """Whether it keeps the whole tree in view. None leaves that to its size and the step."""
        self._to_reveal: Node | None = trace.root
        """The node that the next frame brings into view."""
        self._drag_start: tuple[Point, Camera] | None = None
        self._drag_distance = 0.0
        self._pixels = pygame.Surface((0, 0))
        self._shown: tuple[object, pygame.Surface, list[tuple[Box, Node]]] | None = None

    @property
    def node(self) -> Node:
        """The node that the user has selected, or else that of the current step."""
        return self.selected or self.trace.steps[self.at].node

    def seek(self, at: int) -> None:
        if (at := max(0, min(at, self.trace.last))) != self.at:
            self.at, self.selected = at, None
            self._to_reveal = self.node
            if self.trace.is_mcts:
                self.layout = Layout(self.trace, at, self.layout.folded)

    def fit(self) -> None:
        self._fits = True

    def zoom_to_node(self) -> None:
        self._fits, self._to_reveal = None, self.node

    def zoom(self, notches: float, about: Point | None = None) -> None:
        camera, whole = self._camera, self._fitted_camera()
        x, y = about or self._point_of(self.layout.visible_ancestor(self.node))
        column = max(whole.column, min(camera.column * ZOOM**notches, WIDEST_COLUMN))
        row = max(whole.row, min(column * ROW_TO_COLUMN, FULL_ROW))
        x, y = x - GUTTER, y - TOP
        across, down = column / camera.column, row / camera.row
        self._camera = Camera(column, row, (camera.x + x) * across - x, (camera.y + y) * down - y)
        self._fits = False

    def fold(self) -> None:
        if (node := self.layout.visible_ancestor(self.node)).children:
            self.layout = Layout(self.trace, self.at, self.layout.folded ^ {node})
            self._to_reveal = node

    def draw(self, frame: Frame, box: Box) -> None:
        rect, self._size = frame.pixels(box), (box.w, box.h)
        if frame.controls.pressed != KEY:
            self._drag_start = None
        self._move_camera()

        def inside(point: Point) -> Point:
            return point[0] - box.x, point[1] - box.y

        control = Control(_("Tree"), box, KEY, drag=self._drag, press_key=self._press_key)
        control.click = lambda point: self._click(inside(point))
        control.wheel = lambda point, notches: self.zoom(notches, inside(point))
        node, theme = self.layout.visible_ancestor(self.node), frame.theme
        tree = TreeState(self.trace, self.layout, self.at, self._camera, self._size, theme, node)
        stamp = tree, rect.size, control.label
        if self._shown is None or self._shown[0] != stamp:
            if self._pixels.size != rect.size:
                self._pixels = pygame.Surface(rect.size, depth=32)
            # A display list compares sprites by identity. A subsurface is new, and costs no memory.
            surface = self._pixels.subsurface(self._pixels.get_rect())
            surface.fill(frame.theme.panel)
            (painter := TreePainter(SurfaceRenderer(surface, frame.scale), tree)).draw()
            self._shown = stamp, surface, painter.hit_boxes
        frame.display_list.blit(self._shown[1], rect.topleft)
        frame.add(control)

    def _fitted_camera(self) -> Camera:
        width, height = self._size[0] - GUTTER - TOP, self._size[1] - TOP
        row = max(MIN_ROW, min(height / self.layout.rows, FULL_ROW))
        return Camera(min(max(width, 1) / self.layout.columns, WIDEST_COLUMN), row)

    def _point_of(self, node: Node) -> Point:
        camera, layout = self._camera, self.layout
        middle = layout.lefts[node.index] + layout.widths[node.index] / 2
        x = max(GUTTER, min(GUTTER + middle * camera.column - camera.x, self._size[0]))
        return x, TOP + (node.depth + 0.5) * camera.row - camera.y

    def _move_camera(self) -> None:
        whole, layout, camera = self._fitted_camera(), self.layout, self._camera
        is_roomy = whole.column >= MIN_FITTED_COLUMN or self.at in (0, self.trace.last)
        if self._fits or (self._fits is None and is_roomy):
            camera = replace(camera, column=whole.column, row=whole.row)
        elif self._fits is None:
            row = max(whole.row, CLOSE_COLUMN * ROW_TO_COLUMN)
            camera = replace(camera, column=CLOSE_COLUMN, row=row)
        width, height, x, y = self._size[0] - GUTTER - TOP, self._size[1] - TOP, camera.x, camera.y
        if self._to_reveal is not None:
            node, self._to_reveal = layout.visible_ancestor(self._to_reveal), None
            left = layout.lefts[node.index] * camera.column
            right = left + layout.widths[node.index] * camera.column
            margin = min(2 * camera.column, width / 3)
            x = max(left + margin - width, min(x, right - margin))
            y = max((node.depth + 1) * camera.row - height, min(y, node.depth * camera.row))
        spare = width - layout.columns * camera.column
        x = -spare / 2 if spare > 0 else max(0, min(x, -spare))
        self._camera = replace(camera, x=x, y=max(0, min(y, layout.rows * camera.row - height)))

    def _drag(self, point: Point) -> None:
        (x, y), camera = self._drag_start = self._drag_start or (point, self._camera)
        self._camera = replace(camera, x=camera.x + x - point[0], y=camera.y + y - point[1])
        self._drag_distance = math.dist((x, y), point)

    def _click(self, point: Point) -> None:
        """Selects the node under `point`, or folds it if it is selected already."""
        if self._drag_distance < CLICK and self._shown is not None:
            near = (node for box, node in self._shown[2] if box.inset(-2).collidepoint(point))
            if (node := next(near, None)) is not None and node is self.selected:
                self.fold()
            self.selected = node

    def _press_key(self, key: int) -> bool:
        node = self.layout.visible_ancestor(self.node)
        if key in ACTIVATING_KEYS[:2]:
            self.selected = node
            self.fold()
            return True
        row = self.layout.children(node.parent) if node.parent else [node]
        index = row.index(node)
        neighbours = {
            pygame.K_UP: [node.parent or node],
            pygame.K_DOWN: self.layout.children(node),
            pygame.K_LEFT: row[:index][-1:],
            pygame.K_RIGHT: row[index + 1 :],
        }
        if key in neighbours:
            self.selected = self._to_reveal = next(iter(neighbours[key]), node)
        return key in neighbours
