"""A board on which the user plays any position, with a snapshot's policy or values on it."""

from collections.abc import Callable
from pathlib import Path

import pygame

from plyground.games import Position
from plyground.play.analysis.move_map import MoveMap, move_map
from plyground.system.latest_answer import LatestAnswer
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.boards.overlay import Tag
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import icon_button
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.theme import GAP, SMALL

MIN_SHARE = 0.02
"""A move with less of the policy has no figure, and with less of the best's, no colour either."""
MIN_VALUE_SPAN = 0.4
"""The least difference of values that the colours span, so that noise does not look like a view."""


class MapView:
    def __init__(self, start: Position, play_sound: Callable[[str], None]) -> None:
        self.position, self._play_sound = start.copy(), play_sound
        self._board, self._answer, self._shows_policy = Board(), LatestAnswer[MoveMap](), True
        self._shown: tuple[list[int], MoveMap] | None = None
        """The last map, which stays while the next snapshot's is worked out."""

    def update(self, model: Path | None) -> bool:
        if model is None or self.position.to_move is None:
            self._answer.forget()
            self._shown = None
            return False
        position = self.position.copy()
        question = model, position.moves
        changed = self._answer.ask(
            question, lambda task: move_map(model, position, task.checkpoint)
        )
        if found := self._answer.to(question):
            self._shown = position.moves, found
        return changed

    def draw(self, frame: Frame, box: Box, has_policy: bool) -> None:
        position, shows_policy = self.position, has_policy and self._shows_policy
        found = self._shown[1] if self._shown and self._shown[0] == position.moves else None
        row, can_undo = box.take_bottom(FORM_ROW, GAP / 2), bool(position.moves)
        can_pass = position.why_illegal(position.pass_move) is None
        for action in (
            Action(_("Clear the board"), self._reset, "rotate-ccw", can_undo),
            Action(_("Undo"), position.undo, "undo-2", can_undo, shortcuts=(pygame.K_z,)),
            Action(_("Pass"), lambda: self._play(position.pass_move), "skip-forward", can_pass),
        ):
            icon_button(frame, row.take_right(row.h, GAP / 2), action)
        if has_policy:
            names = {True: _("Policy"), False: _("Value")}
            segments(frame, row, "map", names, self._shows_policy, self._show)
        caption, colour = self._caption(found, shows_policy), frame.theme.muted
        if error := self._answer.error:
            caption, colour = words.cause(error), frame.theme.danger
        frame.paragraph(caption, box.take_bottom(2 * SMALL.line, GAP / 2), SMALL, colour)
        tags = {} if found is None else (_policy_tags if shows_policy else _value_tags)(found)
        marks = Marks(offers_moves=True, tags=tags)
        self._board.draw(frame, box, position, marks, self._play, is_default=False)

    def _caption(self, found: MoveMap | None, shows_policy: bool) -> str:
        if (side := self.position.to_move) is None:
            return _("The game is over.")
        if found is None:
            return _("Play any moves here, to see what each snapshot makes of the position.")
        name, passing = view_for(self.position.spec).side_name(side), self.position.pass_move
        if not shows_policy:
            text = _("The chances of {side} after each move, with no search. Now: {chance}.")
            return text.format(side=name, chance=words.percent(found.value))
        text = _("How likely {side} is to try each move, with no search.").format(side=name)
        label = _("Pass")
        return f"{text} {label}: {found.policy[passing]:.0%}" if passing in found.policy else text

    def _show(self, shows_policy: bool) -> None:
        self._shows_policy = shows_policy

    def _play(self, move: int) -> None:
        if self.position.why_illegal(move) is None:
            self.position.play(move)
        else:
            self._play_sound("refusal")

    def _reset(self) -> None:
        self.position = self.position.initial()


def _policy_tags(found: MoveMap) -> dict[int, Tag]:
    # An untrained network, which likes all moves alike, must not look hot all over.
    most = max(*found.policy.values(), min(3 / len(found.policy), 0.6))
    return {
        move: Tag([f"{share:.0%}" * (share >= MIN_SHARE)], heat=share / most)
        for move, share in found.policy.items()
        if share >= MIN_SHARE * most
    }


def _value_tags(found: MoveMap) -> dict[int, Tag]:
    low, high = min(found.values.values()), max(found.values.values())
    span = max(high - low, MIN_VALUE_SPAN)
    return {
        move: Tag([words.percent(value)], heat=0.5 + (value - (low + high) / 2) / span)
        for move, value in found.values.items()
    }
