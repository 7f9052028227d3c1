"""The ways to go on from the study board's position: against a machine, or in the explorer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from plyground.games import Side
from plyground.play.study import Study
from plyground.spec import HUMAN
from plyground.teaching.mistakes import own_side
from plyground.ui import routes
from plyground.ui.boards import view_for
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Menu
from plyground.ui.services.launcher import GameLauncher

KEY = "play on"


@dataclass(eq=False)
class PlayingOn:
    study: Study
    route: routes.Study
    launcher: GameLauncher

    @property
    def _is_unfinished(self) -> bool:
        route = self.route
        return bool(route.is_own and route.stored and route.record and not route.record.info.result)

    def __post_init__(self) -> None:
        stored = self.route.stored if self._is_unfinished else None
        self.is_rated = bool(stored and self.launcher.sessions.is_rated(stored))

    def with_help(self, go: Callable[[], object]) -> None:
        """Does what would help in an unfinished game. If that is rated, it asks first."""

        def agree() -> None:
            if self.is_rated and self.route.stored:
                self.launcher.sessions.mark_helped(self.route.stored)
            self.is_rated = False
            go()

        self.launcher.popups.ask_before_help(self.is_rated, agree)

    def buttons(self) -> list[Action]:
        """The menu's button, and after it Continue for an unfinished game."""
        can_play = self.study.tree.position.to_move is not None
        menu = Action(_("Play on"), self._open_menu, "play", can_play, primary=True, key=KEY)
        if not (self._is_unfinished and self.route.stored):
            return [menu]
        resume = partial(self.launcher.resume, self.route.stored)
        return [
            replace(menu, icon="git-branch"),
            Action(_("Continue"), resume, "history", primary=True),
        ]

    def explore(self) -> None:
        if (position := self.study.tree.position).to_move:
            self.with_help(partial(self.launcher.navigator.push, routes.Explorer(position.copy())))

    def _open_menu(self) -> None:
        tree, launcher = self.study.tree, self.launcher
        view, start = view_for(tree.position.spec), partial(launcher.start_at, tree)
        first, second = (_("Play as {side}").format(side=view.side_name(side)) for side in Side)
        watched = launcher.settings.setup_of(tree.position.game.name).watching
        actions = [
            Action(first, partial(start, HUMAN, None), "play"),
            Action(second, partial(start, None, HUMAN), "play"),
            Action(_("Two people"), partial(start, HUMAN, HUMAN), "hand"),
            Action(_("Watch"), partial(start, *watched), "eye"),
            Action(_("Explorer"), self.explore, "network"),
        ]
        record = self.route.record
        if self.route.is_own and record and own_side(record.info):
            again = partial(start, record.info.first, record.info.second)
            actions.insert(0, Action(_("Try again from here"), again, "rotate-ccw"))
        helped = [replace(each, run=partial(self.with_help, each.run)) for each in actions]
        launcher.popups.open(Menu(KEY, helped))
