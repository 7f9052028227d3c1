"""The user's rating in one game, and the graph of how it has moved."""

from plyground.rating.history import RatingHistory
from plyground.ui import words
from plyground.ui.components.charts import chart_caption, grid_line
from plyground.ui.i18n import _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.lines import polyline
from plyground.ui.kit.theme import GAP, NAME, PAD, SMALL

HEIGHTS = (80, 220)
MAX_GAMES = 200
MIN_GAMES = 10
"""The fewest games that the graph's width stands for."""
MARGIN_ELO = 150
DOT, LAST_DOT = 6, 10
MAX_DOTS = 40


def rating_graph(frame: Frame, column: Box, history: RatingHistory, room: float) -> None:
    """Draws the rating, its graph and the next level, in about `room` of `column`'s height."""
    theme, rating = frame.theme, history.rating
    if not history.results:
        text = _("You have no rated game yet. The first is against level {level}.")
        frame.paragraph(text.format(level=history.level), column, SMALL, theme.muted)
        return
    title = " · ".join((_("Your rating"), words.games(len(history.results))))
    chart_caption(frame, column, title, f"{rating.value:,.0f}")
    height = max(HEIGHTS[0], min(room - NAME.line - SMALL.line - 2 * GAP, HEIGHTS[1]))
    _graph(frame, column.take_top(height, GAP / 2), history)
    next_level = _("Next opponent: level {level}").format(level=history.level)
    margin = round(2 * rating.deviation, -1)
    uncertainty = _("give or take {points}").format(points=f"{margin:,.0f}")
    row = column.take_top(SMALL.line, GAP / 2)
    frame.text(next_level, row.take_left(min(frame.width(next_level, SMALL), row.w), GAP), SMALL)
    if frame.width(uncertainty, SMALL) <= row.w:
        frame.text(uncertainty, row, SMALL, theme.muted, "right")


def _graph(frame: Frame, box: Box, history: RatingHistory) -> None:
    """Plots the rating against the levels, which mean more to a player than the numbers do."""
    theme, level_set, values = frame.theme, history.level_set, history.values[-MAX_GAMES:]
    frame.fill(box, theme.background)
    area = box.inset(GAP + GAP / 2, PAD - GAP / 2)
    labels = area.take_left(frame.width(words.level(len(level_set.levels)), SMALL), GAP)
    low, high = min(values) - MARGIN_ELO, max(values) + MARGIN_ELO

    def height_of(value: float) -> float:
        return area.bottom - area.h * (value - low) / (high - low)

    free = area.bottom + SMALL.line
    for level in level_set.numbers:
        if area.top <= (y := height_of(level_set.level(level).rating)) <= area.bottom:
            has_room = y <= free - SMALL.line
            grid_line(frame, area, labels, y, words.level(level) if has_room else "")
            free = y if has_room else free
    step = area.w / max(len(values) - 1, MIN_GAMES)
    points = [(area.x + step * index, height_of(value)) for index, value in enumerate(values)]
    polyline(frame, box, points, theme.accent)
    for point in points[1:] if len(points) <= MAX_DOTS else ():
        frame.disc(point, DOT, theme.accent)
    frame.disc(points[-1], LAST_DOT, theme.text)
