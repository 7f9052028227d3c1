"""The cards that say who plays, whose turn it is, and who has won."""

from plyground.games import Side
from plyground.play.sitting import Sitting
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import FIGURE, GAP, HEADING, NAME, PAD, PANEL_CORNER, SMALL, mix
from plyground.ui.screens.table import narration

CARD, LOW_CARD = 72, 58
LOW_PANEL = 620
"""A side panel lower than this gets the low cards."""
TOKEN = 32
RESULT = 52


def players(frame: Frame, column: Box, sitting: Sitting) -> None:
    height = CARD if column.h >= LOW_PANEL else LOW_CARD
    for side, box in zip(Side, column.take_top(2 * height + GAP).rows(2), strict=True):
        _player(frame, box, sitting, side)


def _player(frame: Frame, box: Box, sitting: Sitting, side: Side) -> None:
    table, theme, view = sitting.table, frame.theme, view_for(sitting.start.spec)
    has_turn = table.to_move is side
    frame.panel(box)
    if has_turn:
        frame.outline(box, theme.accent, PANEL_CORNER)
    row = box.centred(box.w - 2 * PAD - GAP / 2, NAME.line + SMALL.line)
    side_token(frame, row.take_left(TOKEN, PAD), view, side)
    if (counts := table.position.counts()) is not None:
        count = counts[side is Side.SECOND]
        label = view.count_name(count)
        tally = row.take_right(max(frame.width(label, SMALL), frame.width("888", FIGURE)), GAP)
        frame.text(str(count), tally.take_top(NAME.line), FIGURE, align="right")
        frame.text(label, tally, SMALL, theme.muted, "right")
    top, name = row.take_top(NAME.line), narration.seat_name(sitting, side)
    frame.text(name, top.take_left(min(frame.width(name, NAME), top.w), GAP), NAME)
    if name != view.side_name(side):
        frame.text(view.side_name(side), top, SMALL, theme.muted)
    status = narration.status(table, side)
    while frame.width(status, SMALL) > row.w and " · " in status:
        status = status.rpartition(" · ")[0]
    frame.text(status, row, SMALL, theme.accent if has_turn else theme.muted)


def result(frame: Frame, column: Box, sitting: Sitting) -> None:
    theme, outcome = frame.theme, sitting.table.result
    if outcome is None:
        return
    icon, headline, how, why = narration.verdict(sitting, outcome)
    indent = PAD + GAP / 4
    lines = frame.lines(why, column.w - 2 * indent - TOKEN - PAD, SMALL)
    box = column.take_top(RESULT + len(lines) * SMALL.line)
    frame.fill(box, mix(theme.panel, theme.accent, 0.18), PANEL_CORNER)
    inside = box.inset(indent, (RESULT - HEADING.line) / 2)
    frame.icon(icon, inside.take_left(TOKEN, PAD).center, theme.accent, 24)
    row = inside.take_top(HEADING.line)
    frame.text(headline, row.take_left(frame.width(headline, HEADING), GAP), HEADING)
    frame.text(how, row, SMALL, align="right")
    for line in lines:
        frame.text(line, inside.take_top(SMALL.line), SMALL, theme.muted)
