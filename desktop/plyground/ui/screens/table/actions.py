"""The table's actions: the buttons under the side panel, and the ways to study the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import steppers
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button_row, icon_button
from plyground.ui.kit.theme import GAP
from plyground.ui.navigator import Navigator
from plyground.ui.screens.table.narration import player_name
from plyground.ui.services.launcher import GameLauncher

UNDO_WIDTH = 2.8
"""The width of Undo and of Redo, in arrow buttons."""


def main_row(
    frame: Frame,
    box: Box,
    session: Session,
    navigator: Navigator,
    launcher: GameLauncher,
    hint: Callable[[], object],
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
        with_help = partial(launcher.with_help, session)
        row = _playing(controller, hint, with_help) if controller.humans else _watching(session)
    button_row(frame, box, row)


def history_row(frame: Frame, box: Box, session: Session, launcher: GameLauncher) -> None:
    """Undo and Redo where a person plays, and the arrows."""
    controller, tree = session.controller, session.controller.tree
    take_back = partial(launcher.with_help, session, controller.undo)
    steps = steppers(tree.cursor, len(tree.line) - 1, controller.seek)
    slots = box.columns([UNDO_WIDTH] * 2 * bool(controller.humans) + [1] * len(steps), GAP * 0.75)
    if controller.humans:
        undo = _action(_("Undo"), take_back, "undo-2", pygame.K_z, controller.can_undo)
        redo = _action(_("Redo"), controller.redo, "redo-2", pygame.K_y, bool(tree.next_node))
        button_row(frame, Box(slots[0].union(slots[1])), [undo, redo])
    for slot, action in zip(slots[-len(steps) :], steps, strict=True):
        icon_button(frame, slot, action, "panel")


def _action(label: str, run: Callable[[], object], icon: str, key: int, on: bool = True) -> Action:
    return Action(label, run, icon, on, shortcuts=(key,))


def _think_button(controller: GameController, usual: Action, is_searching: bool) -> Action:
    """The `usual` action, or in its place Move now while a search runs."""
    hurry = _action(_("Move now"), controller.move_now, "zap", pygame.K_g, controller.can_hurry)
    shown, other = (hurry, usual) if is_searching else (usual, hurry)
    return replace(shown, key="think", other_label=other.label)


def _playing(
    controller: GameController,
    ask_hint: Callable[[], object],
    with_help: Callable[[Callable[[], object]], None],
) -> list[Action]:
    waiting = controller.awaits_human
    if not waiting and (controller.failed or not controller.tree.is_at_end):
        play_on = (
            controller.play_on
            if controller.tree.is_at_end
            else partial(with_help, controller.play_on)
        )
        return [Action(_("Play on"), play_on, "play", primary=True)]
    hint = _action(_("Hint"), partial(with_help, ask_hint), "lightbulb", pygame.K_h, waiting)
    row = [_think_button(controller, hint, not waiting or controller.is_hinting)]
    if view_for(controller.position.spec).may_pass:
        pass_turn = partial(controller.play, controller.position.pass_move)
        pass_turn = pass_turn if controller.tree.is_at_end else partial(with_help, pass_turn)
        row.append(_action(_("Pass"), pass_turn, "skip-forward", pygame.K_p, waiting))
    if controller.lineup.is_taken_over:
        return [*row, _action(_("Hand back"), controller.hand_back, "hand", pygame.K_t)]
    can_resign = controller.can_resign
    return [*row, _action(_("Resign"), controller.resign, "flag", pygame.K_x, can_resign)]


def _counting(controller: GameController) -> list[Action]:
    resume = _action(_("Resume play"), controller.resume_play, "rotate-ccw", pygame.K_b)
    accept = _action(_("Accept"), controller.accept_count, "check", pygame.K_a)
    return [resume, replace(accept, enabled=controller.count is not None, primary=True)]


def _watching(session: Session) -> list[Action]:
    controller = session.controller
    toggle = Action(_("Resume"), controller.resume, "play", other_label=_("Pause"))
    if not controller.paused and controller.tree.is_at_end and not controller.failed:
        toggle = Action(_("Pause"), controller.pause, "pause", other_label=_("Resume"))
    step = _action(_("Step"), session.step, "step-forward", pygame.K_s)
    return [
        replace(toggle, primary=True, key="pause", is_default=True),
        _think_button(controller, step, controller.paused and controller.is_thinking),
        _action(_("Take over"), controller.take_over, "hand", pygame.K_t, bool(controller.to_move)),
    ]


def _finished(session: Session, navigator: Navigator, launcher: GameLauncher) -> list[Action]:
    return [
        Action(_("New game"), partial(launcher.set_up_like, session), "plus"),
        study_actions(navigator, launcher, session).review,
        Action(_("Rematch"), partial(launcher.rematch, session), "arrow-left-right", primary=True),
    ]


class StudyActions(NamedTuple):
    """The actions that open the table's game on another screen. Each counts as help."""

    why: Action
    analyse: Action
    explore: Action
    review: Action


def study_actions(navigator: Navigator, launcher: GameLauncher, session: Session) -> StudyActions:
    controller = session.controller

    def action(label: str, icon: str, key: int, go: Callable[[], None], on: bool = True) -> Action:
        return _action(label, partial(launcher.with_help, session, go), icon, key, on)

    def explain() -> None:
        navigator.push(_why(session, controller.snapshot()))

    def explore() -> None:
        navigator.push(routes.Explorer(controller.position.copy()))

    can_ask, can_move = _last_machine_move(controller) > 0, bool(controller.position.to_move)
    study, has_moves = partial(launcher.study, session), len(controller.tree.main_line) > 1
    return StudyActions(
        action(_("Why this move?"), "lightbulb", pygame.K_w, explain, can_ask),
        action(_("Analyse"), "scan-search", pygame.K_i, partial(study, "Analysis")),
        action(_("Explorer"), "network", pygame.K_o, explore, can_move),
        action(_("Review"), "chart-line", pygame.K_u, partial(study, "Review"), has_moves),
    )


def _last_machine_move(controller: GameController) -> int:
    """The index of the latest move up to the cursor that a machine chose, or else 0."""
    line, machines = controller.tree.line, controller.lineup.machines
    earlier = range(controller.tree.cursor, 0, -1)
    return next((i for i in earlier if line[i].side in machines and not line[i].is_forced), 0)


def _why(session: Session, tree: GameTree) -> routes.Why:
    tree.seek((index := _last_machine_move(session.controller)) - 1)
    return routes.Why(tree, player_name(session, tree.line[index].side or Side.FIRST))
