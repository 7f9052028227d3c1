"""The Train screen: the choice of a game and a method, the games, the map and the curves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame

from plyground.errors import PlygroundError
from plyground.games import GAMES, Position, new_game
from plyground.games.knowledge import knowledge_of
from plyground.learning.alphazero.run import Run, as_csv
from plyground.learning.alphazero.settings import Settings
from plyground.learning.background import BackgroundTrainer
from plyground.spec import HUMAN
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.game_form import GameDialog
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Menu
from plyground.ui.kit.buttons import button_row, icon_button
from plyground.ui.kit.inputs import FORM_ROW, progress_bar, segments, slider_row
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL, THEMES
from plyground.ui.screens.train.curves import plot
from plyground.ui.screens.train.gallery import Gallery
from plyground.ui.screens.train.map_view import MapView
from plyground.ui.screens.train.methods import Method, explain, methods_of, sample_position
from plyground.ui.screens.train.progress import Progress, progress_of_game, progress_of_run
from plyground.ui.screens.train.run_dialog import RunDialog
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Message

WIDEST = 1400
REFRESH = 0.25
MAX_LISTED_RUNS = 12
HOW, ITS_GAMES, MAP = TABS = N_("Method"), N_("Its games"), N_("Map")
ERASE_WARNING = N_(
    "This deletes these snapshots, and the games that it played to learn. Your own games stay."
)


@dataclass(eq=False)
class TrainScreen(BaseScreen):
    trainer: BackgroundTrainer
    launcher: GameLauncher
    exporter: Exporter
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self._methods = {game: methods_of(game) for game in GAMES}
        self._boards = {game: view_for(game).training_board or game for game in GAMES}
        """The spec on which each game's networks learn."""
        self._tab = HOW
        self._pick_game(next(iter(GAMES)))

    @property
    def progress(self) -> Progress:
        theme = THEMES[self.settings.current.theme]
        if self._method is not Method.NETWORK:
            return progress_of_game(self.trainer, self._game, theme)
        runs = [run for run in self._runs().values() if isinstance(run, Run)]
        return progress_of_run(self.trainer, self._start, self._run, runs, theme)

    def update(self, now: float) -> bool:
        if self._tab == MAP:
            return self._map.update(self._model(self.progress))
        if self._tab == ITS_GAMES and self.trainer.running:
            return self._gallery.update(now, self.progress.latest)
        return False

    def draw(self, frame: Frame) -> None:
        (header, page), progress = page_of(frame, WIDEST), self.progress
        games, methods = (
            frame.panel(page.take_top(FORM_ROW + PAD, GAP)).inset(-GAP).columns((2.6, 1))
        )
        names = {game: _(view_for(game).title) for game in GAMES}
        segments(frame, games, "game", names, self._game, self._pick_game)
        ways = {method: _(method) for method in self._methods.get(self._game, [Method.NETWORK])}
        segments(frame, methods, "method", ways, self._method, self._pick_method)
        left, right = page.columns(2, GAP)
        footer = right.take_bottom(CONTROL, GAP)
        self._draw_tab(frame, frame.panel(left))
        self._draw_progress(frame, frame.panel(right), progress)
        self._draw_buttons(frame, footer, progress)
        if self.trainer.running == progress.job:
            frame.redraw_in(REFRESH)
        view = view_for(self._start.spec)
        caption = f"{_(view.title)} · {view.describe()}"
        board = Action(
            _("Another board"), self._choose_board, "sliders-horizontal", key="board form"
        )
        self.draw_header(frame, header, _("Train a machine"), caption, [board])

    def _draw_tab(self, frame: Frame, box: Box) -> None:
        names = {tab: _(tab) for tab in TABS}
        choose = partial(setattr, self, "_tab")
        segments(frame, box.take_top(FORM_ROW, GAP), "tab", names, self._tab, choose)
        if self._tab == HOW:
            explain(frame, box, self._method, self._sample)
        elif self._tab == ITS_GAMES:
            self._gallery.draw(frame, box)
        else:
            self._map.draw(frame, box, self._method is Method.NETWORK)

    def _draw_progress(self, frame: Frame, column: Box, progress: Progress) -> None:
        theme = frame.theme
        if self._method is Method.NETWORK:
            row = column.take_top(FORM_ROW, GAP / 2)
            new = Action(_("New run"), self._ask_for_run, "plus", not self.trainer.is_busy)
            icon_button(frame, row.take_right(row.h, GAP / 2), new)
            if self._run:
                dropdown(
                    frame, row, Action(self._name(self._run), self._list_runs, key="runs"), True
                )
            else:
                frame.text(_("Start, or choose the settings:"), row, SMALL, theme.muted, "right")
        if progress.error:
            frame.paragraph(words.cause(progress.error), column, colour=theme.danger)
            return
        row, count = column.take_top(NAME.line, GAP / 2), words.games(progress.games)
        frame.text(count, row.take_left(frame.width(count, NAME), GAP), NAME)
        frame.text(self._status(progress), row, SMALL, theme.muted, "right")
        progress_bar(frame, column, progress.share_done * (self.trainer.running == progress.job))
        chosen, below = self._index(progress), column.take_bottom(FORM_ROW, GAP / 2)
        for row, charts in zip(
            column.rows(len(progress.charts), GAP / 2), progress.charts, strict=True
        ):
            for box, chart in zip(row.columns(len(charts), PAD), charts, strict=True):
                plot(frame, box, chart, chosen, self._choose)
        if models := progress.models:
            indices, shown = range(len(models)), words.short_number(models[chosen][0])
            slider_row(
                frame, below, _("Snapshot"), indices, chosen, self._choose, shown, "snapshot"
            )

    def _status(self, progress: Progress) -> str:
        if (running := self.trainer.running) == progress.job:
            return progress.activity
        if running is not None:
            return _("Another is being trained.")
        if progress.is_finished:
            return _("It has learned all that there is to learn.")
        return _("Stopped") if progress.games else _("Not trained yet")

    def _draw_buttons(self, frame: Frame, row: Box, progress: Progress) -> None:
        trainer, model = self.trainer, self._model(progress)
        more = Action(_("Menu"), self._open_menu, "ellipsis", key="more")
        icon_button(frame, row.take_left(row.h, GAP), more, "panel")
        if trainer.running is not None:
            main = Action(_("Stop"), trainer.stop, "pause")
        else:
            can_start = not (progress.error or progress.is_finished or trainer.is_busy)
            main = Action(
                _("Resume") if progress.games else _("Start"), self._go, "play", can_start
            )
        main = replace(main, primary=True, key="train", is_default=True, other_label=_("Resume"))
        play = Action(
            _("Play against it"), self._play, "hand", bool(model), shortcuts=(pygame.K_p,)
        )
        button_row(frame, row, [play, main])

    def _open_menu(self) -> None:
        progress, push, position = self.progress, self.navigator.push, self._map.position
        model, runs = (
            self._model(progress),
            [r for r in self._runs().values() if isinstance(r, Run)],
        )
        entrant = self._start.spec, progress.player(model or Path())
        actions = [
            Action(
                _("Enter it in the Arena"),
                partial(push, routes.Arena(entrant)),
                "trophy",
                bool(model),
            )
        ]
        if self._method is Method.NETWORK:
            explorer = routes.Explorer(position if position.to_move else self._start, str(model))
            save = partial(self.exporter.save_bytes, _("Save as CSV"), "runs.csv", as_csv(runs))
            actions += [
                Action(
                    _("Step through its search"), partial(push, explorer), "network", bool(model)
                ),
                Action(_("Save as CSV"), save, "download", bool(runs)),
            ]
        can_erase = progress.erase is not None and not self.trainer.is_busy
        actions.append(Action(_("Delete"), self._confirm_erase, "trash-2", can_erase))
        self.popups.open(Menu("more", actions))

    def _runs(self) -> dict[Path, Run | PlygroundError]:
        """Those of this board, and any that cannot be read, since they may be."""
        runs = self.trainer.runs.items()
        return {f: run for f, run in runs if not isinstance(run, Run) or run.family == self._family}

    def _name(self, folder: Path) -> str:
        name = _("Run {number}").format(number=folder.name)
        if not isinstance(run := self.trainer.runs[folder], Run):
            return name
        own, usual = run.settings, Settings()
        parts = [name, words.simulations(own.simulations), f"{own.blocks}×{own.channels}"]
        for label, key in ((_("Learning rate"), "rate"), (_("Exploration"), "exploration")):
            if getattr(own, key) != getattr(usual, key):
                parts.append(f"{label} {getattr(own, key):g}")
        return " · ".join(parts)

    def _list_runs(self) -> None:
        folders = list(self._runs())[-MAX_LISTED_RUNS:]
        actions = [Action(self._name(each), partial(self._pick_run, each)) for each in folders]
        self.popups.open(Menu("runs", actions))

    def _index(self, progress: Progress) -> int:
        last = len(progress.models) - 1
        return last if self._chosen is None else min(self._chosen, last)

    def _model(self, progress: Progress) -> Path | None:
        return progress.models[self._index(progress)][1] if progress.models else None

    def _choose(self, index: int) -> None:
        self._chosen: int | None = index if index < len(self.progress.models) - 1 else None

    def _pick_game(self, game: str) -> None:
        self._game = game
        self._pick_method(self._methods[game][0])

    def _pick_method(self, method: Method) -> None:
        self._show(
            method, new_game(self._boards[self._game] if method is Method.NETWORK else self._game)
        )

    def _show(self, method: Method, start: Position) -> None:
        self._method, self._start, self._sample = method, start, sample_position(start)
        self._family = knowledge_of(start).input_spec.families[0]
        self._map = MapView(start, self.play_sound)
        readable = (
            folder for folder, run in reversed(self._runs().items()) if isinstance(run, Run)
        )
        self._pick_run(next(readable, next(iter(self._runs()), None)))

    def _pick_run(self, folder: Path | None) -> None:
        self._run, self._chosen, self._gallery = folder, None, Gallery(self._start)

    def _choose_board(self) -> None:
        own_files = self.exporter.own_files
        self.popups.open(GameDialog(self._start.spec, self._set_board, self.play_sound, own_files))

    def _set_board(self, spec: str) -> None:
        start = new_game(spec)
        self._game, self._boards[start.game.name] = start.game.name, spec
        self._show(Method.NETWORK, start)

    def _ask_for_run(self) -> None:
        snapshot = str(self._model(self.progress) or "")
        self.popups.open(RunDialog(self._start, snapshot, self._begin_run))

    def _begin_run(self, settings: Settings, parent: str = "") -> None:
        self.popups.close_all()
        try:
            self._pick_run(self.trainer.add_run(self._start, settings, parent).folder)
        except PlygroundError as error:
            self.popups.show_error(N_("Train a machine"), error)
        else:
            self._go()

    def _go(self) -> None:
        if resume := self.progress.resume:
            self._tab = ITS_GAMES if self._tab == HOW else self._tab
            resume()
        else:
            self._begin_run(Settings())

    def _play(self) -> None:
        if model := self._model(progress := self.progress):
            try:
                self.launcher.start_at(self._start.copy(), HUMAN, progress.player(model))
            except PlygroundError as error:
                self.popups.show_error(N_("Train a machine"), error)

    def _confirm_erase(self) -> None:
        delete = Action(_("Delete"), self._erase, "trash-2")
        self.popups.open(Message(N_("Start over"), ERASE_WARNING, "", delete))

    def _erase(self) -> None:
        self.popups.close()
        if erase := self.progress.erase:
            erase()
        self._show(self._method, self._start)
