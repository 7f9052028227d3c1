"""The Arena's screen: the form before a tournament, and then its boards and results."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.games import new_game
from plyground.play.matches.runner import LiveTournament, TournamentRunner
from plyground.play.matches.tournament import Tournament
from plyground.rating.standings import as_csv
from plyground.records.library.filters import Filter
from plyground.records.library.tournaments import StoredTournament
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import picture
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.startup_notice import draw_startup, is_worth_showing
from plyground.ui.i18n import _, ngettext
from plyground.ui.kit import Action, Box, Frame, Menu, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.controls import chord
from plyground.ui.kit.inputs import progress_bar
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL
from plyground.ui.screens.arena.boards import LiveBoards
from plyground.ui.screens.arena.form import TournamentForm
from plyground.ui.screens.arena.results import results
from plyground.ui.services.exporter import Exporter

WIDEST = 1400
REFRESH = 0.1
MAX_EARLIER = 12


@dataclass(eq=False)
class ArenaScreen(BaseScreen):
    runner: TournamentRunner
    exporter: Exporter
    tasks: BackgroundTasks
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self.form = TournamentForm(
            self.settings, self.popups, self.play_sound, self.exporter.own_files, self.tasks
        )
        self._boards, self._scroll = LiveBoards(), Scroll()

    def enter_player(self, game: str, player: str) -> None:
        self.form.enter(game, player)
        if self.runner.is_busy:
            self.popups.toast(_("It is entered in the next tournament."))
        else:
            self.runner.show(None)

    def draw(self, frame: Frame) -> None:
        live = self.runner.current
        header, page = page_of(frame, WIDEST)
        left, right = page.columns((1, 1.15), PAD)
        if live is None:
            self._draw_form(frame, left, right)
        else:
            self._tournament(frame, left, right, live)
        if self.runner.running:
            frame.redraw_in(REFRESH)
        can_open = bool(self.runner.earlier) and not self.runner.is_busy
        menu = self._open_earlier_menu
        earlier = Action(_("Earlier tournaments"), menu, "history", can_open, key="earlier")
        view = view_for(live.tournament.settings.game if live else self.form.game)
        caption = f"{_(view.title)} · {view.describe()}"
        self.draw_header(
            frame,
            header,
            _("Arena"),
            caption,
            [
                Action(_("Sweep"), partial(self.navigator.push, routes.Sweep()), "chart-line"),
                earlier,
            ],
        )

    def _draw_form(self, frame: Frame, left: Box, right: Box) -> None:
        form, footer = self.form, right.take_bottom(CONTROL + GAP, PAD)
        form.draw_list(frame, frame.panel(left))
        form.draw_player(frame, frame.panel(right))
        entries, against = (
            form.players[: -form.opponents or None],
            form.players[::-1][: form.opponents],
        )
        begin = partial(
            self.runner.begin, form.game, entries, form.games, form.clock, against[::-1]
        )
        label = _("Play {games}").format(games=words.games(form.size))
        is_ready = form.is_valid and not self.runner.is_busy
        start = Action(label, begin, "play", is_ready, True, key="run", is_default=True)
        button_row(frame, footer, [start])

    def _tournament(self, frame: Frame, left: Box, right: Box, live: LiveTournament) -> None:
        runner, theme, tournament = self.runner, frame.theme, live.tournament
        played = len(tournament.results)
        footers = [box.take_bottom(CONTROL + GAP, PAD) for box in (left, right)]
        frame.panel(left)
        if games := dict(live.boards):
            self._boards.draw(frame, left.inset(PAD), tournament, games)
        else:
            picture(frame, left.inset(2 * PAD), new_game(tournament.settings.game))
        inside = frame.panel(right)
        row = inside.take_top(NAME.line, GAP / 2)
        status = _("Finished") if played == tournament.size else _("Stopped")
        status = _("Playing…") if runner.running else status
        frame.text(status, row.take_right(frame.width(status, SMALL), GAP), SMALL, theme.muted)
        frame.text(_played(played, tournament.size), row, NAME)
        progress_bar(frame, inside, played / tournament.size)
        if is_worth_showing(startup := next(iter(live.startups[:1]), None), frame):
            draw_startup(frame, inside, startup)
        with frame.scrolling(self._scroll, inside, "results") as column:
            results(frame, column, tournament, live.rows)
        browse = partial(self.navigator.push, routes.Library(Filter(tournament=tournament.id)))
        export = partial(self._export, live)
        library_actions = [
            Action(_("See the games"), browse, "library", played > 0),
            Action(_("Save as CSV"), export, "download", shortcuts=(chord(pygame.K_s),)),
        ]
        button_row(frame, footers[0], library_actions)
        button_row(frame, footers[1], self._run_actions(tournament))

    def _run_actions(self, tournament: Tournament) -> list[Action]:
        runner, is_idle = self.runner, not self.runner.is_busy
        is_over = len(tournament.results) == tournament.size
        again = partial(self._new_tournament, tournament)
        new = Action(_("New tournament"), again, "plus", is_idle, is_over, (pygame.K_n,))
        if is_over:
            return [new]
        if runner.running:
            return [new, Action(_("Stop"), runner.stop, "pause", True, True, (), "run", True)]
        return [new, Action(_("Resume"), runner.resume, "play", is_idle, True, (), "run", True)]

    def _new_tournament(self, tournament: Tournament) -> None:
        self.form.fill_from(tournament.settings)
        self.runner.show(None)

    def _open_earlier_menu(self) -> None:
        actions = [
            Action(_summary(stored), partial(self.runner.show, stored), "trophy")
            for stored in self.runner.earlier[:MAX_EARLIER]
        ]
        self.popups.open(Menu("earlier", actions))

    def _export(self, live: LiveTournament) -> None:
        tournament, table = live.tournament, as_csv(live.rows)
        self.exporter.save_bytes(_("Save as CSV"), f"tournament-{tournament.id}.csv", table)


def _played(played: int, size: int) -> str:
    text = ngettext("{played} of {count} game", "{played} of {count} games", size)
    return text.format(played=f"{played:,}", count=f"{size:,}")


def _summary(stored: StoredTournament) -> str:
    view, count = view_for(stored.settings.game), len(stored.settings.players)
    players = ngettext("{count} player", "{count} players", count).format(count=count)
    played = _played(stored.played, stored.settings.size)
    return f"{stored.id} · {_(view.title)} {view.size_name()} · {players} · {played}"
