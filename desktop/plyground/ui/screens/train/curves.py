"""The learning curves: a value of each snapshot against the games played, on a logarithmic axis."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from plyground.ui import words
from plyground.ui.components.charts import chart_caption, grid_line, polyline
from plyground.ui.kit import Box, Control, Frame, Point
from plyground.ui.kit.theme import GAP, PAD, SMALL, Colour

LEVELS = (0, 0.5, 1)
DOT = 5
CHOSEN_DOT = 10
MIN_SPAN = 10
"""The least ratio of the axis's end to the first snapshot's games."""


class Curve(NamedTuple):
    title: str
    colour: Colour
    games: Sequence[int]
    values: Sequence[float]
    """A share for each snapshot. One over 1 is drawn at the top."""


def plot(frame: Frame, box: Box, curve: Curve, chosen: int, choose: Callable[[int], None]) -> None:
    theme = frame.theme
    chart_caption(frame, box, curve.title, f"{curve.values[chosen]:.0%}" if curve.values else "")
    frame.fill(box, theme.background)
    area = box.inset(GAP, GAP / 2)
    axis = area.take_bottom(SMALL.line, GAP / 2)
    area.take_top(SMALL.size / 2 + GAP / 2)
    area.take_right(PAD)
    labels = area.take_left(frame.width("100%", SMALL), GAP)

    def height_of(value: float) -> float:
        return area.bottom - area.h * min(value, 1)

    for level in LEVELS:
        has_room = area.h > len(LEVELS) * SMALL.size or level != LEVELS[1]
        grid_line(frame, area, labels, height_of(level), f"{level:.0%}" if has_room else "")
    if not curve.values:
        return
    first, last = min(curve.games), max(*curve.games, MIN_SPAN * min(curve.games))

    def across(games: int) -> float:
        return area.x + area.w * math.log(games / first) / math.log(last / first)

    for power in range(math.ceil(math.log10(first)), int(math.log10(last)) + 1):
        text = words.games(10**power) if 10**power < 10 * first else words.short_number(10**power)
        label = Box(across(10**power), axis.y, 0, axis.h).centred(frame.width(text, SMALL), axis.h)
        frame.text(text, Box(label.clamp(axis)), SMALL, theme.muted)
    points = [(across(g), height_of(v)) for g, v in zip(curve.games, curve.values, strict=True)]

    def pick(point: Point) -> None:
        choose(min(range(len(points)), key=lambda index: abs(points[index][0] - point[0])))

    frame.add(Control(curve.title, box, curve.title, focusable=False, drag=pick))
    polyline(frame, box, points, curve.colour)
    for point in points:
        frame.disc(point, DOT, curve.colour)
    frame.disc(points[chosen], CHOSEN_DOT, theme.text)
