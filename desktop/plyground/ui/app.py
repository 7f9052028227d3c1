"""The screens of the window, and the ways between them."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from plyground.games import Position, new_game, parse_game
from plyground.play.sitting import Sitting
from plyground.play.table import HUMAN
from plyground.play.worker import Worker
from plyground.ui.boards import view_for
from plyground.ui.screens.dialogs import error_notice, settings_problem
from plyground.ui.screens.home import HomeScreen
from plyground.ui.screens.setup import SetupScreen
from plyground.ui.screens.table import TableScreen
from plyground.ui.settings import Setup
from plyground.ui.shell import Shell


class App(Shell):
    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(folder, clock)
        self.worker = Worker()
        self.sitting: Sitting | None = None
        """The last one at the table, which the home screen offers to continue."""
        self.go_home()

    def setup_of(self, game: str) -> Setup:
        """The user's last choices, or a newcomer's."""
        view = view_for(game)
        return self.settings.setups.get(game, Setup(game, (HUMAN, view.opponent), view.rivals))

    def remember(self, game: str, setup: Setup) -> None:
        self.change(setups={**self.settings.setups, game: setup})

    def go_home(self) -> None:
        self.show(HomeScreen(self))

    def set_up(self, game: str, watching: bool = False) -> None:
        self.show(SetupScreen(self, game, watching))

    def set_up_like(self, sitting: Sitting) -> None:
        """Opens the set-up with the game and the players of `sitting` filled in."""
        game, players = parse_game(sitting.start.spec), (sitting.a, sitting.b)
        setup, watching = replace(self.setup_of(game.name), game=str(game)), HUMAN not in players
        if watching:
            setup = replace(setup, watching=players, games=sitting.series.games)
        self.remember(game.name, setup if watching else replace(setup, playing=players))
        self.set_up(game.name, watching)

    def start(self, game: str, watching: bool) -> None:
        setup = self.setup_of(game)
        a, b = setup.watching if watching else setup.playing
        self.sit(Sitting(new_game(setup.game), a, b, self.worker, setup.games if watching else 1))

    def start_at(
        self, position: Position, first: str | None, second: str | None, seed: int | None = None
    ) -> None:
        """A side with no player gets a person, or, to face a person, the usual opponent."""
        usual = self.setup_of(parse_game(position.spec).name).playing
        opponent = next((p for p in usual if p != HUMAN), view_for(position.spec).opponent)
        first = first or (opponent if second == HUMAN else HUMAN)
        second = second or (opponent if first == HUMAN else HUMAN)
        self.sit(Sitting(position, first, second, self.worker, seed=seed))

    def sit(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.show(TableScreen(self, sitting))

    def update(self, now: float) -> bool:
        while self.file.problems:
            self.open(settings_problem(self.file.problems.pop()))
        return super().update(now)

    def recover(self, error: Exception) -> None:
        self.dialogs.clear()
        self.go_home()
        self.open(error_notice(error))

    def close(self) -> None:
        super().close()
        self.worker.close()
