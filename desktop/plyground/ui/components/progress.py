"""The user's rating in one game, and the graph of how it has moved."""

from plyground.rating.history import RatingHistory
from plyground.ui import words
from plyground.ui.i18n import _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.lines import polyline
from plyground.ui.kit.theme import GAP, NAME, PAD, SMALL

HEIGHTS = (80, 220)
MOST_GAMES = 200
LEAST_GAMES = 10
"""That the width stands for."""
MARGIN_ELO = 150
DOT, LAST_DOT = 6, 10
MOST_DOTS = 40


def progress(frame: Frame, column: Box, history: RatingHistory, room: float) -> None:
    """Takes about `room` of height from `column`."""
    theme, rating = frame.theme, history.rating
    if not history.results:
        text = _("You have no rated game yet. The first is against level {level}.")
        frame.paragraph(text.format(level=history.level), column, SMALL, theme.muted)
        return
    caption = column.take_top(NAME.line, GAP / 2)
    figure = f"{rating.value:,.0f}"
    frame.text(figure, caption.take_right(frame.width(figure, NAME), GAP), NAME)
    title = " · ".join((_("Your rating"), words.games(len(history.results))))
    frame.text_parts(title, caption, SMALL, theme.muted)
    height = max(HEIGHTS[0], min(room - NAME.line - SMALL.line - 2 * GAP, HEIGHTS[1]))
    _graph(frame, column.take_top(height, GAP / 2), history)
    coming = _("Next opponent: level {level}").format(level=history.level)
    doubt = _("give or take {points}").format(points=f"{round(2 * rating.deviation, -1):,.0f}")
    row = column.take_top(SMALL.line, GAP / 2)
    frame.text(coming, row.take_left(min(frame.width(coming, SMALL), row.w), GAP), SMALL)
    if frame.width(doubt, SMALL) <= row.w:
        frame.text(doubt, row, SMALL, theme.muted, "right")


def _graph(frame: Frame, box: Box, history: RatingHistory) -> None:
    """Against the levels, which mean more to a player than the figures do."""
    theme, level_set, values = frame.theme, history.level_set, history.values[-MOST_GAMES:]
    frame.fill(box, theme.background)
    area = box.inset(GAP + GAP / 2, PAD - GAP / 2)
    labels = area.take_left(frame.width(words.level(len(level_set.levels)), SMALL), GAP)
    low, high = min(values) - MARGIN_ELO, max(values) + MARGIN_ELO

    def height_of(value: float) -> float:
        return area.bottom - area.h * (value - low) / (high - low)

    free = area.bottom + SMALL.line
    for level in level_set.numbers:
        if area.top <= (y := height_of(level_set.level(level).rating)) <= area.bottom:
            frame.fill(Box(area.x, y, area.w, 1), theme.raised, 0)
            if y <= free - SMALL.line:
                label, free = Box(labels.x, y - SMALL.line / 2, labels.w, SMALL.line), y
                frame.text(words.level(level), label, SMALL, theme.muted)
    step = area.w / max(len(values) - 1, LEAST_GAMES)
    points = [(area.x + step * index, height_of(value)) for index, value in enumerate(values)]
    polyline(frame, box, points, theme.accent)
    for point in points[1:] if len(points) <= MOST_DOTS else ():
        frame.disc(point, DOT, theme.accent)
    frame.disc(points[-1], LAST_DOT, theme.text)
