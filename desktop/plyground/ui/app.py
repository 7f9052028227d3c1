"""Wires the window together: makes the services, and gives each screen those that it uses."""

import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from plyground.games import GAMES
from plyground.games.custom.rules import FILES
from plyground.play.session import Session
from plyground.play.session_manager import SessionManager
from plyground.system.host import OUTPUT
from plyground.system.tasks import BackgroundTasks, checkpoints_held
from plyground.ui import routes
from plyground.ui.i18n import N_, _
from plyground.ui.kit.controls import chord
from plyground.ui.navigator import Screen
from plyground.ui.screens.home import HomeScreen
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.importer import Importer
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Popups
from plyground.ui.window import Window

if TYPE_CHECKING:
    from plyground.ui.screens.arena.screen import ArenaScreen
    from plyground.ui.screens.library.screen import LibraryScreen
    from plyground.ui.screens.sweep import SweepScreen
    from plyground.ui.screens.train.screen import TrainScreen


class App(Window):
    """The application. It imports most screens late, so that the first frame need not wait."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(folder, clock)
        navigator, popups = self.navigator, self.popups
        self.folder, self._printed = folder, OUTPUT.count
        OUTPUT.keep(True)
        FILES.are_hosted = True
        self.worker = BackgroundTasks()
        """The search of the screen on top, which that screen polls."""
        self.tasks = BackgroundTasks()
        """All work that goes on whichever screen is shown."""
        self.sessions = SessionManager(folder, self.worker)
        self.launcher = GameLauncher(
            self.sessions, navigator, popups, self.settings, clock, _ask_for_opponent
        )
        self.files = FilePicker(popups, self.tasks)
        self.importer = Importer(folder, self.tasks, self.files, navigator, popups)
        self.exporter = Exporter(folder, self.tasks, self.files, popups)
        self._base = navigator, popups, self.settings
        """The fields of `BaseScreen`, with which every screen's arguments begin."""
        navigator.push(routes.Home())

    def _build(self, route: routes.Route) -> Screen | None:
        base, launcher, exporter, sound = self._base, self.launcher, self.exporter, self.play_sound
        match route:
            case routes.Home():
                return HomeScreen(*base, launcher, exporter.own_files)
            case routes.Setup(game, watching):
                from plyground.ui.screens.setup.screen import SetupScreen

                return SetupScreen(*base, game, watching, launcher, exporter.own_files, sound)
            case routes.Table(session):
                from plyground.ui.screens.table.screen import TableScreen

                return TableScreen(*base, session, launcher, exporter, sound)
            case routes.Library():
                self.library_screen.apply(route)
                return self.library_screen
            case routes.Study(record) if record and record.kind not in GAMES:
                self.popups.toast(_("The study board does not take a game of your own."))
                return None
            case routes.Study():
                from plyground.ui.screens.study.screen import StudyScreen

                return StudyScreen(
                    *base, route, self.folder, launcher, self.importer, exporter, self.worker, sound
                )
            case routes.Why(tree, player):
                from plyground.ui.screens.study.why import WhyScreen

                return WhyScreen(*base, tree, player, self.worker)
            case routes.Puzzles():
                from plyground.ui.screens.puzzles.screen import PuzzleScreen

                return PuzzleScreen(*base, route, self.sessions, self.files, sound)
            case routes.Profile():
                from plyground.ui.screens.profile import ProfileScreen

                return ProfileScreen(*base, launcher)
            case routes.Explorer(position, network):
                from plyground.ui.screens.explorer.screen import ExplorerScreen

                return ExplorerScreen(*base, position, exporter, self.tasks, sound, network)
            case routes.Compare(position):
                from plyground.ui.screens.explorer.compare import CompareScreen

                return CompareScreen(*base, position.copy())
            case routes.Practice():
                from plyground.ui.screens.practice import PracticeScreen

                return PracticeScreen(*base, exporter, sound)
            case routes.Sweep():
                return self.sweep_screen
            case routes.Lab():
                from plyground.ui.screens.lab.screen import LabScreen

                return LabScreen(*base, self.tasks)
            case routes.Arena(entrant):
                if entrant:
                    self.arena_screen.enter_player(*entrant)
                return self.arena_screen
            case routes.Train():
                return self.train_screen

    # These are kept, so that each is found as it was left.

    @cached_property
    def library_screen(self) -> "LibraryScreen":
        from plyground.ui.screens.library.screen import LibraryScreen

        services = self.launcher, self.importer, self.exporter, self.tasks
        return LibraryScreen(self.navigator, self.popups, self.settings, self.folder, *services)

    @cached_property
    def arena_screen(self) -> "ArenaScreen":
        from plyground.play.matches.runner import TournamentRunner
        from plyground.ui.screens.arena.screen import ArenaScreen

        on_error = partial(self.popups.show_error, N_("Arena"))
        runner = TournamentRunner(self.folder, self.tasks, on_error)
        return ArenaScreen(*self._base, runner, self.exporter, self.tasks, self.play_sound)

    @cached_property
    def sweep_screen(self) -> "SweepScreen":
        from plyground.ui.screens.sweep import SweepScreen

        return SweepScreen(*self._base, self.exporter, self.tasks, self.play_sound)

    @cached_property
    def train_screen(self) -> "TrainScreen":
        from plyground.learning.background import BackgroundTrainer
        from plyground.ui.screens.train.screen import TrainScreen

        on_error = partial(self.popups.show_error, N_("Training has stopped"))
        trainer = BackgroundTrainer(self.folder, self.tasks, on_error)
        return TrainScreen(*self._base, trainer, self.launcher, self.exporter, self.play_sound)

    def step(self) -> bool:
        with checkpoints_held():
            return super().step()

    def update(self, now: float) -> bool:
        changed = self.tasks.poll() | self.importer.update(now) | super().update(now)
        changed, self._printed = changed or self._printed != OUTPUT.count, OUTPUT.count
        return self.launcher.update() | changed

    def press_key(self, key: int) -> bool:
        shortcuts: dict[int, Callable[[], None]] = {
            chord(pygame.K_v): self.importer.paste,
            chord(pygame.K_o): self.importer.browse,
            chord(pygame.K_l): partial(self.navigator.push, routes.Library()),
        }
        if key in shortcuts:
            shortcuts[key]()
        return key in shortcuts or super().press_key(key)

    def drop(self, dropped: list[Path] | str) -> None:
        if isinstance(dropped, str):
            self.importer.import_text(dropped)
        elif isinstance(self.navigator.routes[-1], routes.Puzzles):
            self.navigator.replace(routes.Puzzles(files=tuple(dropped)))
        else:
            self.importer.import_files(dropped)

    def close(self) -> None:
        self.tasks.cancel()
        self.sessions.close(self.clock())
        super().close()
        self.tasks.close()
        self.worker.close()
        self.launcher.preloader.close()
        OUTPUT.keep(False)
        FILES.are_hosted = False


def _ask_for_opponent(popups: Popups, session: Session, on_replaced: Callable[[], object]) -> bool:
    from plyground.ui.components.opponent_dialog import ask_for_opponent

    return ask_for_opponent(popups, session, on_replaced)
