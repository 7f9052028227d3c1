"""The actions that open the table's game on another screen. Each counts as help."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.ui import routes
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action
from plyground.ui.navigator import Navigator
from plyground.ui.screens.table.narration import player_name


class StudyActions(NamedTuple):
    why: Action
    analyse: Action
    explore: Action
    review: Action


def study_actions(navigator: Navigator, session: Session) -> StudyActions:
    def action(
        label: str, icon: str, key: int, route: Callable[[], routes.Route], enabled: bool = True
    ) -> Action:
        return Action(label, partial(open_, route), icon, enabled, shortcuts=(key,))

    def open_(route: Callable[[], routes.Route]) -> None:
        controller.was_helped = True
        navigator.push(route())

    controller, position = session.controller, session.controller.position
    can_ask, has_moves = _last_machine_move(controller) > 0, len(controller.tree.main_line) > 1
    return StudyActions(
        action(_("Why this move?"), "lightbulb", pygame.K_w, partial(_why, session), can_ask),
        action(
            _("Analyse"), "scan-search", pygame.K_i, lambda: routes.Analysis(controller.snapshot())
        ),
        action(
            _("Explorer"),
            "network",
            pygame.K_o,
            lambda: routes.Explorer(position),
            bool(position.to_move),
        ),
        action(
            _("Review"),
            "chart-line",
            pygame.K_u,
            lambda: routes.Review(controller.snapshot(), True),
            has_moves,
        ),
    )


def _last_machine_move(controller: GameController) -> int:
    """The index of the latest move up to the cursor that a machine chose, or else 0."""
    line, machines = controller.tree.line, controller.lineup.machines
    earlier = range(controller.tree.cursor, 0, -1)
    return next((i for i in earlier if line[i].side in machines and not line[i].is_forced), 0)


def _why(session: Session) -> routes.Why:
    tree, index = session.controller.snapshot(), _last_machine_move(session.controller)
    tree.seek(index - 1)
    return routes.Why(tree, player_name(session, tree.line[index].side or Side.FIRST))
