"""The cards that say who plays, whose turn it is, and who has won."""

from plyground.games import Side
from plyground.play.game_loop import Result
from plyground.play.session import Session
from plyground.ui.components.board_layout import SPACE
from plyground.ui.components.player_card import TOKEN, player_cards
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import GAP, HEADING, PAD, PANEL_CORNER, SMALL, mix
from plyground.ui.screens.table import narration

RESULT = 52


def draw_cards(frame: Frame, column: Box, session: Session) -> None:
    """Draws the players' cards, and that of the result if there is one, at the top of `column`."""
    controller = session.controller
    texts = [(narration.player_name(session, s), narration.status(controller, s)) for s in Side]
    player_cards(frame, column, controller.tree, texts, controller.to_move)
    if controller.is_over and controller.result is not None:
        _result_card(frame, column, session, controller.result)


def _result_card(frame: Frame, column: Box, session: Session, result: Result) -> None:
    icon, headline, how, why = narration.describe_result(session, result)
    theme, indent = frame.theme, PAD + GAP / 4
    lines = frame.lines(why, column.w - 2 * indent - TOKEN - PAD, SMALL)
    box = column.take_top(RESULT + len(lines) * SMALL.line, SPACE)
    frame.fill(box, mix(theme.panel, theme.accent, 0.18), PANEL_CORNER)
    inside = box.inset(indent, (RESULT - HEADING.line) / 2)
    frame.icon(icon, inside.take_left(TOKEN, PAD).center, theme.accent, 24)
    row = inside.take_top(HEADING.line)
    frame.text(headline, row.take_left(frame.width(headline, HEADING), GAP), HEADING)
    frame.text(how, row, SMALL, align="right")
    for line in lines:
        frame.text(line, inside.take_top(SMALL.line), SMALL, theme.muted)
