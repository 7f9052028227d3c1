"""The actions that open the table's game on another screen. Each counts as help."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action
from plyground.ui.navigator import Navigator
from plyground.ui.screens.table.narration import player_name

_Route = Callable[[GameTree], routes.Route]


class StudyActions(NamedTuple):
    why: Action
    analyse: Action
    explore: Action
    review: Action


def study_actions(navigator: Navigator, session: Session) -> StudyActions:
    controller, explain = session.controller, partial(_why, session)

    def action(label: str, icon: str, key: int, route: _Route, enabled: bool = True) -> Action:
        def run() -> None:
            controller.was_helped = True
            navigator.push(route(controller.snapshot()))

        return Action(label, run, icon, enabled, shortcuts=(key,))

    can_ask, can_move = _last_machine_move(controller) > 0, bool(controller.position.to_move)
    review, has_moves = partial(routes.Review, is_own=True), len(controller.tree.main_line) > 1
    return StudyActions(
        action(_("Why this move?"), "lightbulb", pygame.K_w, explain, can_ask),
        action(_("Analyse"), "scan-search", pygame.K_i, routes.Analysis),
        action(_("Explorer"), "network", pygame.K_o, _explore, can_move),
        action(_("Review"), "chart-line", pygame.K_u, review, has_moves),
    )


def _last_machine_move(controller: GameController) -> int:
    """The index of the latest move up to the cursor that a machine chose, or else 0."""
    line, machines = controller.tree.line, controller.lineup.machines
    earlier = range(controller.tree.cursor, 0, -1)
    return next((i for i in earlier if line[i].side in machines and not line[i].is_forced), 0)


def _explore(tree: GameTree) -> routes.Explorer:
    return routes.Explorer(tree.position)


def _why(session: Session, tree: GameTree) -> routes.Why:
    tree.seek((index := _last_machine_move(session.controller)) - 1)
    return routes.Why(tree, player_name(session, tree.line[index].side or Side.FIRST))
