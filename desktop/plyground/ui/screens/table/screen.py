"""Lays the table out, and joins it to the game."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground.errors import IllegalMoveError
from plyground.play.sitting import Sitting
from plyground.play.table import Failure, Result
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.i18n import N_, _
from plyground.ui.kit.buttons import Action
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, form_row, segments, slider
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, MARGIN, PAD, SMALL
from plyground.ui.kit.toast import Toast
from plyground.ui.screens.dialogs import ErrorMessage, cause_of
from plyground.ui.screens.header import game_header
from plyground.ui.screens.table import actions, cards, narration
from plyground.ui.screens.table.count import CountTab
from plyground.ui.screens.table.moves import MovesTab
from plyground.ui.screens.table.series import SeriesTab
from plyground.ui.screens.table.thinking import ThinkingTab
from plyground.ui.settings import SPEEDS
from plyground.ui.shell import Screen

if TYPE_CHECKING:
    from plyground.ui.app import App

PANEL_SHARE = 0.4
PANEL_WIDTHS = (340, 520)
LOWER_PANEL = 330
WORTH_STACKING = 1.15
"""How much larger the board must get for the panel to go under it."""
SPACE = 12
"""Between the parts of the side panel."""
AUDIBLE_PACE = 0.2
"""Moves that come faster than this, in seconds, make no sound and are not animated."""


def _layout(page: Box, shape: float) -> tuple[Box, Box, Box, Box]:
    """The header, the board, the column of cards and buttons, and the tabs.

    Beside the board, the last two are one box: the tabs get what the column leaves. In a tall
    window they stand side by side under the board.
    """
    width = max(PANEL_WIDTHS[0], min(page.w * PANEL_SHARE, PANEL_WIDTHS[1]))
    beside = min(page.w - width - MARGIN, page.h * max(shape, 1))
    above = min(page.w / max(shape, 1), page.h - LOWER_PANEL - PAD)
    if above * max(shape, 1) > beside * WORTH_STACKING:
        page = page.centred(page.w, above + PAD + LOWER_PANEL)
        header = Box(page.x, page.y - HEADER, page.w, HEADER)
        board = page.take_top(above, PAD)
        column, tabs = page.columns(2, PAD)
        return header, board, column, tabs
    page = page.centred(beside + MARGIN + width, min(page.h, max(beside, width * 1.5)))
    header = Box(page.x, page.y - HEADER, page.w, HEADER)
    return header, page.take_left(beside, MARGIN), page, page


class TableScreen(Screen):
    def __init__(self, app: "App", sitting: Sitting) -> None:
        self._app, self._sitting = app, sitting
        self._view = view_for(sitting.start.spec)
        self._board = Board()
        self._toast = Toast()
        self._tabs = {
            N_("Count"): CountTab(sitting),
            N_("Thinking"): ThinkingTab(sitting),
            N_("Moves"): MovesTab(sitting),
            N_("Series"): SeriesTab(sitting),
        }
        self._tab = "Series" if sitting.is_series else "Thinking"
        self._was_counting = False
        self._hint: int | None = None

    def update(self, now: float) -> bool:
        table = self._sitting.table
        if not table.humans:
            table.pace = 1 / self._app.settings.speed
        table.may_resign = self._app.settings.may_resign
        changed = self._sitting.update(now)
        if self._hint is not None and table.hint is None:
            self._toast.hide()
        self._hint = table.hint
        news, table.news = table.news, []
        for item in news:
            if isinstance(item, Result):
                self._toast.hide()
            if isinstance(item, Failure):
                text = N_("The machine could not finish thinking. Your game is as it was.")
                self._app.open(ErrorMessage(text, cause_of(item.error)))
            elif table.pace >= AUDIBLE_PACE:
                self._app.sound(narration.sound_of(item, table))
                if line := narration.announcement(item, table):
                    self._toast.show(line, now)
        if (
            table.is_counting
            and not self._was_counting
            and (table.humans or not self._sitting.is_series)
        ):
            self._tab = "Count"
        self._was_counting = table.is_counting
        return changed or bool(news)

    def leave(self) -> None:
        self._sitting.table.leave()

    def draw(self, frame: Frame) -> None:
        table, bounds = self._sitting.table, frame.bounds
        page = Box(MARGIN, HEADER, bounds.w - 2 * MARGIN, bounds.h - HEADER - MARGIN)
        header, board, column, tabs = _layout(page, table.position.cols / table.position.rows)
        frame.motion &= table.pace >= AUDIBLE_PACE
        marks = Marks(offers_moves=table.awaits_human, hint=table.hint, count=table.count)
        choose = self._choose if table.humans else None
        is_default = not table.is_over
        self._board.draw(frame, board, table.position, marks, choose, is_default)
        self._cards_and_buttons(frame, column)
        self._panel(frame, tabs)
        self._header(frame, header)

    def _header(self, frame: Frame, strip: Box) -> None:
        set_up = partial(self._app.set_up_like, self._sitting)
        new_game = Action(_("New game"), set_up, "plus", shortcuts=(pygame.K_n,), key="new")
        room = game_header(self._app, frame, strip, self._view, [new_game])
        if not self._toast.draw(frame, room):
            frame.text(narration.subtitle(self._sitting), room, SMALL, frame.theme.muted)

    def _cards_and_buttons(self, frame: Frame, column: Box) -> None:
        """Takes the top and the bottom of `column`."""
        sitting, table = self._sitting, self._sitting.table
        cards.players(frame, column, sitting)
        column.take_top(SPACE)
        if table.is_over:
            cards.result(frame, column, sitting)
            column.take_top(SPACE)
        steps = column.take_bottom(CONTROL - GAP / 2, GAP)
        buttons = column.take_bottom(CONTROL, SPACE)
        actions.main_row(frame, buttons, self._app, sitting)
        actions.history_row(frame, steps, table)

    def _panel(self, frame: Frame, box: Box) -> None:
        sitting, table = self._sitting, self._sitting.table
        frame.panel(box)
        inside = box.inset(PAD)
        tabs = {name: _(name) for name, tab in self._tabs.items() if tab.applies()}
        shown = self._tab if self._tab in tabs else next(iter(tabs))
        if len(tabs) > 1:
            segments(frame, inside.take_top(FORM_ROW, SPACE), "tab", tabs, shown, self._show_tab)
        if not table.humans and not sitting.is_over:
            self._speed(frame, inside.take_bottom(FORM_ROW - GAP, GAP))
        self._tabs[shown].draw(frame, inside)

    def _speed(self, frame: Frame, box: Box) -> None:
        speed, label = self._app.settings.speed, _("Speed")
        shown = _("{count} / s").format(count=f"{speed:g}") if speed < SPEEDS[-1] else _("Fastest")
        row = form_row(frame, box, label)
        slider(frame, row, label, SPEEDS, SPEEDS.index(speed), self._set_speed, shown, "speed")

    def _set_speed(self, speed: float) -> None:
        self._app.change(speed=speed)

    def _show_tab(self, name: str) -> None:
        self._tab = name

    def _choose(self, cell: int) -> None:
        table, now = self._sitting.table, self._app.clock()
        if table.is_counting:
            table.toggle_dead(cell)
            return
        if not table.awaits_human:
            self._toast.show(narration.why_not_now(table), now)
            return
        try:
            table.play(cell)
        except IllegalMoveError as error:
            self._toast.show(_(words.ILLEGAL[error.reason]), now, is_warning=True)
            self._app.sound("refusal")
        else:
            self._toast.hide()
