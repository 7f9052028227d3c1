"""The game tree, drawn as a tree. Only the part that is in sight costs time."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame.math import clamp

from plyground.games import Side
from plyground.play.study import Study
from plyground.records.formats.sgf.node import Node
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import DARK_INK, LIGHT_INK
from plyground.ui.components.move_list import node_name
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame, Point, fonts, sprites
from plyground.ui.kit.theme import GAP, PANEL_CORNER, Colour, mix
from plyground.ui.screens.study.tree_layout import TreeLayout

KEY = "tree"
PITCH, NODE, BADGE, LINE = 30, 22, 8, 2
DRAG_SLOP = 4
"""How far the pointer may move in a click."""
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class TreeView:
    """It follows the cursor, and is dragged or wheeled to look elsewhere."""

    def __init__(self, study: Study, colour_of: Callable[[Frame, int], Colour | None]) -> None:
        self._study, self._colour_of = study, colour_of
        """The colour of the ring around a node of the main line, by its column."""
        self._laid_out = study.version, TreeLayout(study.tree.root)
        self._offset = pygame.Vector2()
        self._followed: object = None
        self._grip: tuple[Point, pygame.Vector2] | None = None
        """Where the pointer went down, and the offset at that time."""

    @property
    def layout(self) -> TreeLayout:
        if self._laid_out[0] != self._study.version:
            self._laid_out = self._study.version, TreeLayout(self._study.tree.root)
        return self._laid_out[1]

    def draw(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        area, layout, tree = box.inset(GAP, GAP / 2), self.layout, self._study.tree
        self._scroll(area)
        node_at = partial(self._node_at, area)
        control = Control(_("Game tree"), box, KEY, is_default=True, part_at=node_at)
        control.drag, control.click = self._drag, partial(self._click, area)
        control.wheel, control.press_key = partial(self._wheel, area), self._press_key
        state = frame.add(control, PANEL_CORNER)
        self._grip = self._grip if state.pressed else None
        left, top = (int(each // PITCH) for each in self._offset)
        columns = range(max(left - 1, 0), left + math.ceil(area.w / PITCH) + 1)
        rows = range(top, top + math.ceil(area.h / PITCH) + 1)
        shown = [node for c in columns for r in rows if (node := layout.nodes.get((c, r)))]
        with frame.clipped(area):
            here = self._centre(area, tree.node)
            frame.fill(Box(here, (0, 0)).centred(PITCH, PITCH), frame.theme.accent)
            self._draw_lines(frame, area, shown, columns)
            for node in shown:
                self._draw_node(frame, node, self._centre(area, node))
        pointer = frame.controls.pointer
        if state.hovered and pointer and not state.pressed and (node := node_at(pointer)):
            name = node_name(tree, node) if node is not tree.root else _("The start")
            frame.tip = name, Box(self._centre(area, node), (0, 0)).centred(PITCH, PITCH)

    def _draw_lines(self, frame: Frame, area: Box, shown: list[Node], columns: range) -> None:
        layout, colour = self.layout, mix(frame.theme.raised, frame.theme.muted, 0.45)
        for node in shown:
            if node in layout.parents:
                x, y = self._centre(area, node)
                frame.fill(Box(x - PITCH, y - LINE / 2, PITCH, LINE), colour, 0)
        for node in (node for column in columns for node in layout.branchings.get(column, ())):
            (x, y), (_x, end) = self._centre(area, node), self._centre(area, node.children[-1])
            top, bottom = max(y, area.top), min(end + LINE / 2, area.bottom)
            if top < bottom:
                frame.fill(Box(x - LINE / 2, top, LINE, bottom - top), colour, 0)

    def _draw_node(self, frame: Frame, node: Node, centre: Point) -> None:
        theme, (column, row) = frame.theme, self.layout.places[node]
        if node.side is None:
            frame.fill(Box(centre, (0, 0)).centred(NODE - GAP, NODE - GAP), theme.muted, 3)
        else:
            fill = view_for(self._study.tree.position.spec).colours[node.side is Side.SECOND]
            ring = None if row else self._colour_of(frame, column)
            frame.disc(
                centre, NODE + (5 if ring else 2), ring or mix(theme.raised, theme.muted, 0.6)
            )
            frame.disc(centre, NODE - bool(ring), fill)
            text, ink = str(node.number), LIGHT_INK if fill == DARK_INK else DARK_INK
            frame.put(fonts.render(text, frame.px(min(12, 31 / len(text))), True, ink), centre)
        if "C" in node.properties:
            corner = centre[0] + NODE / 2 - 1, centre[1] - NODE / 2 + 1
            frame.put(sprites.disc(frame.px(BADGE), theme.secondary), corner)

    def _centre(self, area: Box, node: Node) -> Point:
        column, row = self.layout.places[node]
        x, y = (column + 0.5) * PITCH - self._offset.x, (row + 0.5) * PITCH - self._offset.y
        return area.x + x, area.y + y

    def _node_at(self, area: Box, point: Point) -> Node | None:
        x, y = self._offset + point - area.topleft
        return self.layout.nodes.get((int(x // PITCH), int(y // PITCH)))

    def _scroll(self, area: Box) -> None:
        """Brings the cursor into sight if it has moved, and keeps the view within the tree."""
        layout, node = self.layout, self._study.tree.node
        for axis, (room, count) in enumerate(((area.w, layout.columns), (area.h, layout.rows))):
            if (node, area.size) != self._followed:
                at, margin = (layout.places[node][axis] + 0.5) * PITCH, min(room / 2, 3 * PITCH)
                self._offset[axis] = clamp(self._offset[axis], at + margin - room, at - margin)
            self._offset[axis] = clamp(self._offset[axis], 0, max(count * PITCH - room, 0))
        self._followed = node, area.size

    def _drag(self, point: Point) -> None:
        self._grip = self._grip or (point, self._offset.copy())
        if math.dist(point, self._grip[0]) > DRAG_SLOP:
            self._offset = self._grip[1] + self._grip[0] - point

    def _click(self, area: Box, point: Point) -> None:
        if math.dist(point, self._grip[0] if self._grip else point) <= DRAG_SLOP:
            self._go_to(self._node_at(area, point))

    def _wheel(self, area: Box, _point: Point, notches: float) -> None:
        """Scrolls down a tree that is too tall, and else along it."""
        self._offset[self.layout.rows * PITCH > area.h] -= notches * PITCH

    def _press_key(self, key: int) -> bool:
        if key in _STEPS:
            self._go_to(self.layout.neighbour(self._study.tree.node, _STEPS[key]))
        return key in _STEPS

    def _go_to(self, node: Node | None) -> None:
        if node is not None:
            self._study.tree.go_to(self.layout.path_to(node))
