"""The graph of how the machines have rated the game, always from the first side's view."""

from plyground.games import Side
from plyground.play.sitting import Sitting
from plyground.play.table import Table
from plyground.players import PLAYERS
from plyground.ui import words
from plyground.ui.i18n import _
from plyground.ui.kit import sprites
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.lines import path_through, stroke
from plyground.ui.kit.theme import GAP, NAME, SMALL, Colour, hex_code
from plyground.ui.screens.table.narration import side_name

HEIGHTS = (56, 132)
SPAN_STEP = 10
"""Plies. The width stands for a whole number of these, so the curve is not rescaled every move."""
DOT = 8


def judges(table: Table) -> list[Side]:
    """The sides that search, and so have an opinion."""
    return [side for side in Side if PLAYERS[table.seats[side].name].has_opinions]


def line_style(frame: Frame, sitting: Sitting, side: Side) -> tuple[Colour, bool]:
    """The colour of a side's curve, and whether it is dashed. A player keeps it for a series."""
    if len(judges(sitting.table)) == 1:
        return frame.theme.accent, False
    is_a = side is sitting.pairing.a_side
    return (frame.theme.accent, False) if is_a else (frame.theme.rival, True)


def value_graph(frame: Frame, column: Box, sitting: Sitting, room: float) -> None:
    """Takes about `room` of height from `column`, its caption included."""
    theme, table, line = frame.theme, sitting.table, sitting.table.line
    values = {
        ply: turn.thought.value * turn.side.sign
        for ply, turn in enumerate(line.turns, start=1)
        if turn.thought is not None and turn.thought.candidates
    }
    latest = max((ply for ply in values if ply <= line.cursor), default=None)
    caption = column.take_top(NAME.line, GAP / 2)
    if latest is not None:
        figure = words.percent(values[latest])
        frame.text(figure, caption.take_right(frame.width("100%", NAME), GAP), NAME, align="right")
    title = _("{side}'s chances").format(side=side_name(table, Side.FIRST))
    frame.text(title, caption, SMALL, theme.muted)

    box = column.take_top(max(HEIGHTS[0], min(room - NAME.line - 2 * GAP, HEIGHTS[1])), GAP)
    frame.fill(box, theme.ground)
    frame.fill(box.centred(box.w, 1), theme.raised, 0)
    plot = box.inset(GAP)
    names = [side_name(table, side) for side in Side]
    labels = plot.take_right(max(frame.width(name, SMALL) for name in names), GAP)
    frame.text(names[0], labels.take_top(SMALL.size), SMALL, theme.muted, "right")
    frame.text(names[1], labels.take_bottom(SMALL.size), SMALL, theme.muted, "right")
    span = (len(line.turns) // SPAN_STEP + 1) * SPAN_STEP

    def place(ply: int) -> Point:
        return plot.x + plot.w * ply / span, plot.centery - values.get(ply, 0) * plot.h / 2

    def seek(point: Point) -> None:
        table.seek(round((point[0] - plot.x) / plot.w * span))

    frame.add(Control(title, box, "graph", focusable=False, drag=seek))
    curves = {
        side: [place(0), *(place(ply) for ply in values if line.turns[ply - 1].side is side)]
        for side in Side
    }
    _draw_curves(frame, box, sitting, curves)
    if latest is not None:
        frame.disc(place(latest), DOT, theme.text)


def _draw_curves(frame: Frame, box: Box, sitting: Sitting, curves: dict[Side, list[Point]]) -> None:
    rect, shapes = frame.pixels(box), ""
    for side, points in curves.items():
        if len(points) < 2:
            continue
        path = path_through(frame, box, points)
        colour, dashed = line_style(frame, sitting, side)
        if len(judges(sitting.table)) == 1:
            area = f"{path}V{rect.h / 2}Z"
            shapes += f'<path d="{area}" fill="{hex_code(colour)}" fill-opacity="0.18"/>'
        shapes += stroke(frame, path, colour, dashed)
    if shapes:
        frame.sheet.blit(sprites.svg(shapes, rect.w, rect.h), rect.topleft)
