"""Draws the tree of a drill, with what is known of it, on the screen or as a worksheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from plyground.search.steps.tree import Path
from plyground.search.traces.numbers import Subtree
from plyground.teaching.drills import Drill, Facts, name_of, number_text
from plyground.ui.kit import Box, Point
from plyground.ui.kit.theme import FIRST, ON_SIDE, SECOND, Style, Theme, mix
from plyground.ui.trees.export import THEME, picture
from plyground.ui.trees.renderers import FAINT_OPACITY, Renderer

GUTTER, MARGIN, LINE = 44, 30, 15
NODE, LEAF = (50, 32), 32
VALUE, NOTE = Style(13, bold=True), Style(12)
SHEET_COLUMN, SHEET_ROW, SHEET_WIDTH = 64, 130, 720


def leaves_of(node: Subtree) -> int:
    return 1 if isinstance(node, int) else sum(map(leaves_of, node))


def _depth_of(node: Subtree) -> int:
    return 0 if isinstance(node, int) else 1 + max(map(_depth_of, node))


def worksheet(drill: Drill, title: str, task: str, is_key: bool, suffix: str) -> bytes:
    width = max(GUTTER + SHEET_COLUMN * leaves_of(drill.tree), SHEET_WIDTH)
    size = width, SHEET_ROW * (_depth_of(drill.tree) + 1) + 3 * LINE

    def draw(out: Renderer) -> None:
        page = Box(0, LINE, *size)
        out.text(title, page.take_top(LINE, 6).center, VALUE, THEME.text)
        out.text(task, page.take_top(LINE, LINE).center, NOTE, THEME.muted)
        page.h -= LINE
        DrillPainter(out, page, THEME, drill, drill.known if is_key else {}).draw()

    return picture(draw, size, suffix)


@dataclass
class DrillPainter:
    out: Renderer
    box: Box
    theme: Theme
    drill: Drill
    known: Mapping[Path, Facts]
    current: Path | None = None

    def draw(self) -> None:
        depth = _depth_of(self.drill.tree)
        self._row = min((self.box.h - 2 * MARGIN - LINE) / depth, 170)
        self._column = (self.box.w - GUTTER) / leaves_of(self.drill.tree)
        self._subtree(self.drill.tree, (), self.box.x + GUTTER, False)
        for layer in range(0 if self.drill.counts else depth):
            is_max = self.drill.is_max((0,) * layer)
            place = self.box.x + GUTTER / 2, self._y(layer)
            self.out.text("MAX" if is_max else "MIN", place, VALUE, FIRST if is_max else SECOND)

    def _y(self, depth: int) -> float:
        return self.box.y + MARGIN + depth * self._row

    def _subtree(self, node: Subtree, path: Path, left: float, is_cut: bool) -> None:
        theme, x, y = self.theme, left + self._column * leaves_of(node) / 2, self._y(len(path))
        for index, child in enumerate([] if isinstance(node, int) else node):
            facts, width = self.known.get((*path, index), Facts()), self._column * leaves_of(child)
            start, end = (
                (x, y + NODE[1] / 2 + LINE + 4),
                (left + width / 2, y + self._row - NODE[1] / 2 - LINE - 3),
            )
            colour = theme.accent if facts.is_chosen else mix(theme.panel, theme.muted, 0.6)
            self.out.line(start, end, colour, 1 + facts.is_chosen, is_cut or facts.is_cut)
            if facts.is_cut:
                spot = Box((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, 0, 0)
                self.out.box(spot.centred(20, 20), theme.panel, 10)
                self.out.icon("scissors", spot.centred(16, 16), theme.danger)
            self._subtree(child, (*path, index), left, is_cut or facts.is_cut)
            left += width
        self._node(node, path, (x, y), is_cut)

    def _node(self, node: Subtree, path: Path, centre: Point, is_cut: bool) -> None:
        out, theme, (x, y), facts = self.out, self.theme, centre, self.known.get(path, Facts())
        is_max, is_leaf = self.drill.is_max(path), isinstance(node, int)
        is_box, room = is_leaf or bool(self.drill.counts), self._column * leaves_of(node) - 2
        box = Box(x, y, 0, 0).centred(
            min(LEAF if is_leaf and not self.drill.counts else NODE[0], room), NODE[1]
        )
        colour, ink = (FIRST if is_max else SECOND, ON_SIDE)
        if is_leaf and not self.drill.counts:
            colour, ink = theme.text, theme.panel
            colour = theme.accent if self._is_latest(path) else colour
        if is_cut:
            colour, ink = mix(theme.panel, colour, FAINT_OPACITY), theme.muted
        if path == self.current:
            out.box(box.inset(-5), theme.accent, 8)
            out.box(box.inset(-3), theme.raised, 6)
        text = "" if facts.value is None else number_text(facts.value)
        if isinstance(node, int):
            text = number_text(node)
        if self.drill.counts:
            text = "{}/{}".format(*self.drill.counts[path])
        if is_box:
            out.box(box, colour, 5)
        else:
            out.triangle(box, colour, is_max)
        if text:
            out.text(
                text,
                (x, y + (0 if is_box else 6 if is_max else -6)),
                VALUE if room > LEAF else Style(10, bold=True),
                ink,
            )
        out.text(
            name_of(path),
            (x, box.top - LINE / 2 - 3),
            NOTE if room > LEAF else Style(10),
            theme.muted,
        )
        note = "" if facts.bound is None else f"{facts.bound:.2f}"
        if facts.window:
            note = "[{}, {}]".format(*map(number_text, facts.window))
        out.text(note, (x, box.bottom + LINE / 2 + 5), NOTE, theme.text)

    def _is_latest(self, path: Path) -> bool:
        """Whether a leaf is the one that the current node has just looked at."""
        following = (*path[:-1], path[-1] + 1)
        return path[:-1] == self.current and path in self.known and following not in self.known
