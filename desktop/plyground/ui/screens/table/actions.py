"""The buttons under the side panel."""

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

if TYPE_CHECKING:
    from plyground.ui.app import App


def main_row(frame: Frame, box: Box, app: "App", sitting: Sitting) -> None:
    table = sitting.table
    if sitting.is_over and table.is_over:
        row = _finished(app, sitting)
    elif table.is_counting and table.humans:
        row = _counting(table)
    else:
        row = _playing(table) if table.humans else _watching(sitting)
    button_row(frame, box, row)


def history_row(frame: Frame, box: Box, table: Table) -> None:
    line = table.line
    steps = (
        (_("First move"), "chevrons-left", pygame.K_HOME, 0),
        (_("Previous move"), "chevron-left", pygame.K_COMMA, max(line.cursor - 1, 0)),
        (_("Next move"), "chevron-right", pygame.K_PERIOD, min(line.cursor + 1, len(line.turns))),
        (_("Last move"), "chevrons-right", pygame.K_END, len(line.turns)),
    )
    for slot, (label, icon, key, cursor) in zip(box.columns(len(steps)), steps, strict=True):
        seek = partial(table.seek, cursor)
        action = Action(label, seek, icon, enabled=cursor != line.cursor, shortcuts=(key,))
        icon_button(frame, slot, action, "panel")


def _undo(table: Table) -> Action:
    return Action(_("Undo"), table.undo, "undo-2", table.can_undo, shortcuts=(pygame.K_z,))


def _playing(table: Table) -> list[Action]:
    view, waiting = view_for(table.position.spec), table.awaits_human
    row = [_undo(table)]
    if not table.line.at_end:
        row.append(Action(_("Redo"), table.redo, "redo-2", shortcuts=(pygame.K_y,)))
    if not waiting and (table.failed or not table.line.at_end):
        return [*row, Action(_("Play on"), table.play_on, "play", primary=True)]
    if waiting and not table.is_hinting:
        hint = partial(table.ask_hint, view.adviser)
        row.append(Action(_("Hint"), hint, "lightbulb", shortcuts=(pygame.K_h,), key="think"))
    else:
        can_hurry = table.is_thinking or table.is_hinting
        row.append(
            Action(
                _("Move now"),
                table.move_now,
                "zap",
                can_hurry,
                shortcuts=(pygame.K_g,),
                key="think",
            )
        )
    if view.may_pass:
        pass_turn = partial(table.play, table.position.pass_move)
        row.append(Action(_("Pass"), pass_turn, "skip-forward", waiting, shortcuts=(pygame.K_p,)))
    return [*row, Action(_("Resign"), table.resign, "flag", shortcuts=(pygame.K_x,))]


def _counting(table: Table) -> list[Action]:
    is_ready = table.count is not None
    return [
        Action(_("Resume play"), table.resume_play, "rotate-ccw", shortcuts=(pygame.K_z,)),
        Action(_("Accept"), table.accept_count, "check", is_ready, True, shortcuts=(pygame.K_a,)),
    ]


def _watching(sitting: Sitting) -> list[Action]:
    table = sitting.table
    is_running = not table.paused and table.line.at_end and not table.failed
    label, icon = (_("Pause"), "pause") if is_running else (_("Resume"), "play")
    toggle = table.pause if is_running else table.resume
    can_take_over = table.to_move is not None
    return [
        Action(label, toggle, icon, primary=True, key="pause", is_default=True),
        Action(_("Step"), sitting.step, "step-forward", shortcuts=(pygame.K_s,)),
        Action(_("Take over"), table.take_over, "hand", can_take_over, shortcuts=(pygame.K_t,)),
    ]


def _finished(app: "App", sitting: Sitting) -> list[Action]:
    table, game = sitting.table, view_for(sitting.start.spec).spec.name
    rematch = Action(
        _("Rematch"), lambda: app.sit(sitting.rematch()), "arrow-left-right", primary=True
    )
    new_game = Action(_("New game"), partial(app.set_up, game, not table.humans), "plus")
    return [_undo(table), new_game, rematch] if table.humans else [new_game, rematch]
