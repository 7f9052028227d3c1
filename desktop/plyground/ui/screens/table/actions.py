"""The buttons under the side panel."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground.play.sitting import Sitting
from plyground.play.table import Table
from plyground.ui.boards import view_for
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row, icon_button
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP
from plyground.ui.screens.move_list import steppers
from plyground.ui.screens.table.studies import review_game

if TYPE_CHECKING:
    from plyground.ui.app import App

WORD_SLOT = 2.8
"""The width of Undo and of Redo, in arrow buttons."""


def main_row(frame: Frame, box: Box, app: "App", sitting: Sitting) -> None:
    table = sitting.table
    if sitting.is_over and table.is_over:
        row = _finished(app, sitting)
    elif table.is_over and table.humans:
        row = [Action(_("Next game"), sitting.next_game, "play", primary=True, is_default=True)]
    elif table.is_counting and table.humans:
        row = _counting(table)
    else:
        row = _playing(table) if table.humans else _watching(sitting)
    button_row(frame, box, row)


def history_row(frame: Frame, box: Box, table: Table) -> None:
    line = table.line
    steps = steppers(line.cursor, len(line.turns), table.seek)
    slots = box.columns([WORD_SLOT] * 2 * bool(table.humans) + [1] * len(steps), GAP * 0.75)
    if table.humans:
        undo = Action(_("Undo"), table.undo, "undo-2", table.can_undo, shortcuts=(pygame.K_z,))
        redo = Action(_("Redo"), table.redo, "redo-2", not line.at_end, shortcuts=(pygame.K_y,))
        button_row(frame, Box(slots[0].union(slots[1])), [undo, redo])
    for slot, action in zip(slots[-len(steps) :], steps, strict=True):
        icon_button(frame, slot, action, "panel")


def _move_now(table: Table, other_label: str = "") -> Action:
    action = Action(_("Move now"), table.move_now, "zap", table.can_hurry, shortcuts=(pygame.K_g,))
    return replace(action, key="think", other_label=other_label)


def _playing(table: Table) -> list[Action]:
    view, waiting = view_for(table.position.spec), table.awaits_human
    if not waiting and (table.failed or not table.line.at_end):
        return [Action(_("Play on"), table.play_on, "play", primary=True)]
    row = [_move_now(table, _("Hint"))]
    if waiting and not table.is_hinting:
        hint = Action(_("Hint"), table.ask_hint, "lightbulb", shortcuts=(pygame.K_h,), key="think")
        row = [replace(hint, other_label=_("Move now"))]
    if view.may_pass:
        pass_turn = partial(table.play, table.position.pass_move)
        row.append(Action(_("Pass"), pass_turn, "skip-forward", waiting, shortcuts=(pygame.K_p,)))
    if table.is_taken_over:
        return [*row, Action(_("Hand back"), table.hand_back, "hand", shortcuts=(pygame.K_t,))]
    resign = Action(_("Resign"), table.resign, "flag", table.can_resign, shortcuts=(pygame.K_x,))
    return [*row, resign]


def _counting(table: Table) -> list[Action]:
    is_ready = table.count is not None
    return [
        Action(_("Resume play"), table.resume_play, "rotate-ccw", shortcuts=(pygame.K_b,)),
        Action(_("Accept"), table.accept_count, "check", is_ready, True, shortcuts=(pygame.K_a,)),
    ]


def _watching(sitting: Sitting) -> list[Action]:
    table = sitting.table
    toggle = Action(_("Resume"), table.resume, "play", other_label=_("Pause"))
    if not table.paused and table.line.at_end and not table.failed:
        toggle = Action(_("Pause"), table.pause, "pause", other_label=_("Resume"))
    step = Action(_("Step"), sitting.step, "step-forward", shortcuts=(pygame.K_s,), key="think")
    can_take_over = table.to_move is not None
    return [
        replace(toggle, primary=True, key="pause", is_default=True),
        _move_now(table, _("Step"))
        if table.paused and table.is_thinking
        else replace(step, other_label=_("Move now")),
        Action(_("Take over"), table.take_over, "hand", can_take_over, shortcuts=(pygame.K_t,)),
    ]


def _finished(app: "App", sitting: Sitting) -> list[Action]:
    return [
        Action(_("New game"), partial(app.set_up_like, sitting), "plus"),
        Action(
            _("Review"),
            partial(review_game, app, sitting),
            "chart-line",
            bool(sitting.table.line.turns),
        ),
        Action(_("Rematch"), partial(app.rematch, sitting), "arrow-left-right", primary=True),
    ]
