"""The panel that says whether a group is alive, and plays the proof out."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.games import Side
from plyground.games.scoring import Reading, Status, Verdict
from plyground.play.analysis.group_reading import GroupReading
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import take_footer
from plyground.ui.components.move_list import stepping_row
from plyground.ui.components.playback import Playback
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.theme import BODY, GAP, NAME, SMALL, STRONG

OUTCOMES = {
    Status.ALIVE: N_("The marked stones cannot be captured."),
    Status.SEKI: N_("The marked stones live in seki, without two eyes."),
    Status.KO: N_("It becomes a ko. The side that wins the ko saves or captures the stones."),
    Status.DEAD: N_("The marked stones are captured."),
    Status.ESCAPES: N_("The marked stones get {count} liberties. What follows was not read out."),
    Status.UNKNOWN: N_("There are too many moves to read this out."),
}


class LifeAndDeathPanel:
    def __init__(self, group: GroupReading) -> None:
        self.group, self._scroll = group, Scroll()
        self._playback = Playback(lambda: (group.step, self._last), partial(setattr, group, "step"))

    @property
    def _last(self) -> int:
        return len(self.group.boards) - 1

    def update(self, now: float) -> bool:
        if self.group.update():
            self._play_out(self.group.first)
            return True
        return self._playback.update(now)

    def draw_board(
        self, frame: Frame, box: Box, board: Board, ask: Callable[[int], object]
    ) -> None:
        """Draws the line so far. `ask` gets the cell that the user picks."""
        group, cells = self.group, self.group.boards[self.group.step].cells()
        stones, played = group.verdict.stones if group.verdict else {group.cell}, group.played
        numbers = {move: str(number) for number, (move, _side) in enumerate(played, start=1)}
        labels = {move: text for move, text in numbers.items() if move < len(cells) and cells[move]}
        marks = Marks(shapes={stone: "TR" for stone in stones if cells[stone]}, labels=labels)
        board.draw(frame, box, group.boards[group.step], marks, ask, is_default=False)

    def draw(self, frame: Frame, panel: Box, close: Callable[[], object]) -> None:
        group, (footer, arrows) = self.group, take_footer(panel)
        with frame.scrolling(self._scroll, frame.panel(panel), "reading") as column:
            frame.text(_("Is it alive?"), column.take_top(NAME.line, GAP), NAME)
            if group.error is not None:
                frame.paragraph(words.cause(group.error), column, SMALL, frame.theme.danger)
            elif group.verdict and group.reading:
                frame.paragraph(_summary(group.verdict, group.owner), column, STRONG)
                column.take_top(GAP)
                self._draw_reading(frame, column, group.reading)
            else:
                frame.paragraph(_("Reading…"), column, BODY, frame.theme.muted)
        again = partial(self._play_out, group.first)
        actions = [
            Action(_("Close"), close, "x", shortcuts=(pygame.K_ESCAPE,), key="close reading"),
            Action(_("Play it out"), again, "play", self._last > 0, True, (pygame.K_p,)),
        ]
        button_row(frame, footer, actions)
        count = f"{group.step} / {self._last}"
        stepping_row(frame, arrows, group.step, self._last, self._playback.seek, count)

    def _draw_reading(self, frame: Frame, column: Box, reading: Reading) -> None:
        group, view = self.group, view_for(self.group.start.spec)
        names = {side: _("{side} first").format(side=view.side_name(side)) for side in Side}
        segments(frame, column.take_top(FORM_ROW, GAP), "first", names, group.first, self._play_out)
        frame.paragraph(_(OUTCOMES[reading.status]).format(count=reading.liberties), column, BODY)
        column.take_top(GAP / 2)
        if reading.status is Status.UNKNOWN:
            frame.note(_("It helps to close the wall around the group, right to the edge."), column)
        if reading.assumes_safe:
            frame.note(_("This takes the stones around them to be safe."), column)
        for move, side in group.played[-1:]:
            if move == group.start.pass_move:
                frame.note(_("{side} plays elsewhere.").format(side=view.side_name(side)), column)

    def _play_out(self, first: Side) -> None:
        self.group.show_line(first)
        self._playback.seek(0)
        if self._last:
            self._playback.toggle()


def _summary(verdict: Verdict, owner: Side) -> str:
    attacked, defended = (verdict.readings[side].status for side in (owner.other, owner))
    if verdict.captors is Status.SEKI:
        return _("Yes, in seki. Whoever captures it loses the group around it.")
    if verdict.captors is Status.DEAD:
        return _("It can be captured, but the group around it dies all the same.")
    if verdict.is_dead:
        return _("No. It is dead, whoever plays first.")
    if attacked is Status.ALIVE:
        return _("Yes. It lives, whoever plays first.")
    if attacked is Status.SEKI:
        return _("Yes. It lives at least in seki.")
    if attacked is Status.ESCAPES:
        return _("It cannot be captured quickly.")
    if attacked is defended is Status.KO:
        return _("That depends on a ko.")
    if Status.UNKNOWN not in (attacked, defended):
        return _("That depends on who plays first.")
    if attacked is not Status.UNKNOWN:
        return _("It is in danger.")
    return _("That is not known. The group is too open, or its space too large.")
