"""The parts that charts share, and the graph of a game's win rate."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from plyground.games import Side
from plyground.ui import words
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import _
from plyground.ui.kit import sprites
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.lines import path_through, stroke
from plyground.ui.kit.theme import GAP, NAME, SMALL, Colour, hex_code

HEIGHTS = (56, 132)
DOT = 8


class Curve(NamedTuple):
    values: Mapping[int, float]
    """The first side's value, from -1 to 1, by ply."""
    colour: Colour
    is_dashed: bool = False


def chart_caption(frame: Frame, column: Box, title: str, value: str) -> None:
    """Draws the line above a chart: its title, and on the right its current value, if any."""
    row = column.take_top(NAME.line, GAP / 2)
    if value:
        frame.text(value, row.take_right(frame.width(value, NAME), GAP), NAME)
    frame.text_parts(title, row, SMALL, frame.theme.muted)


def grid_line(frame: Frame, area: Box, labels: Box, y: float, label: str) -> None:
    """Draws a horizontal line across `area`, with its label in the column `labels`."""
    frame.fill(Box(area.x, y, area.w, 1), frame.theme.raised, 0)
    if label:
        box = Box(labels.x, y - SMALL.line / 2, labels.w, SMALL.line)
        frame.text(label, box, SMALL, frame.theme.muted, "right")


def win_rate_graph(
    frame: Frame,
    column: Box,
    room: float,
    view: BoardView,
    curves: Sequence[Curve],
    span: int,
    cursor: int,
    seek: Callable[[int], object],
    mistakes: Sequence[int] = (),
) -> None:
    """Draws the first side's win rate over `span` plies, in about `room` of `column`'s height."""
    theme, values = frame.theme, {ply: v for curve in curves for ply, v in curve.values.items()}
    latest = max((ply for ply in values if ply <= cursor), default=None)
    names = [view.side_name(side) for side in Side]
    title = _("{side}'s chances").format(side=names[0])
    chart_caption(frame, column, title, "" if latest is None else words.percent(values[latest]))

    box = column.take_top(max(HEIGHTS[0], min(room - NAME.line - 2 * GAP, HEIGHTS[1])), GAP)
    frame.fill(box, theme.background)
    frame.fill(box.centred(box.w, 1), theme.raised, 0)
    plot = box.inset(GAP)
    labels = plot.take_right(max(frame.width(name, SMALL) for name in names), GAP)
    frame.text(names[0], labels.take_top(SMALL.size), SMALL, theme.muted, "right")
    frame.text(names[1], labels.take_bottom(SMALL.size), SMALL, theme.muted, "right")

    def place(ply: int) -> Point:
        return plot.x + plot.w * ply / span, plot.centery - values.get(ply, 0) * plot.h / 2

    def drag(point: Point) -> None:
        seek(round((point[0] - plot.x) / plot.w * span))

    frame.add(Control(title, box, "graph", focusable=False, drag=drag))
    rect, shapes = frame.pixels(box), ""
    for curve in (curve for curve in curves if curve.values):
        path = path_through(frame, box, map(place, (0, *curve.values)))
        if len(curves) == 1:
            area = f"{path}V{rect.h / 2}H{GAP * frame.scale}Z"
            shapes += f'<path d="{area}" fill="{hex_code(curve.colour)}" fill-opacity="0.18"/>'
        shapes += stroke(frame, path, curve.colour, curve.is_dashed)
    if shapes:
        frame.display_list.blit(sprites.svg(shapes, rect.w, rect.h), rect.topleft)
    for ply in mistakes:
        frame.disc(place(ply), DOT + 2, theme.danger)
    if latest is not None:
        frame.disc(place(latest), DOT, theme.text)
