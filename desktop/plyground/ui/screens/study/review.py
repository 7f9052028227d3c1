"""A game's review: its graph, its worst moves, and the way to try one of them again."""

from dataclasses import dataclass
from functools import partial

import pygame

from plyground.games import Side
from plyground.play.analysis.review import Mistake, Review
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.boards.painter import side_token
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.components.board_layout import board_and_panel, take_footer
from plyground.ui.components.charts import Curve, win_rate_graph
from plyground.ui.components.move_list import stepping_row
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Control, Frame, Scroll
from plyground.ui.kit.buttons import button_row, tinted
from plyground.ui.kit.inputs import FORM_ROW, progress_bar, segments
from plyground.ui.kit.theme import GAP, SMALL, STRONG, mix
from plyground.ui.services.launcher import GameLauncher

ROW = 50
TOKEN = 20
CROSS = "MA"


@dataclass(eq=False)
class ReviewScreen(BaseScreen):
    route: routes.Review
    launcher: GameLauncher

    def __post_init__(self) -> None:
        route = self.route
        self.review = Review(route.tree.copy())
        specs = route.tree.info.first, route.tree.info.second
        self._players = dict(zip(Side, specs, strict=True)) if route.is_own else {}
        self._view = view_for(route.tree.position.spec)
        self._board, self._scroll = Board(), Scroll()
        people = [side for side, player in self._players.items() if player == HUMAN]
        self._own_side = self._side = people[0] if len(people) == 1 else None
        self._cursor, self._has_moved = len(self.review.moves), False
        self._tasks, self._is_finished = BackgroundTasks(), False

    def enter(self) -> None:
        def job(task: Task) -> None:
            self.review.run(task.stop, partial(task.report, None))

        if not self._is_finished:
            fail = partial(self.popups.show_error, N_("Review"))
            self._tasks.start(job, self._finish, fail, lambda _none: None, replace=True)

    def update(self, now: float) -> bool:
        return self._tasks.poll()

    def leave(self) -> None:
        self._tasks.cancel()

    def draw(self, frame: Frame) -> None:
        position = (tree := self.review.seek(self._cursor)).position
        header, board, panel = board_and_panel(frame, position)
        marks = Marks()
        for each in (each for each in self.review.worst(self._side) if each.ply == self._cursor):
            played = {each.move} - {position.pass_move}
            ghosts, shapes = dict.fromkeys(played, each.side), dict.fromkeys(played, CROSS)
            marks = Marks(hint=each.better[0], ghosts=ghosts, shapes=shapes)
        self._board.draw(frame, board, position, marks)
        footer, arrows = take_footer(panel)
        with frame.scrolling(self._scroll, frame.panel(panel), "review") as column:
            self._draw_findings(frame, column)
        again, can_play = self._try_again, position.to_move is not None
        analyse = partial(self.navigator.push, routes.Analysis(tree))
        actions = [
            Action(_("Analyse"), analyse, "scan-search", shortcuts=(pygame.K_i,)),
            Action(_("Try again from here"), again, "play", can_play, True, is_default=True),
        ]
        button_row(frame, footer, actions)
        last = len(self.review.moves)
        stepping_row(frame, arrows, self._cursor, last, self._seek, f"{self._cursor} / {last}")
        self.draw_game_header(frame, header, self._view, f"{_('Review')} · {self._view.describe()}")

    def _draw_findings(self, frame: Frame, column: Box) -> None:
        theme, review, worst = frame.theme, self.review, self.review.worst(self._side)
        curves = [Curve(dict(enumerate(review.values)), theme.accent)]
        plies, cursor, span = [each.ply for each in worst], self._cursor, len(review.moves)
        room = column.h - FORM_ROW - 3 * ROW - 3 * SMALL.line
        win_rate_graph(frame, column, room, self._view, curves, span, cursor, self._seek, plies)
        if not self._is_finished:
            text = _("Reviewing… {share}").format(share=f"{review.progress:.0%}")
            frame.text(text, column.take_top(SMALL.line, GAP / 2), SMALL, theme.muted)
            progress_bar(frame, column, review.progress)
            return
        sides = {None: _("Both sides")} | {side: self._view.side_name(side) for side in Side}
        segments(frame, column.take_top(FORM_ROW, GAP), "side", sides, self._side, self._set_side)
        for number, mistake in enumerate(worst, start=1):
            self._draw_mistake(frame, column.take_top(ROW).inset(0, 2), mistake, number)
        column.take_top(GAP / 2)
        note = _("The cross is the move that was played, and the bulb the better one.")
        frame.note(note if worst else _("No move lost much."), column)

    def _draw_mistake(self, frame: Frame, box: Box, mistake: Mistake, number: int) -> None:
        theme, name = frame.theme, partial(words.move_name, self.review.positions[0])
        title = _("Move {number}: {move}").format(number=mistake.ply + 1, move=name(mistake.move))
        go, keys = partial(self._seek, mistake.ply), (pygame.K_0 + number,)
        control = Control(title, Box(box), f"mistake {number}", shortcuts=keys, activate=go)
        is_shown = mistake.ply == self._cursor
        fill = mix(theme.panel, theme.accent, 0.22) if is_shown else theme.background
        frame.fill(box, tinted(frame, fill, frame.add(control)))
        inside = box.inset(GAP * 1.5, 2)
        side_token(frame, inside.take_left(TOKEN, GAP * 1.5), self._view, mistake.side)
        top, bottom = inside.rows(2, 0)
        change = f"{words.percent(mistake.before)} → {words.percent(mistake.after)}"
        frame.text(change, top.take_right(frame.width(change, STRONG), GAP), STRONG, theme.danger)
        frame.text(title, top, STRONG)
        better = _("{move} was better.").format(move=name(mistake.better[0]))
        frame.text(better, bottom, SMALL, theme.muted)

    def _finish(self, _none: None) -> None:
        self._is_finished = True
        if not self._has_moved and (worst := self.review.worst(self._side)):
            self._cursor = worst[0].ply

    def _seek(self, cursor: int) -> None:
        self._cursor, self._has_moved = max(0, min(cursor, len(self.review.moves))), True

    def _set_side(self, side: Side | None) -> None:
        self._side = side

    def _try_again(self) -> None:
        """Plays on as the person who played, against the same machine; or as the side to move."""
        tree = self.review.seek(self._cursor)
        own = self._own_side or tree.position.to_move
        opponents = self._players if self._own_side else {}
        first, second = (HUMAN if side is own else opponents.get(side) for side in Side)
        self.launcher.start_at(tree, first, second)
