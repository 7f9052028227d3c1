"""The screens of the window, and the ways between them."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from plyground.errors import ModelError, PlygroundError, RatingsError, SpecError
from plyground.games import GAMES, Position, Side, new_game
from plyground.play.autosave import Autosaver
from plyground.play.session import Session
from plyground.players import check_player
from plyground.records.library.filters import Filter
from plyground.records.library.store import StoredGame
from plyground.records.record import Record
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks, checkpoints_held
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.dialogs import Message, error_notice, settings_problem, unsaved_notice
from plyground.ui.i18n import N_, _
from plyground.ui.kit.controls import chord
from plyground.ui.screens.home import HomeScreen
from plyground.ui.screens.library.screen import LibraryScreen
from plyground.ui.screens.replay.screen import ReplayScreen
from plyground.ui.screens.setup import SetupScreen
from plyground.ui.screens.table import TableScreen
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.importer import Importer
from plyground.ui.services.settings import Setup
from plyground.ui.shell import Screen, Shell

if TYPE_CHECKING:
    from plyground.ui.screens.arena.screen import ArenaScreen
    from plyground.ui.screens.train.screen import TrainScreen


class App(Shell):
    """It imports the rarer screens when they are opened, so that the first frame need not wait."""

    first_game = next(iter(GAMES))

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(folder, clock)
        self.folder = folder
        self.worker, self.reader, self.tasks = (
            BackgroundTasks(),
            BackgroundTasks(),
            BackgroundTasks(),
        )
        self.autosaver, self.importer = Autosaver(folder), Importer(self)
        self.library_screen = LibraryScreen(self)
        self.session = self.autosaver.last_unfinished(self.worker)
        """The last one at the table, which the home screen offers to continue."""
        self.files = FilePicker(self, self.tasks)
        self._told: set[str] = set()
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

    def set_up_like(self, session: Session) -> None:
        """Opens the set-up with the game and the players of `session` filled in."""
        game, players = session.start.parsed_spec, (session.a, session.b)
        setup, watching = replace(self.setup_of(game.name), game=str(game)), HUMAN not in players
        if watching:
            setup = replace(setup, watching=players, games=session.series.games)
        self.remember(game.name, setup if watching else replace(setup, playing=players))
        self.set_up(game.name, watching)

    def start(self, game: str, watching: bool) -> None:
        setup = self.setup_of(game)
        a, b = setup.watching if watching else setup.playing
        games = setup.games if watching else 1
        try:
            self.sit(
                Session(
                    new_game(setup.game), a, b, self.worker, games, None, self.autosaver.ratings
                )
            )
        except SpecError:  # A player was left half chosen, and the set-up says what it lacks.
            self.set_up(game, watching)
        except (ModelError, RatingsError) as error:
            self.set_up(game, watching)
            self.complain(N_("Set up"), error)

    def start_at(
        self, position: Position, first: str | None, second: str | None, seed: int | None = None
    ) -> None:
        """A side with no player gets a person, or, to face a person, the usual opponent."""
        usual = self.setup_of(position.game.name).playing
        able = (player for player in usual if player != HUMAN and _can_play(player, position))
        opponent = next(able, view_for(position.spec).opponent)
        first = first or (opponent if second == HUMAN else HUMAN)
        second = second or (opponent if first == HUMAN else HUMAN)
        try:
            self.sit(Session(position, first, second, self.worker, 1, seed, self.autosaver.ratings))
        except PlygroundError as error:
            self.complain(N_("Set up"), error)

    def sit(self, session: Session) -> None:
        self._keep()
        self._rate()
        self.session = session
        self._keep()
        self.show(TableScreen(self, session))

    def count_as_help(self, stored: StoredGame) -> None:
        """For an unfinished game of the library that a search is about to be shown."""
        if self.session and self.autosaver.slot_of(self.session.controller) == stored.slot:
            self.session.controller.was_helped = True
        with suppress(RatingsError):
            self.autosaver.ratings.set_open(stored.slot.id, False)

    def rematch(self, session: Session) -> None:
        try:
            self.sit(session.rematch())
        except PlygroundError as error:
            self.complain(N_("Rematch"), error)

    def resume(self, stored: StoredGame) -> None:
        """Takes up an unfinished game of the library."""
        if self.session and self.autosaver.slot_of(self.session.controller) == stored.slot:
            self.sit(self.session)
            return
        try:
            self.sit(self.autosaver.resume(stored, self.worker))
        except PlygroundError as error:
            self.complain(N_("Library"), error)

    def open_library(self, wanted: Filter | None = None) -> None:
        """With the user's last filters, unless others are `wanted`."""
        if wanted is not None:
            self.library_screen.bar.set(wanted)
        self.library_screen.refresh()
        if self.screen is not self.library_screen:
            self.dialogs.clear()
            self.show(self.library_screen)

    @cached_property
    def train_screen(self) -> "TrainScreen":
        """It lasts, since training goes on behind other screens."""
        from plyground.ui.screens.train.screen import TrainScreen

        return TrainScreen(self)

    @cached_property
    def arena(self) -> "ArenaScreen":
        """It lasts, as its tournament does."""
        from plyground.ui.screens.arena.screen import ArenaScreen

        return ArenaScreen(self)

    def way_to(self, screen: Screen | None) -> tuple[str, Callable[[], None]]:
        """The label and the deed of an arrow that leads back to `screen`, or else home."""
        return (_("Back"), partial(self.show, screen)) if screen else (_("Home"), self.go_home)

    def analyse(self, position: Position | None = None, back: Screen | None = None) -> None:
        from plyground.ui.screens.study.analysis import AnalysisScreen

        position = position or new_game(self.setup_of(self.first_game).game)
        self.show(AnalysisScreen(self, position, back))

    def explore(self, position: Position | None = None, back: Screen | None = None) -> None:
        from plyground.ui.screens.explorer.screen import ExplorerScreen

        self.show(ExplorerScreen(self, position, back))

    def open_lab(self) -> None:
        from plyground.ui.screens.lab.screen import LabScreen

        self.show(LabScreen(self))

    def review(self, record: Record, is_own: bool) -> None:
        from plyground.play.analysis.review import review_of
        from plyground.ui.screens.study.review import ReviewScreen

        players = dict(zip(Side, (record.info.first, record.info.second), strict=True))
        try:
            self.show(ReviewScreen(self, review_of(record), players if is_own else {}, self.screen))
        except PlygroundError as error:
            self.complain(N_("Review"), error)

    def replay(self, record: Record, game_id: int | None, own: StoredGame | None = None) -> None:
        self.show(ReplayScreen(self, record, game_id, own))

    def follow_deletions(self) -> None:
        """The home screen offers to continue a game only while it is in the library."""
        if self.session is None or self.autosaver.is_deleted(self.session.controller):
            self.session = self.autosaver.last_unfinished(self.worker)
        self.library_screen.refresh()

    def complain(self, title: str, error: Exception, file: Path | None = None) -> None:
        self.toast.hide()
        if isinstance(error, PlygroundError):
            self.open(Message(title, words.cause(error), str(file or "")))
        else:
            self.open(error_notice(error))

    def say_why_unsaved(self) -> None:
        if self.autosaver.problem is not None:
            self.open(unsaved_notice(self.autosaver.problem))

    def step(self) -> bool:
        with checkpoints_held():
            return super().step()

    def press_key(self, key: int) -> bool:
        deeds = {
            chord(pygame.K_v): self.importer.paste,
            chord(pygame.K_o): self.importer.browse,
            chord(pygame.K_l): self.open_library,
        }
        if key in deeds:
            deeds[key]()
        return key in deeds or super().press_key(key)

    def drop(self, dropped: list[Path] | str) -> None:
        if isinstance(dropped, str):
            self.importer.take_text(dropped)
        else:
            self.importer.take_files(dropped)

    def update(self, now: float) -> bool:
        while self.file.problems:
            self.open(settings_problem(self.file.problems.pop()))
        changed = self.tasks.poll() | self.importer.update(now) | super().update(now)
        return self._keep() | self._rate() | changed

    def _rate(self) -> bool:
        if self.session is None or self.session.rated_game is None:
            return False
        slot = self.autosaver.slot_of(self.session.controller)
        try:
            has_closed = self.session.rated_game.follow(slot.id if slot else None)
            if has_closed and self.session.rated_game.is_void:
                self.say(_("This game is not rated."))
            return has_closed
        except RatingsError as error:
            self.say(words.cause(error), is_warning=True)
            return True

    def _keep(self) -> bool:
        """Saves the table's game. Says whether saving has begun or ceased to fail."""
        was_failing = self.autosaver.problem is not None
        self.autosaver.keep(self.session.controller if self.session else None, self.clock())
        if (
            problem := self.autosaver.problem
        ) is not None and problem.note.template not in self._told:
            self._told.add(problem.note.template)
            self.say_why_unsaved()
        elif was_failing and problem is None:
            self.say(_("Your games are saved again."))
        return was_failing != (problem is not None)

    def recover(self, error: Exception) -> None:
        self.dialogs.clear()
        self.go_home()
        self.open(error_notice(error))

    def close(self) -> None:
        if "arena" in vars(self):
            self.arena.runner.stop()
        self.autosaver.keep(self.session.controller if self.session else None, self.clock())
        self.autosaver.close()
        super().close()
        for helper in (self.tasks, self.worker, self.reader):
            helper.close()


def _can_play(player: str, position: Position) -> bool:
    """A model or a rank may be for another board of the same game, and a file may have gone."""
    try:
        check_player(player, position.spec)
    except PlygroundError:
        return False
    return True
