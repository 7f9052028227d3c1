"""What the table shows of the coach: its criticism of a move, and the steps of a hint."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from plyground.games import Position
from plyground.play.analysis.commentary import GRADES, cost
from plyground.teaching.advice import Criticism
from plyground.teaching.coach import MOVE, REASON, Coach
from plyground.ui import words
from plyground.ui.boards.board import Marks
from plyground.ui.components.line_animation import MAX_MOVES, LineAnimation
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button, button_row
from plyground.ui.kit.inputs import FORM_ROW
from plyground.ui.kit.theme import BODY, GAP, NAME


@dataclass(eq=False)
class CoachView:
    coach: Coach
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self._criticism: Criticism | None = None
        self._animation: LineAnimation | None = None
        self._scroll = Scroll()

    @property
    def has_panel(self) -> bool:
        return self._criticism is not None or self.coach.hint_step > 0

    def update(self) -> bool:
        has_changed = self.coach.update()
        if self._criticism is not self.coach.criticism:
            self._criticism, has_changed = self.coach.criticism, True
            self._replay()
            if self._criticism is not None:
                self.play_sound("notice")
        return has_changed

    def shown(self, frame: Frame, position: Position, marks: Marks) -> tuple[Position, Marks]:
        """The board to draw in place of the game's own."""
        if self._animation and self._criticism:
            board, numbers = self._animation.shown(frame)
            cells = self._criticism.reason.cells if self._criticism.reason else frozenset()
            return board, replace(
                numbers, shapes=dict.fromkeys(cells - numbers.numbers.keys(), "TR")
            )
        if hint := self.coach.hint:
            has_move = self.coach.hint_step == MOVE
            return position, replace(marks, area=hint.area, hint=hint.move if has_move else None)
        return position, marks

    def draw_buttons(self, frame: Frame, box: Box) -> bool:
        """Draws the answers to a criticism, and says whether there is one."""
        if self._criticism is not None:
            back = Action(
                _("Take it back"), self.coach.take_back, "undo-2", True, True, (pygame.K_z,)
            )
            keep = Action(_("Keep the move"), self.coach.stop, "play", shortcuts=(pygame.K_k,))
            button_row(frame, box, [keep, replace(back, is_default=True)])
        return self._criticism is not None

    def draw_panel(self, frame: Frame, box: Box) -> None:
        with frame.scrolling(self._scroll, frame.panel(box), "coach") as column:
            if self._criticism is None:
                self._draw_hint(frame, column)
            else:
                self._draw_criticism(frame, column, self._criticism)

    def _draw_criticism(self, frame: Frame, column: Box, found: Criticism) -> None:
        move, grade = (
            words.move_name(found.position, found.move.move),
            _(GRADES[found.move.grade].template),
        )
        frame.text(
            f"{move}: {grade}", column.take_top(NAME.line, GAP / 2), NAME, frame.theme.warning
        )
        for note in filter(
            None, (found.reason and found.reason.note, cost(found.move, found.position))
        ):
            frame.paragraph(words.sentence(note), column)
        column.take_top(GAP)
        button(
            frame, column.take_top(FORM_ROW), Action(_("Show it again"), self._replay, "rotate-ccw")
        )

    def _draw_hint(self, frame: Frame, column: Box) -> None:
        hint, step = self.coach.hint, self.coach.hint_step
        title = _("Hint {step} of {steps}").format(step=step, steps=MOVE)
        frame.text(title, column.take_top(NAME.line, GAP / 2), NAME)
        if hint is None:
            frame.paragraph(_("Looking for a hint…"), column, BODY, frame.theme.muted)
            return
        frame.paragraph(_("Look at the area that is lit."), column)
        if step >= REASON:
            frame.paragraph(words.sentence(hint.reason), column)
        if step == MOVE:
            move = words.move_name(self.coach.controller.position, hint.move)
            frame.paragraph(_("Hint: {move}").format(move=move), column)
        else:
            frame.note(_("Press Hint again for more."), column)

    def _replay(self) -> None:
        self._animation = None
        if found := self._criticism:
            most = max(len(found.reason.line) if found.reason else 0, MAX_MOVES)
            self._animation = LineAnimation(found.position, found.line, most)
