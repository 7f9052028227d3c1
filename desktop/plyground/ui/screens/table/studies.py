"""The ways from the table into its game. While it goes on, each is as much help as a hint."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground.play.keeper import record_of
from plyground.play.sitting import Sitting
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action
from plyground.ui.screens.table.narration import seat_name

if TYPE_CHECKING:
    from plyground.ui.app import App


def why_action(app: "App", sitting: Sitting) -> Action:
    can_ask = sitting.table.last_by_machine is not None
    run = partial(_helped, sitting, partial(_why, app, sitting))
    return Action(_("Why this move?"), run, "lightbulb", can_ask, shortcuts=(pygame.K_w,))


def study_actions(app: "App", sitting: Sitting) -> list[Action]:
    table, position, here = sitting.table, sitting.table.position, app.screen

    def action(label: str, run: Callable[[], object], icon: str, is_on: bool, key: int) -> Action:
        return Action(label, partial(_helped, sitting, run), icon, is_on, shortcuts=(key,))

    explore, review = partial(app.explore, position, here), partial(review_game, app, sitting)
    return [
        why_action(app, sitting),
        action(_("Analyse"), partial(app.analyse, position, here), "scan-search", True, pygame.K_i),
        action(_("Explorer"), explore, "network", position.to_move is not None, pygame.K_o),
        action(_("Review"), review, "chart-line", bool(table.line.turns), pygame.K_u),
    ]


def review_game(app: "App", sitting: Sitting) -> None:
    app.review(record_of(sitting.table), is_own=True)


def _helped(sitting: Sitting, run: Callable[[], object]) -> None:
    sitting.table.was_helped = True
    run()


def _why(app: "App", sitting: Sitting) -> None:
    from plyground.ui.screens.study.why import WhyScreen

    table = sitting.table
    if (index := table.last_by_machine) is not None:
        position, turn = table.position.copy(), table.line.turns[index]
        for _ply in range(index, table.line.cursor):
            position.undo()
        app.show(WhyScreen(app, position, turn, seat_name(sitting, turn.side), app.screen))
