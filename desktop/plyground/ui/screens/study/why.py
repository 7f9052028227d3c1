"""Why a machine chose a move: what it thought of it, of the others, and of what would follow."""

from functools import partial

import pygame

from plyground.play.analysis.analyzer import second_opinion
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
from plyground.ui.screens.study.playing_out import PlayingOut
from plyground.ui.services.popups import Popups

MOST_CANDIDATES = 5
AS_GOOD = 0.01
"""In value."""


class WhyScreen(Screen):
    def __init__(
        self,
        route: routes.Why,
        header: Header,
        navigator: Navigator,
        popups: Popups,
        worker: BackgroundTasks,
    ) -> None:
        self._header, self._navigator, self._popups = header, navigator, popups
        self._worker, self._position = worker, route.position
        self._turn = turn = route.turn
        self._player, self._view = route.player, view_for(route.position.spec)
        self._thought = turn.thought if turn.thought and turn.thought.candidates else None
        self._listed = self._thought if self._thought and self._thought.candidates[1:] else None
        """Its own candidates, or a second opinion where it had no alternative."""
        self._board, self._scroll = Board(), Scroll()
        self._choose(0)
        self._has_asked = False

    def update(self, now: float) -> bool:
        """It asks only here, once the table has let go of the worker."""
        if self._listed is None and not self._has_asked:
            self._has_asked = True
            ask = partial(second_opinion, self._position.copy(), self._turn.move)
            fail = partial(self._popups.show_error, N_("Why this move?"))
            self._worker.start(lambda task: ask(task.stop), self._list, fail, replace=True)
        return self._worker.poll()

    def leave(self) -> None:
        self._worker.cancel()
        self._has_asked = False

    def draw(self, frame: Frame) -> None:
        theme = frame.theme
        header, board, panel = board_and_panel(frame, self._position)
        self._board.draw(frame, board, *self._playing.shown(frame))
        analyse = partial(self._navigator.push, routes.Analysis(self._position))
        actions = [
            Action(_("Analyse"), analyse, "scan-search", shortcuts=(pygame.K_i,)),
            Action(_("Back to the game"), self._navigator.pop, primary=True, is_default=True),
        ]
        footer = panel.take_bottom(CONTROL, SPACE)
        frame.panel(panel)
        inside, move = panel.inset(PAD), words.move_name(self._position, self._turn.move)
        frame.text(_("Why {move}?").format(move=move), inside.take_top(HEADING.line, GAP), HEADING)
        with frame.scrolling(self._scroll, inside, "why") as column:
            frame.paragraph(self._reasons(), column)
            if self._thought is not None:
                frame.paragraph(words.effort(self._thought), column, SMALL, theme.muted)
            column.take_top(PAD)
            self._alternatives(frame, column)
        button_row(frame, footer, actions)
        room = self._header.draw_for_game(frame, header, self._view)
        frame.text_parts(self._view.describe(), room, SMALL, theme.muted)

    def _reasons(self) -> str:
        if (thought := self._thought) is None:
            return _("{player} left no reasons for this move.").format(player=self._player)
        side, value = self._view.side_name(self._turn.side), thought.value
        text = _("{player} put {side}'s chances after this move at {chances}.")
        if thought.depth is not None and abs(value) == 1:
            text = _("{player} saw a forced win for {side}.")
            text = text if value > 0 else _("{player} saw that {side} loses against the best play.")
        text = text.format(player=self._player, side=side, chances=words.percent(value))
        return f"{text} {self._rival(thought)}"

    def _alternatives(self, frame: Frame, column: Box) -> None:
        listed, muted = self._listed, frame.theme.muted
        if listed is None:
            frame.paragraph(_("Searching…"), column, SMALL, muted)
            return
        text = _("Pick a move to see the replies that it expected.")
        if listed is not self._thought:
            text = _("Here is a second opinion from a search. Pick a move to see its replies.")
        frame.paragraph(text, column, SMALL, muted)
        column.take_top(GAP / 2)
        candidate_rows(
            frame, column, self._position, listed, MOST_CANDIDATES, True, self._choose, self._chosen
        )
        column.take_top(GAP)
        if not (chosen := listed.candidates[self._chosen]).line:
            move = words.move_name(self._position, chosen.move)
            frame.paragraph(
                _("It did not look beyond {move}.").format(move=move), column, SMALL, muted
            )

    def _list(self, opinion: SearchResult) -> None:
        self._listed = opinion
        self._choose(0)

    def _rival(self, thought: SearchResult) -> str:
        if not (others := thought.candidates[1:]):
            return _("It weighed no other move.")
        rival = others[0]
        if thought.depth is not None:
            rival = max(others, key=lambda each: each.value)
        if not rival.exact:
            text = _("It dropped {move} and the rest as soon as it knew them to be no better.")
        elif rival.value > thought.value + AS_GOOD and thought.depth is not None:
            text = _("{move} scored {chances}, but at this level it sometimes misjudges.")
        elif rival.value > thought.value + AS_GOOD:
            text = _("{move} had {chances}, but from too few simulations to be trusted.")
        else:
            text = _("Its next choice was {move}, at {chances}.")
        move = words.move_name(self._position, rival.move)
        return text.format(move=move, chances=words.percent(rival.value))

    def _choose(self, index: int) -> None:
        self._chosen, line = index, [self._turn.move]
        if self._listed is not None:
            line = [self._listed.candidates[index].move, *self._listed.candidates[index].line]
        self._playing = PlayingOut(self._position, line)
