"""A figure of each snapshot, plotted against the games played, on a logarithmic axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from plyground.ui import words
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.lines import polyline
from plyground.ui.kit.theme import GAP, NAME, PAD, SMALL, Colour

LEVELS = (0, 0.5, 1)
DOT = 5
CHOSEN_DOT = 10
LEAST_SPAN = 10
"""The axis reaches at least this many times the first snapshot's games."""


@dataclass(frozen=True)
class Curve:
    title: str
    colour: Colour
    games: Sequence[int]
    values: Sequence[float]
    """Shares. One over 1 is drawn at the top."""


def plot(frame: Frame, box: Box, curve: Curve, chosen: int, choose: Callable[[int], None]) -> None:
    theme, caption = frame.theme, box.take_top(NAME.line, GAP / 2)
    if curve.values:
        figure = f"{curve.values[chosen]:.0%}"
        frame.text(figure, caption.take_right(frame.width(figure, NAME), GAP), NAME)
    frame.text(curve.title, caption, SMALL, theme.muted)
    frame.fill(box, theme.background)
    area = box.inset(GAP, GAP / 2)
    axis = area.take_bottom(SMALL.line, GAP / 2)
    area.take_top(SMALL.size / 2 + GAP / 2)
    area.take_right(PAD)
    labels = area.take_left(frame.width("100%", SMALL), GAP)

    def height_of(value: float) -> float:
        return area.bottom - area.h * min(value, 1)

    for level in LEVELS:
        frame.fill(Box(area.x, height_of(level), area.w, 1), theme.raised, 0)
        label = Box(labels.x, height_of(level) - SMALL.line / 2, labels.w, SMALL.line)
        if area.h > len(LEVELS) * SMALL.size or level != LEVELS[1]:
            frame.text(f"{level:.0%}", label, SMALL, theme.muted, "right")
    if not curve.values:
        return
    first, last = min(curve.games), max(*curve.games, LEAST_SPAN * min(curve.games))

    def across(games: int) -> float:
        return area.x + area.w * math.log(games / first) / math.log(last / first)

    for power in range(math.ceil(math.log10(first)), int(math.log10(last)) + 1):
        text = words.games(10**power) if 10**power < 10 * first else words.figure(10**power)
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
