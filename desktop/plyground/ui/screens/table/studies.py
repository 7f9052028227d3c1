"""The ways from the table into its game. While it goes on, each is as much help as a hint."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground.play.autosave import record_of
from plyground.play.session import Session
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action
from plyground.ui.screens.table.narration import seat_name

if TYPE_CHECKING:
    from plyground.ui.app import App


def why_action(app: "App", session: Session) -> Action:
    can_ask = session.controller.last_by_machine is not None
    run = partial(_helped, session, partial(_why, app, session))
    return Action(_("Why this move?"), run, "lightbulb", can_ask, shortcuts=(pygame.K_w,))


def study_actions(app: "App", session: Session) -> list[Action]:
    controller, position, here = session.controller, session.controller.position, app.screen

    def action(label: str, run: Callable[[], object], icon: str, is_on: bool, key: int) -> Action:
        return Action(label, partial(_helped, session, run), icon, is_on, shortcuts=(key,))

    explore, review = partial(app.explore, position, here), partial(review_game, app, session)
    return [
        why_action(app, session),
        action(_("Analyse"), partial(app.analyse, position, here), "scan-search", True, pygame.K_i),
        action(_("Explorer"), explore, "network", position.to_move is not None, pygame.K_o),
        action(_("Review"), review, "chart-line", bool(controller.line.turns), pygame.K_u),
    ]


def review_game(app: "App", session: Session) -> None:
    app.review(record_of(session.controller), is_own=True)


def _helped(session: Session, run: Callable[[], object]) -> None:
    session.controller.was_helped = True
    run()


def _why(app: "App", session: Session) -> None:
    from plyground.ui.screens.study.why import WhyScreen

    controller = session.controller
    if (index := controller.last_by_machine) is not None:
        position, turn = controller.position.copy(), controller.line.turns[index]
        for _ply in range(index, controller.line.cursor):
            position.undo()
        app.show(WhyScreen(app, position, turn, seat_name(session, turn.side), app.screen))
