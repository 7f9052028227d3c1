"""The cards that say who plays, whose turn it is, how much time is left, and who has won."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.game_loop import Result
from plyground.play.session import Session
from plyground.ui import words
from plyground.ui.components.board_layout import SPACE
from plyground.ui.components.player_card import TOKEN, is_running_out, player_cards
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import GAP, HEADING, PAD, PANEL_CORNER, SMALL, STRONG, mix
from plyground.ui.screens.table import narration

RESULT = 52


def draw_cards(frame: Frame, column: Box, session: Session) -> None:
    """Draws the players' cards, and that of the result if there is one, at the top of `column`."""
    controller = session.controller
    texts = [(narration.player_name(session, s), narration.status(controller, s)) for s in Side]
    clocks = [controller.clock.reading(side) if controller.clock else None for side in Side]
    player_cards(frame, column, controller.tree, texts, controller.to_move, clocks)
    if controller.is_over and controller.result is not None:
        _result_card(frame, column, session, controller.result)


def _result_card(frame: Frame, column: Box, session: Session, result: Result) -> None:
    icon, headline, how, why = narration.describe_result(session, result)
    theme, indent = frame.theme, PAD + GAP / 4
    lines = frame.lines(why, column.w - 2 * indent - TOKEN - PAD, SMALL)
    box = column.take_top(RESULT + len(lines) * SMALL.line, SPACE)
    is_loss = result.winner and session.controller.humans == [result.winner.other]
    colour = theme.danger if is_loss else theme.accent if result.winner else theme.muted
    frame.fill(box, mix(theme.panel, colour, 0.18), PANEL_CORNER)
    inside = box.inset(indent, (RESULT - HEADING.line) / 2)
    frame.icon(icon, inside.take_left(TOKEN, PAD).center, colour, 24)
    row = inside.take_top(HEADING.line)
    style = HEADING if frame.width(headline, HEADING) <= row.w else STRONG
    frame.text(headline, row.take_left(frame.width(headline, style), GAP), style)
    if how:
        frame.text(how, row, SMALL, align="right")
    for line in lines:
        frame.text(line, inside.take_top(SMALL.line), SMALL, theme.muted)


@dataclass(eq=False)
class Ticker:
    """Follows the clock that runs, and sounds each of a person's last seconds."""

    play_sound: Callable[[str], None]
    _shown: tuple[str, int] = ("", 0)

    def update(self, controller: GameController) -> bool:
        """Says whether the clock's reading has changed."""
        clock, side, before = controller.clock, controller.to_move, self._shown
        if not (clock and clock.is_running and side):
            return False
        reading = clock.reading(side)
        self._shown = words.clock_time(reading.seconds), math.ceil(reading.seconds)
        if self._shown[1] != before[1] and side in controller.humans and is_running_out(reading):
            self.play_sound("tick")
        return self._shown != before
