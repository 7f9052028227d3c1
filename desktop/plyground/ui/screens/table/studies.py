"""The ways from the table into its game. While it goes on, each is as much help as a hint."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.play.autosave import record_of
from plyground.play.session import Session
from plyground.ui import routes
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action
from plyground.ui.navigator import Navigator
from plyground.ui.screens.table.narration import seat_name


def why_action(navigator: Navigator, session: Session) -> Action:
    can_ask = session.controller.last_by_machine is not None
    run = partial(_helped, session, partial(_why, navigator, session))
    return Action(_("Why this move?"), run, "lightbulb", can_ask, shortcuts=(pygame.K_w,))


def study_actions(navigator: Navigator, session: Session) -> list[Action]:
    controller, position = session.controller, session.controller.position

    def action(label: str, run: Callable[[], object], icon: str, is_on: bool, key: int) -> Action:
        return Action(label, partial(_helped, session, run), icon, is_on, shortcuts=(key,))

    analyse = partial(navigator.push, routes.Analysis(position))
    explore = partial(navigator.push, routes.Explorer(position))
    review = partial(review_game, navigator, session)
    return [
        why_action(navigator, session),
        action(_("Analyse"), analyse, "scan-search", True, pygame.K_i),
        action(_("Explorer"), explore, "network", position.to_move is not None, pygame.K_o),
        action(_("Review"), review, "chart-line", bool(controller.line.turns), pygame.K_u),
    ]


def review_game(navigator: Navigator, session: Session) -> None:
    navigator.push(routes.Review(record_of(session.controller), is_own=True))


def _helped(session: Session, run: Callable[[], object]) -> None:
    session.controller.was_helped = True
    run()


def _why(navigator: Navigator, session: Session) -> None:
    controller = session.controller
    if (index := controller.last_by_machine) is not None:
        position, turn = controller.position.copy(), controller.line.turns[index]
        for _ply in range(index, controller.line.cursor):
            position.undo()
        navigator.push(routes.Why(position, turn, seat_name(session, turn.side)))
