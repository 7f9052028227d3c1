"""The screen that plays the variants of one player against the same opponents, and plots them."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial

from plyground.errors import PlygroundError
from plyground.games import GAMES, new_game
from plyground.play.matches.sweep import Sweep, as_csv
from plyground.system.pool import thread_pool
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.game_form import GameDialog
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Editor, Frame, Scroll
from plyground.ui.kit.buttons import button, button_row
from plyground.ui.kit.inputs import field, form_row, progress_bar, slider_row
from plyground.ui.kit.theme import CONTROL, GAP, PAD, SMALL, SMALL_STRONG
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.settings import SERIES_LENGTHS
from plyground.ui.trees.renderers import draw_into
from plyground.ui.trees.sweep_plot import draw_plot, export_plot

WIDEST, PANEL = 1400, (330, 440)
REFRESH, SEED = 0.2, 1


@dataclass(eq=False)
class SweepScreen(BaseScreen):
    exporter: Exporter
    tasks: BackgroundTasks
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self.game, self.games, self._scroll = next(iter(GAMES)), 20, Scroll()
        self.pattern, self.against = (
            Editor("mcts:sims=400,plain=true,c={0.2,1,5}"),
            Editor("mcts:sims=400,plain=true"),
        )
        self.sweep: Sweep | None = None
        self._task: Task | None = None
        self._problem = ""

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame, WIDEST)
        side = page.take_left(max(PANEL[0], min(page.w * 0.36, PANEL[1])), PAD)
        footers = [box.take_bottom(CONTROL + GAP, PAD) for box in (side, page)]
        with frame.scrolling(self._scroll, frame.panel(side), "sweep") as column:
            self._form(frame, column)
            self._figures(frame, column)
        inside, rows = frame.panel(page), self.sweep.rows if self.sweep else []
        if self.sweep and self._task:
            progress_bar(frame, inside, self.sweep.played / self.sweep.size)
            frame.redraw_in(REFRESH)
        pattern = self.sweep.pattern if self.sweep else ""
        draw_into(
            frame, inside, lambda out: draw_plot(out, inside.size, frame.theme, pattern, rows)
        )
        run = Action(_("Start"), self._start, "play", primary=True, key="run", is_default=True)
        button_row(
            frame,
            footers[0],
            [Action(_("Stop"), self._task.stop.set, "pause", key="run") if self._task else run],
        )
        save, table, picture = self.exporter.save_bytes, _("Save as CSV"), _("Save the picture")
        exports = [
            Action(table, lambda: save(table, "sweep.csv", as_csv(rows)), "download", bool(rows)),
            Action(
                picture,
                lambda: save(picture, "sweep.png", export_plot(pattern, rows, ".png")),
                "image",
                bool(rows),
            ),
        ]
        button_row(frame, footers[1], exports)
        self.draw_header(frame, header, _("Sweep"))

    def _form(self, frame: Frame, column: Box) -> None:
        view, own = view_for(self.game), self.exporter.own_files
        dialog = GameDialog(self.game, partial(setattr, self, "game"), self.play_sound, own)
        title = f"{_(view.title)} {view.size_name()}"
        button(
            frame,
            form_row(frame, column, _("Game")),
            Action(title, partial(self.popups.open, dialog), key="game"),
        )
        stops, choose = SERIES_LENGTHS[1:], partial(setattr, self, "games")
        slider_row(
            frame,
            column,
            _("Games each"),
            stops,
            self.games,
            choose,
            str(self.games),
            "games",
        )
        fields = (
            ("pattern", self.pattern, _("A player's spec, with the values to try in braces")),
            ("against", self.against, _("Its opponents, with a semicolon between them")),
        )
        for key, editor, label in fields:
            frame.note(label, column)
            column.take_top(GAP / 2)
            field(frame, column.take_top(CONTROL, GAP), editor, label, submit=self._start, key=key)
        frame.paragraph(self._problem, column, SMALL, frame.theme.danger)

    def _figures(self, frame: Frame, column: Box) -> None:
        text = _("{score} ({low} to {high}) · {nodes} nodes and {time} ms a move")
        for row in self.sweep.rows if self.sweep else ():
            column.take_top(GAP)
            against = _("against {player}").format(player=row.against)
            frame.paragraph(" · ".join((*row.variant.values, against)), column, SMALL_STRONG)
            (low, high), moves = (f"{each:.0%}" for each in row.interval), max(row.effort.moves, 1)
            nodes, time = (
                words.short_number(row.effort.nodes / moves),
                f"{1000 * row.effort.seconds / moves:.1f}",
            )
            frame.note(
                text.format(score=f"{row.score:.0%}", low=low, high=high, nodes=nodes, time=time),
                column,
            )
            if row.forfeits:
                lost = _("Forfeited: {games}").format(games=words.games(row.forfeits))
                frame.paragraph(lost, column, SMALL, frame.theme.danger)

    def _start(self) -> None:
        if self._task is not None:
            return
        try:
            against = self.against.text.strip("; ").split(";")
            sweep = Sweep(new_game(self.game), self.pattern.text, against, self.games, SEED)
        except PlygroundError as error:
            self._problem = words.cause(error)
            return

        def job(task: Task) -> None:
            with thread_pool(checkpoint=task.checkpoint) as pool:
                sweep.play(pool)

        self.sweep, self._problem, self._task = (
            sweep,
            "",
            self.tasks.start(job, self._end, self._end),
        )

    def _end(self, error: Exception | None) -> None:
        self._task = None
        if error is not None and not isinstance(error, CancelledError):
            self.popups.show_error(N_("Sweep"), error)
