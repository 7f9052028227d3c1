"""A person's page: the rank over time, results, accuracy, mistakes and puzzles."""

import datetime
import math
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from plyground.errors import PlygroundError, RatingsError
from plyground.games import GAMES, level_set_of, new_game
from plyground.games.levels import LevelSet
from plyground.games.ranks import RANKS, rating_of
from plyground.rating.history import RatingHistory
from plyground.rating.profiles import LONGEST_NAME, Profile
from plyground.records.library.store import HeadToHead, Library
from plyground.system.latest_answer import LatestAnswer
from plyground.teaching.practice import Practice
from plyground.ui import captions, routes, words
from plyground.ui.boards import view_for
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.charts import rating_graph
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Editor, Frame, Menu, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, field, segments, slider_row
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL
from plyground.ui.services.launcher import GameLauncher

WIDEST, TALLEST = 1100, 560
RECENT_GAMES = 10
NOTHING = "–"


def _boards() -> dict[str, tuple[str, LevelSet]]:
    """The boards that have a rating of their own, by its name: the game, and its levels."""
    boards = {}
    for name, game in GAMES.items():
        ranked = [each for each in game.level_sets if each.board]
        for level_set in ranked or [level_set_of(new_game(name))]:
            boards[level_set.name] = name, level_set
    return boards


def _title(game: str, level_set: LevelSet) -> str:
    size = words.square(level_set.board[0]) if level_set.board else ""
    return f"{_(view_for(game).title)} {size}".strip()


@dataclass(eq=False)
class ProfileScreen(BaseScreen):
    launcher: GameLauncher

    def __post_init__(self) -> None:
        self._boards, self._scroll = _boards(), Scroll()
        self._chosen = next(iter(self._boards))
        self._results = LatestAnswer[list[HeadToHead]]()
        self._practice = Practice(self.launcher.sessions.folder, self.launcher.sessions.profile)
        self._histories: dict[str, RatingHistory | RatingsError] = {}

    @property
    def is_working(self) -> bool:
        return self._practice.is_collecting or self._results.is_busy

    def enter(self) -> None:
        sessions = self.launcher.sessions
        self._practice.stop()
        self._practice, self._histories = Practice(sessions.folder, sessions.profile), {}
        self._practice.collect_mistakes()

    def leave(self) -> None:
        self._practice.stop()

    def update(self, now: float) -> bool:
        folder, profile = self.launcher.sessions.folder, self.launcher.sessions.profile.id

        def results(_task: object) -> list[HeadToHead]:
            with Library(folder) as library:
                return library.head_to_head(profile)

        return self._practice.update() | self._results.ask(self._practice, results)

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame, WIDEST)
        page.h = min(page.h, TALLEST)
        titles = {name: _title(*board) for name, board in self._boards.items()}
        row = frame.panel(page.take_top(FORM_ROW + 2 * GAP, PAD)).inset(GAP - PAD)
        segments(frame, row, "board", titles, self._chosen, partial(setattr, self, "_chosen"))
        left, right = page.columns((1.3, 1), PAD)
        self._draw_rating(frame, frame.panel(left))
        self._draw_figures(frame, frame.panel(right))
        strip = self.draw_header(frame, header, _("Profile"))
        name = captions.profile(self.launcher.sessions.profile)
        box = strip.take_left(min(strip.w, 240)).inset(0, (strip.h - CONTROL) / 2)
        dropdown(frame, box, Action(name, self._open_people, key="people"), is_set=True)

    def _draw_rating(self, frame: Frame, column: Box) -> None:
        game, level_set = self._boards[self._chosen]
        if self._chosen not in self._histories:
            try:
                self._histories[self._chosen] = self.launcher.sessions.ratings.history(level_set)
            except RatingsError as error:
                self._histories[self._chosen] = error
        if isinstance(history := self._histories[self._chosen], RatingsError):
            frame.paragraph(words.cause(history), column, SMALL, frame.theme.danger)
            return
        label = _("State your rank") if level_set.levels[0].rank else _("State your level")
        state = partial(self.popups.open, StatementDialog(label, history, self._state))
        play = partial(self.launcher.start_rated, game, level_set)
        actions = [Action(label, state, key="state"), Action(_("Play a rated game"), play, "play")]
        button_row(frame, column.take_bottom(CONTROL, PAD), actions)
        rating_graph(frame, column, history, column.h, math.inf)

    def _draw_figures(self, frame: Frame, inside: Box) -> None:
        game, practice = self._boards[self._chosen][0], self._practice
        due = len(practice.progress.due(game, datetime.date.today()))
        puzzles, mistakes = (
            routes.Puzzles(kind, game) for kind in (N_("Puzzles"), N_("My mistakes"))
        )
        actions = [
            Action(_("Puzzles"), partial(self.navigator.push, puzzles), "puzzle", primary=not due),
            Action(
                _("My mistakes"), partial(self.navigator.push, mistakes), "history", primary=due > 0
            ),
        ]
        button_row(frame, inside.take_bottom(CONTROL, PAD), actions)
        with frame.scrolling(self._scroll, inside, "figures") as column:
            if error := practice.error or self._results.error:
                frame.paragraph(words.cause(error), column, SMALL, frame.theme.danger)
            for label, figure in (self._figures(game) | {_("Puzzles due"): str(due)}).items():
                frame.text(label, column.take_top(SMALL.line), SMALL, frame.theme.muted)
                frame.text(figure, column.take_top(NAME.line, GAP), NAME)
            frame.note(
                _("Accuracy and mistakes come from the games that you have reviewed."), column
            )

    def _figures(self, game: str) -> dict[str, str]:
        progress = self._practice.progress
        results = [each[2:] for each in self._results.to(self._practice) or () if each.kind == game]
        totals = [sum(each) for each in zip(*results, strict=True)] or [0, 0, 0]
        by_age = sorted(progress.reviewed.items(), key=lambda item: item[0].zfill(20))
        reviewed = [each for _id, each in by_age if each.game.partition(":")[0] == game]
        accuracies = [each.accuracy for each in reviewed if each.accuracy is not None][
            -RECENT_GAMES:
        ]
        commonest = Counter(theme for each in reviewed for theme in each.themes).most_common(1)
        rating = progress.ratings.get(game)
        return {
            _("Wins, draws and losses against machines"): " – ".join(map(str, totals)),
            _("Accuracy in your last reviewed games"): f"{statistics.fmean(accuracies):.0f}"
            if accuracies
            else NOTHING,
            _("Commonest kind of mistake"): _(words.THEMES[commonest[0][0]])
            if commonest
            else NOTHING,
            _("Puzzle rating"): f"{rating.value:,.0f}" if rating else NOTHING,
        }

    def _state(self, rating: float) -> None:
        self._try(
            partial(self.launcher.sessions.ratings.state, self._boards[self._chosen][1], rating)
        )

    def _open_people(self) -> None:
        sessions = self.launcher.sessions
        try:
            people = sessions.profiles.all()
        except RatingsError as error:
            self.popups.show_error(N_("Profile"), error)
            return

        def item(each: Profile) -> Action:
            switch = partial(self._try, partial(self.launcher.switch_to, each.id))
            return Action(
                captions.profile(each), switch, "check" if each.id == sessions.profile.id else None
            )

        def add(name: str) -> None:
            self.launcher.switch_to(sessions.profiles.name(None, name).id)

        def ask(title: str, name: str, use: Callable[[str], None]) -> Action:
            dialog = NameDialog(title, name, lambda text: self._try(partial(use, text)))
            return Action(_(title) + "…", partial(self.popups.open, dialog), "user")

        others = [
            ask(N_("Change the name"), sessions.profile.name, sessions.rename),
            ask(N_("Add a person"), "", add),
        ]
        self.popups.open(Menu("people", [*others, *map(item, people)]))

    def _try(self, change: Callable[[], object]) -> None:
        try:
            change()
        except PlygroundError as error:
            self.popups.show_error(N_("Profile"), error)
        else:
            self.popups.close_all()
            self.enter()


