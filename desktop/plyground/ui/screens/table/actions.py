"""The buttons under the side panel."""

from dataclasses import replace
from functools import partial

import pygame

from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import steppers
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row, icon_button
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP
from plyground.ui.navigator import Navigator
from plyground.ui.screens.table.studies import study_actions
from plyground.ui.services.launcher import GameLauncher

WORD_SLOT = 2.8
"""The width of Undo and of Redo, in arrow buttons."""


def main_row(
    frame: Frame, box: Box, session: Session, navigator: Navigator, launcher: GameLauncher
) -> None:
    """The buttons that suit the state of the game."""
    controller = session.controller
    if session.is_over and controller.is_over:
        row = _finished(session, navigator, launcher)
    elif controller.is_over and controller.humans:
        row = [Action(_("Next game"), session.next_game, "play", primary=True, is_default=True)]
    elif controller.is_counting and controller.humans:
        row = _counting(controller)
    else:
        row = _playing(controller) if controller.humans else _watching(session)
    button_row(frame, box, row)


def history_row(frame: Frame, box: Box, controller: GameController) -> None:
    """Undo and Redo where a person plays, and the arrows."""
    tree = controller.tree
    steps = steppers(tree.cursor, len(tree.line) - 1, controller.seek)
    slots = box.columns([WORD_SLOT] * 2 * bool(controller.humans) + [1] * len(steps), GAP * 0.75)
    if controller.humans:
        undo = Action(
            _("Undo"), controller.undo, "undo-2", controller.can_undo, shortcuts=(pygame.K_z,)
        )
        redo = Action(
            _("Redo"), controller.redo, "redo-2", bool(tree.next_node), shortcuts=(pygame.K_y,)
        )
        button_row(frame, Box(slots[0].union(slots[1])), [undo, redo])
    for slot, action in zip(slots[-len(steps) :], steps, strict=True):
        icon_button(frame, slot, action, "panel")


def _move_now(controller: GameController, other_label: str = "") -> Action:
    action = Action(
        _("Move now"), controller.move_now, "zap", controller.can_hurry, shortcuts=(pygame.K_g,)
    )
    return replace(action, key="think", other_label=other_label)


def _playing(controller: GameController) -> list[Action]:
    view, waiting = view_for(controller.position.spec), controller.awaits_human
    if not waiting and (controller.failed or not controller.tree.is_at_end):
        return [Action(_("Play on"), controller.play_on, "play", primary=True)]
    row = [_move_now(controller, _("Hint"))]
    if waiting and not controller.is_hinting:
        hint = Action(
            _("Hint"), controller.ask_hint, "lightbulb", shortcuts=(pygame.K_h,), key="think"
        )
        row = [replace(hint, other_label=_("Move now"))]
    if view.may_pass:
        pass_turn = partial(controller.play, controller.position.pass_move)
        row.append(Action(_("Pass"), pass_turn, "skip-forward", waiting, shortcuts=(pygame.K_p,)))
    if controller.lineup.is_taken_over:
        return [*row, Action(_("Hand back"), controller.hand_back, "hand", shortcuts=(pygame.K_t,))]
    resign = Action(
        _("Resign"), controller.resign, "flag", controller.can_resign, shortcuts=(pygame.K_x,)
    )
    return [*row, resign]


def _counting(controller: GameController) -> list[Action]:
    is_ready = controller.count is not None
    return [
        Action(_("Resume play"), controller.resume_play, "rotate-ccw", shortcuts=(pygame.K_b,)),
        Action(
            _("Accept"), controller.accept_count, "check", is_ready, True, shortcuts=(pygame.K_a,)
        ),
    ]


def _watching(session: Session) -> list[Action]:
    controller = session.controller
    toggle = Action(_("Resume"), controller.resume, "play", other_label=_("Pause"))
    if not controller.paused and controller.tree.is_at_end and not controller.failed:
        toggle = Action(_("Pause"), controller.pause, "pause", other_label=_("Resume"))
    step = Action(_("Step"), session.step, "step-forward", shortcuts=(pygame.K_s,), key="think")
    can_take_over = controller.to_move is not None
    return [
        replace(toggle, primary=True, key="pause", is_default=True),
        _move_now(controller, _("Step"))
        if controller.paused and controller.is_thinking
        else replace(step, other_label=_("Move now")),
        Action(
            _("Take over"), controller.take_over, "hand", can_take_over, shortcuts=(pygame.K_t,)
        ),
    ]


def _finished(session: Session, navigator: Navigator, launcher: GameLauncher) -> list[Action]:
    return [
        Action(_("New game"), partial(launcher.set_up_like, session), "plus"),
        study_actions(navigator, session).review,
        Action(_("Rematch"), partial(launcher.rematch, session), "arrow-left-right", primary=True),
    ]
