"""The screen that explains a machine's move: its value, the alternatives and the replies."""

from functools import partial

import pygame

from plyground.play.analysis.analyzer import analyze_move
from plyground.search import SearchResult
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board
from plyground.ui.components.board_layout import SPACE, board_and_panel
from plyground.ui.components.candidates import candidate_rows
from plyground.ui.components.header import Header
from plyground.ui.i18n import N_, _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, HEADING, PAD, SMALL
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.screens.study.line_animation import LineAnimation
from plyground.ui.services.popups import Popups

MAX_CANDIDATES = 5
VALUE_TOLERANCE = 0.01


class WhyScreen(Screen):
    def __init__(
        self,
        route: routes.Why,
        header: Header,
        navigator: Navigator,
        popups: Popups,
        tasks: BackgroundTasks,
    ) -> None:
        self._header, self._navigator, self._popups = header, navigator, popups
        self._tasks, self._tree, self._position = tasks, route.tree, route.tree.position
        node = route.tree.line[route.tree.cursor + 1]
        assert node.move is not None
        assert node.side is not None
        self._move, self._side = node.move, node.side
        self._player, self._view = route.player, view_for(self._position.spec)
        self._search = node.analysis if node.analysis and node.analysis.candidates else None
        self._listed = self._search if self._search and self._search.candidates[1:] else None
        """The search whose candidates are shown: the machine's, or if that has just one, ours."""
        self._board, self._scroll = Board(), Scroll()
        self._choose(0)

    def enter(self) -> None:
        if self._listed is None:
            job = partial(analyze_move, self._position.copy(), self._move)
            fail = partial(self._popups.show_error, N_("Why this move?"))
            self._tasks.start(lambda task: job(task.stop), self._list, fail, replace=True)

    def update(self, now: float) -> bool:
        return self._tasks.poll()

    def leave(self) -> None:
        self._tasks.cancel()

    def draw(self, frame: Frame) -> None:
        theme = frame.theme
        header, board, panel = board_and_panel(frame, self._position)
        self._board.draw(frame, board, *self._animation.shown(frame))
        analyse = partial(self._navigator.push, routes.Analysis(self._tree))
        actions = [
            Action(_("Analyse"), analyse, "scan-search", shortcuts=(pygame.K_i,)),
            Action(_("Back to the game"), self._navigator.pop, primary=True, is_default=True),
        ]
        footer = panel.take_bottom(CONTROL, SPACE)
        frame.panel(panel)
        inside, move = panel.inset(PAD), words.move_name(self._position, self._move)
        frame.text(_("Why {move}?").format(move=move), inside.take_top(HEADING.line, GAP), HEADING)
        with frame.scrolling(self._scroll, inside, "why") as column:
            frame.paragraph(self._reasons(), column)
            if self._search is not None:
                frame.paragraph(words.effort(self._search), column, SMALL, theme.muted)
            column.take_top(PAD)
            self._alternatives(frame, column)
        button_row(frame, footer, actions)
        room = self._header.draw_for_game(frame, header, self._view)
        frame.text_parts(self._view.describe(), room, SMALL, theme.muted)

    def _reasons(self) -> str:
        if (search := self._search) is None:
            return _("{player} left no reasons for this move.").format(player=self._player)
        side, value = self._view.side_name(self._side), search.value
        text = _("{player} put {side}'s chances after this move at {chances}.")
        if search.depth is not None and abs(value) == 1:
            text = _("{player} saw a forced win for {side}.")
            text = text if value > 0 else _("{player} saw that {side} loses against the best play.")
        text = text.format(player=self._player, side=side, chances=words.percent(value))
        return f"{text} {self._runner_up(search)}"

    def _alternatives(self, frame: Frame, column: Box) -> None:
        listed, muted = self._listed, frame.theme.muted
        if listed is None:
            frame.paragraph(_("Searching…"), column, SMALL, muted)
            return
        text = _("Pick a move to see the replies that it expected.")
        if listed is not self._search:
            text = _("Here is a second opinion from a search. Pick a move to see its replies.")
        frame.paragraph(text, column, SMALL, muted)
        column.take_top(GAP / 2)
        candidate_rows(
            frame, column, self._position, listed, MAX_CANDIDATES, True, self._choose, self._chosen
        )
        column.take_top(GAP)
        if not (chosen := listed.candidates[self._chosen]).line:
            move = words.move_name(self._position, chosen.move)
            frame.paragraph(
                _("It did not look beyond {move}.").format(move=move), column, SMALL, muted
            )

    def _list(self, search: SearchResult) -> None:
        self._listed = search
        self._choose(0)

    def _runner_up(self, search: SearchResult) -> str:
        if not (others := search.candidates[1:]):
            return _("It weighed no other move.")
        runner_up = others[0]
        if search.depth is not None:
            runner_up = max(others, key=lambda each: each.value)
        if not runner_up.exact:
            text = _("It dropped {move} and the rest as soon as it knew them to be no better.")
        elif runner_up.value > search.value + VALUE_TOLERANCE and search.depth is not None:
            text = _("{move} scored {chances}, but at this level it sometimes misjudges.")
        elif runner_up.value > search.value + VALUE_TOLERANCE:
            text = _("{move} had {chances}, but from too few simulations to be trusted.")
        else:
            text = _("Its next choice was {move}, at {chances}.")
        move = words.move_name(self._position, runner_up.move)
        return text.format(move=move, chances=words.percent(runner_up.value))

    def _choose(self, index: int) -> None:
        self._chosen, line = index, [self._move]
        if self._listed is not None:
            line = [self._listed.candidates[index].move, *self._listed.candidates[index].line]
        self._animation = LineAnimation(self._position, line)