class NameDialog(Dialog):
    width = 400

    def __init__(self, title: str, name: str, use: Callable[[str], object]) -> None:
        self.title, self._editor, self._use, self._is_new = title, Editor(name), use, True
        self._editor.max_length = LONGEST_NAME

    def body(self, frame: Frame, column: Box) -> None:
        if self._is_new:
            frame.controls.focus, self._is_new = "name", False
        field(
            frame, column.take_top(CONTROL), self._editor, _("Name"), submit=self._done, key="name"
        )

    def actions(self) -> list[Action]:
        return [Action(_("Done"), self._done, "check", bool(self._editor.shown.strip()), True)]

    def _done(self) -> None:
        if name := self._editor.shown.strip():
            self._use(name)


class StatementDialog(Dialog):
    def __init__(self, title: str, history: RatingHistory, use: Callable[[float], object]) -> None:
        self.title, self._use, levels = title, use, history.level_set.levels
        self._names = {float(each.rating): words.level(n) for n, each in enumerate(levels, start=1)}
        if levels[0].rank:
            self._names = {rating_of(rank): words.rank(rank) for rank in RANKS}
        self._rating = min(self._names, key=lambda each: abs(each - history.rating.value))

    def body(self, frame: Frame, column: Box) -> None:
        frame.note(_("Your rating starts from here, and your games then correct it."), column)
        column.take_top(GAP)
        choose, shown = partial(setattr, self, "_rating"), self._names[self._rating]
        slider_row(
            frame, column, _("Strength"), [*self._names], self._rating, choose, shown, "strength"
        )

    def actions(self) -> list[Action]:
        return [
            Action(
                _("Done"), lambda: self._use(self._rating), "check", primary=True, is_default=True
            )
        ]
