"""The parts that charts share, and the graphs of a game's win rate and of the user's rating."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pygame.math import clamp

from plyground.games import Side
from plyground.rating.history import RatingHistory
from plyground.ui import words
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame, Point, sprites
from plyground.ui.kit.theme import GAP, NAME, PAD, SMALL, Colour, hex_code

WIN_RATE_HEIGHTS = (56, 132)
DOT = 8
RATING_HEIGHTS = (80, 220)
MAX_GAMES = 200
MIN_GAMES = 10
"""The fewest games that the graph's width stands for."""
MARGIN_ELO = 150
GAME_DOT, LAST_GAME_DOT = 6, 10
MAX_DOTS = 40


def path_through(frame: Frame, box: Box, points: Iterable[Point]) -> str:
    """The SVG path data through `points`, relative to the corner of `box`."""
    pixels = (((x - box.x) * frame.scale, (y - box.y) * frame.scale) for x, y in points)
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in pixels)


def polyline(
    frame: Frame, box: Box, points: Sequence[Point], colour: Colour, dashed: bool = False
) -> None:
    """Draws a line through `points`, clipped to `box`."""
    if len(points) > 1:
        rect, path = frame.pixels(box), path_through(frame, box, points)
        sprite = sprites.svg(stroke(frame, path, colour, dashed), *rect.size)
        frame.display_list.blit(sprite, rect.topleft)


def stroke(frame: Frame, path: str, colour: Colour, dashed: bool) -> str:
    dashes = f' stroke-dasharray="{frame.px(3)} {frame.px(5)}"' if dashed else ""
    paint = f'stroke="{hex_code(colour)}" stroke-width="{2 * frame.scale}"{dashes}'
    return f'<path d="{path}" fill="none" {paint}/>'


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
    dots: Mapping[int, Colour] | None = None,
    beside: Curve | None = None,
) -> None:
    """Draws the first side's win rate over `span` plies, in about `room` of `column`'s height.

    `dots` marks plies on it, and `beside` is a curve of something else, which the caller explains.
    """
    theme, values = frame.theme, {ply: v for curve in curves for ply, v in curve.values.items()}
    latest = max((ply for ply in values if ply <= cursor), default=None)
    names = [view.side_name(side) for side in Side]
    title = _("{side}'s chances").format(side=names[0])
    chart_caption(frame, column, title, "" if latest is None else words.percent(values[latest]))

    box = column.take_top(clamp(room - NAME.line - 2 * GAP, *WIN_RATE_HEIGHTS), GAP)
    frame.fill(box, theme.background)
    frame.fill(box.centred(box.w, 1), theme.raised, 0)
    plot = box.inset(GAP)
    labels = plot.take_right(max(frame.width(name, SMALL) for name in names), GAP)
    frame.text(names[0], labels.take_top(SMALL.size), SMALL, theme.muted, "right")
    frame.text(names[1], labels.take_bottom(SMALL.size), SMALL, theme.muted, "right")

    def place(ply: int, values: Mapping[int, float] = values) -> Point:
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
    if beside and beside.values:
        path = path_through(frame, box, (place(ply, beside.values) for ply in beside.values))
        shapes += stroke(frame, path, beside.colour, beside.is_dashed)
    if shapes:
        frame.display_list.blit(sprites.svg(shapes, rect.w, rect.h), rect.topleft)
    for ply, colour in (dots or {}).items():
        frame.disc(place(ply), DOT - 1, colour)
    if latest is not None:
        frame.disc(place(latest), DOT, theme.text)


def rating_graph(
    frame: Frame,
    column: Box,
    history: RatingHistory,
    room: float,
    tallest: float = RATING_HEIGHTS[1],
) -> None:
    """Draws the rating, its graph and the next level, in about `room` of `column`'s height."""
    theme, rating = frame.theme, history.rating
    if not history.is_known:
        text = _("You have no rated game yet. The first is against level {level}.")
        frame.note(text.format(level=history.level), column)
        return
    title = " · ".join((_("Your rating"), words.games(len(history.results))))
    chart_caption(frame, column, title, words.standing(history.level_set, rating.value))
    height = clamp(room - NAME.line - SMALL.line - 2 * GAP, RATING_HEIGHTS[0], tallest)
    _plot_rating(frame, column.take_top(height, GAP / 2), history)
    next_level = _("Next opponent: level {level}").format(level=history.level)
    margin = round(2 * rating.deviation, -1)
    uncertainty = _("give or take {points}").format(points=f"{margin:,.0f}")
    row = column.take_top(SMALL.line, GAP / 2)
    frame.text(next_level, row.take_left(min(frame.width(next_level, SMALL), row.w), GAP), SMALL)
    if frame.width(uncertainty, SMALL) <= row.w:
        frame.text(uncertainty, row, SMALL, theme.muted, "right")


def _plot_rating(frame: Frame, box: Box, history: RatingHistory) -> None:
    """Plots the rating against the levels or their ranks, which mean more than the numbers do."""
    theme, level_set, values = frame.theme, history.level_set, history.values[-MAX_GAMES:]
    frame.fill(box, theme.background)
    area = box.inset(GAP + GAP / 2, PAD - GAP / 2)
    names = {
        number: words.rank(level.rank) if level.rank else words.level(number)
        for number, level in enumerate(level_set.levels, start=1)
    }
    labels = area.take_left(max(frame.width(name, SMALL) for name in names.values()), GAP)
    low, high = min(values) - MARGIN_ELO, max(values) + MARGIN_ELO

    def height_of(value: float) -> float:
        return area.bottom - area.h * (value - low) / (high - low)

    free = area.bottom + SMALL.line
    for level in level_set.numbers:
        if area.top <= (y := height_of(level_set.level(level).rating)) <= area.bottom:
            has_room = y <= free - SMALL.line
            grid_line(frame, area, labels, y, names[level] if has_room else "")
            free = y if has_room else free
    step = area.w / max(len(values) - 1, MIN_GAMES)
    points = [(area.x + step * index, height_of(value)) for index, value in enumerate(values)]
    polyline(frame, box, points, theme.accent)
    for point in points[1:] if len(points) <= MAX_DOTS else ():
        frame.disc(point, GAME_DOT, theme.accent)
    frame.disc(points[-1], LAST_GAME_DOT, theme.text)
