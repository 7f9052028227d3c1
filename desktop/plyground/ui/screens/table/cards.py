"""The cards that say who plays, whose turn it is, and who has won."""

from plyground.games import Side
from plyground.play.session import Session
from plyground.ui.boards import view_for
from plyground.ui.components.player_card import TOKEN, card_boxes, player_card
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, HEADING, PAD, PANEL_CORNER, SMALL, mix
from plyground.ui.screens.table import narration

RESULT = 52


def players(frame: Frame, column: Box, session: Session) -> None:
    controller, view = session.controller, view_for(session.start.spec)
    for side, box in zip(Side, card_boxes(column), strict=True):
        name, status = narration.player_name(session, side), narration.status(controller, side)
        counts = controller.tree.counts
        player_card(frame, box, view, side, name, status, counts, controller.to_move is side)


def result(frame: Frame, column: Box, session: Session) -> None:
    theme, outcome = frame.theme, session.controller.result
    if outcome is None:
        return
    icon, headline, how, why = narration.describe_result(session, outcome)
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
