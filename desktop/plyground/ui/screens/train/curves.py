"""The learning curves: a value of each snapshot against the games played."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from plyground.ui import words
from plyground.ui.components.charts import chart_caption, grid_line, polyline
from plyground.ui.kit import Box, Control, Frame, Point
from plyground.ui.kit.theme import GAP, PAD, SMALL, Colour, mix

DOT = 5
CHOSEN_DOT = 10
MIN_SPAN = 10
"""The least ratio of a logarithmic axis's end to the first snapshot's games."""


class Curve(NamedTuple):
    games: Sequence[int]
    values: Sequence[float]
    name: str = ""


class Chart(NamedTuple):
    title: str
    colour: Colour
    own: Curve
    others: Sequence[Curve] = ()
    """Those of the other runs."""
    form: str = ".0%"
    """The format of a value. Shares run from 0 to 1, against the games on a logarithmic axis."""


def plot(frame: Frame, box: Box, chart: Chart, chosen: int, choose: Callable[[int], None]) -> None:
    theme, own, is_share = frame.theme, chart.own, chart.form.endswith("%")
    curves = [curve for curve in (*chart.others, own) if curve.values]
    chart_caption(frame, box, chart.title, _text(own.values[chosen], chart) if own.values else "")
    frame.fill(box, theme.background)
    area = box.inset(GAP, GAP / 2)
    axis = area.take_bottom(SMALL.line, GAP / 2)
    area.take_top(SMALL.size / 2 + GAP / 2)
    area.take_right(PAD + GAP * bool(chart.others))
    values = [value for curve in curves for value in curve.values]
    levels = (
        [0, 0.5, 1] if is_share else _round_levels(min(values, default=0), max(values, default=1))
    )
    labels = area.take_left(max(frame.width(_text(each, chart), SMALL) for each in levels), GAP)

    def height_of(value: float) -> float:
        return area.bottom - area.h * min((value - levels[0]) / (levels[-1] - levels[0]), 1)

    for level in levels if values or is_share else ():
        has_room = area.h > len(levels) * SMALL.size or level in (levels[0], levels[-1])
        grid_line(frame, area, labels, height_of(level), _text(level, chart) if has_room else "")
    if not values:
        return
    share_of, ticks = _games_axis([games for curve in curves for games in curve.games], is_share)
    for games, text in ticks.items():
        label = Box(area.x + area.w * share_of(games), axis.y, 0, axis.h)
        label = label.centred(frame.width(text, SMALL), axis.h)
        frame.text(text, Box(label.clamp(axis)), SMALL, theme.muted)
    for curve in curves:
        pairs = zip(curve.games, curve.values, strict=True)
        points = [(area.x + area.w * share_of(games), height_of(value)) for games, value in pairs]
        colour = chart.colour if curve is own else mix(theme.background, theme.muted, 0.7)
        polyline(frame, box, points, colour)
        if chart.others:
            x, y = points[-1]
            end = Box(x + GAP - 2, y - SMALL.line / 2, frame.width(curve.name, SMALL), SMALL.line)
            frame.text(curve.name, end, SMALL, colour if curve is own else theme.muted)
    if not own.values:
        return

    def pick(point: Point) -> None:
        choose(min(range(len(points)), key=lambda index: abs(points[index][0] - point[0])))

    frame.add(Control(chart.title, box, chart.title, focusable=False, drag=pick))
    for point in points:
        frame.disc(point, DOT, chart.colour)
    frame.disc(points[chosen], CHOSEN_DOT, theme.text)


def _text(value: float, chart: Chart) -> str:
    return format(value, chart.form).replace("-", "−")


def _round_levels(low: float, high: float) -> list[float]:
    """A few round numbers, evenly spaced, from `low` or less to `high` or more."""
    span = max(high - low, abs(high) / 10, 0.1)
    power = 10 ** math.floor(math.log10(span / 3))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= span / 3)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _games_axis(
    games: list[int], is_logarithmic: bool
) -> tuple[Callable[[int], float], dict[int, str]]:
    """How far along the axis a count of games is, and the counts that get a label."""
    if not is_logarithmic:
        most = max(*games, 1)
        return lambda count: count / most, {0: "0", most: words.games(most)}
    first, last = min(games), max(*games, MIN_SPAN * min(games))
    counts = (10**n for n in range(math.ceil(math.log10(first)), int(math.log10(last)) + 1))
    ticks = {n: words.games(n) if n < 10 * first else words.short_number(n) for n in counts}
    return lambda count: math.log(count / first) / math.log(last / first), ticks
