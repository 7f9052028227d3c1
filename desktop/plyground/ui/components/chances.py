"""The graph of a game's chances, always from the first side's view."""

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
    """By ply."""
    colour: Colour
    is_dashed: bool = False


def chances_graph(
    frame: Frame,
    column: Box,
    room: float,
    view: BoardView,
    curves: Sequence[Curve],
    span: int,
    cursor: int,
    seek: Callable[[int], object],
    faults: Sequence[int] = (),
) -> None:
    """Takes about `room` of height from `column`, its caption included. `span` is in plies."""
    theme, values = frame.theme, {ply: v for curve in curves for ply, v in curve.values.items()}
    latest = max((ply for ply in values if ply <= cursor), default=None)
    caption = column.take_top(NAME.line, GAP / 2)
    if latest is not None:
        figure = words.percent(values[latest])
        frame.text(figure, caption.take_right(frame.width("100%", NAME), GAP), NAME, align="right")
    names = [view.side_name(side) for side in Side]
    title = _("{side}'s chances").format(side=names[0])
    frame.text(title, caption, SMALL, theme.muted)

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
    for ply in faults:
        frame.disc(place(ply), DOT + 2, theme.danger)
    if latest is not None:
        frame.disc(place(latest), DOT, theme.text)
