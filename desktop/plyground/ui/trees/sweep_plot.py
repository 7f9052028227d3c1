"""The plot of a sweep: each variant's score and its interval, with a curve for each opponent."""

import re
from collections.abc import Sequence
from itertools import cycle, pairwise

from plyground.play.matches.sweep import Row
from plyground.ui.i18n import _
from plyground.ui.kit import Box, fonts
from plyground.ui.kit.theme import SMALL, SMALL_STRONG, Theme, mix, rgb
from plyground.ui.trees.export import THEME, picture
from plyground.ui.trees.renderers import Renderer

SIZE = (760, 480)
LEFT, MARGIN, LINE, DOT, SHIFT = 52, 16, 20, 8, 5
MORE_COLOURS = rgb("#5B8DEF"), rgb("#C76FD1"), rgb("#C9A227"), rgb("#E5566B")


def export_plot(pattern: str, rows: Sequence[Row], suffix: str) -> bytes:
    size = SIZE[0], SIZE[1] + LINE * len(_curves(rows))
    return picture(lambda out: draw_plot(out, size, THEME, pattern, rows), size, suffix)


def _curves(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """The last pair of braces runs along the axis. All else makes a curve of its own."""
    curves: dict[str, list[Row]] = {}
    for row in rows:
        against = _("against {player}").format(player=row.against)
        curves.setdefault(" · ".join((*row.variant.values[:-1], against)), []).append(row)
    return curves


def draw_plot(
    out: Renderer, size: tuple[float, float], theme: Theme, pattern: str, rows: Sequence[Row]
) -> None:
    page, curves = Box(0, 0, *size).inset(MARGIN), _curves(rows)
    out.text(_fitted(pattern, page.w), page.take_top(LINE, MARGIN).center, SMALL_STRONG, theme.text)
    legend = page.take_bottom(min(LINE * len(curves), page.h / 3))
    key = re.findall(r"(\w*)[=:]?\{", pattern)[-1:]
    out.text("".join(key), page.take_bottom(LINE).center, SMALL, theme.muted)
    axis, labels = page.take_bottom(LINE + 4), page.take_left(LEFT - MARGIN, 4)
    for percent in range(0, 101, 25):
        y = page.bottom - page.h * percent / 100
        colour = mix(theme.panel, theme.muted, 0.6 if percent == 50 else 0.2)
        out.line((page.x, y), (page.right, y), colour, 1, False)
        out.text(f"{percent}%", (labels.centerx, y), SMALL, theme.muted)
    stops = [*dict.fromkeys(row.variant.values[-1:] for row in rows)]
    pitch = page.w / max(len(stops), 1)
    xs = {stop: page.x + pitch * (n + 0.5) for n, stop in enumerate(stops)}
    every = 1 + int(LEFT // pitch)
    for stop in stops[::every]:
        out.text(
            _fitted("".join(stop), pitch * every - 4),
            (xs[stop], axis.centery + 2),
            SMALL,
            theme.text,
        )
    colours = cycle((theme.accent, theme.secondary, *MORE_COLOURS))
    for number, (name, colour) in enumerate(zip(curves, colours, strict=False)):
        shift, points = (number - (len(curves) - 1) / 2) * min(SHIFT, pitch / len(curves) / 2), []
        for row in curves[name]:
            x = xs[row.variant.values[-1:]] + shift
            low, high, y = (page.bottom - page.h * each for each in (*row.interval, row.score))
            out.line((x, low), (x, high), colour, 1.5, False)
            out.box(Box(x, y, 0, 0).centred(DOT, DOT), colour, DOT / 2)
            points.append((x, y))
        for a, b in pairwise(points):
            out.line(a, b, colour, 2, False)
        if legend.h >= LINE - 1:
            text = _fitted(name, legend.w)
            out.text(text, legend.take_top(LINE).center, SMALL_STRONG, colour)


def _fitted(text: str, room: float) -> str:
    """The text, without its middle if that is too long."""
    half = len(text) // 2
    while half > 1 and fonts.width(text, round(SMALL.size), True) > room:
        half -= 1 + half // 10
        text = f"{text[:half]}…{text[-half:]}"
    return text
