"""The analysis board."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.errors import IllegalMoveError, NotedError, PlygroundError
from plyground.games import Position, Side, new_game
from plyground.play.analysis.analyzer import LIMITS, Analysis, position_in
from plyground.records import reading
from plyground.records.record import GameInfo
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import SPACE, board_and_panel
from plyground.ui.components.candidates import TALL_ROW, candidate_rows
from plyground.ui.components.game_form import GameDialog
from plyground.ui.components.header import Header
from plyground.ui.components.move_list import stepping_row
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import N_, _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.controls import Scroll, chord
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.platform import clipboard
from plyground.ui.screens.study.arranger import Arranger
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.messages import Message
from plyground.ui.services.popups import Popups

MOST_CANDIDATES = 10
LONGEST_TEXT = 1 << 20


class AnalysisScreen(Screen):
    def __init__(
        self,
        position: Position,
        header: Header,
        navigator: Navigator,
        popups: Popups,
        launcher: GameLauncher,
        exporter: Exporter,
        worker: BackgroundTasks,
        play_sound: Callable[[str], None],
    ) -> None:
        self._header, self._navigator, self._popups = header, navigator, popups
        self._launcher, self._play_sound = launcher, play_sound
        self.analysis = Analysis(position, worker)
        self.arranger: Arranger | None = None
        self._board, self._scroll = Board(), Scroll()
        self._sharing = ShareMenu(
            exporter,
            popups,
            lambda: reading.record_of(self.position, GameInfo()),
            lambda: (self.position, Marks()),
        )

    @property
    def position(self) -> Position:
        return self.analysis.line.position

    def update(self, now: float) -> bool:
        return self.arranger is None and self.analysis.update()

    def leave(self) -> None:
        self.analysis.leave()

    def press_key(self, key: int) -> bool:
        return self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        position, view = self.position, view_for(self.position.spec)
        header, board, panel = board_and_panel(frame, position)
        if self.arranger is None:
            self._analysing(frame, board, panel)
        else:
            self._arranging(frame, board, panel, self.arranger)
        extras = [
            Action(_("Another game"), self._choose_game, "sliders-horizontal"),
            Action(
                _("Paste a position"),
                self._paste,
                "clipboard-paste",
                shortcuts=(chord(pygame.K_v),),
            ),
            self._sharing.button,
        ]
        room = self._header.draw_for_game(frame, header, view, extras)
        frame.text_parts(f"{_('Analysis')} · {view.describe()}", room, SMALL, frame.theme.muted)

    def _analysing(self, frame: Frame, board: Box, panel: Box) -> None:
        position, line = self.position, self.analysis.line
        marks = Marks(offers_moves=True, thought=self.analysis.thought)
        self._board.draw(frame, board, position, marks, self._play, is_default=False)
        arrows, footer = (
            panel.take_bottom(CONTROL - GAP / 2, GAP),
            panel.take_bottom(CONTROL, SPACE),
        )
        frame.panel(panel)
        inside = panel.inset(PAD)
        searches = {name: _(words.PLAYER_NAMES[name]) for name in LIMITS} | {"": _("Off")}
        search = self.analysis.search if self.analysis.is_on else ""
        segments(
            frame, inside.take_top(FORM_ROW, GAP), "search", searches, search, self._set_search
        )
        with frame.scrolling(self._scroll, inside, "analysis") as column:
            self._view_of_it(frame, column, inside.h)
        can_move = position.to_move is not None
        first, second = (HUMAN if side is position.to_move else None for side in Side)
        actions = [
            Action(_("Arrange"), self._arrange, "hand", shortcuts=(pygame.K_e,)),
            Action(
                _("Explorer"),
                partial(self._navigator.push, routes.Explorer(position)),
                "network",
                can_move,
                shortcuts=(pygame.K_x,),
            ),
            Action(
                _("Play"),
                partial(self._launcher.start_at, position, first, second),
                "play",
                can_move,
            ),
        ]
        if view_for(position.spec).may_pass or position.legal_moves() == [position.pass_move]:
            skip = partial(self._play, position.pass_move)
            actions.insert(
                0, Action(_("Pass"), skip, "skip-forward", can_move, shortcuts=(pygame.K_p,))
            )
        button_row(frame, footer, actions)
        last = len(line.turns)
        stepping_row(frame, arrows, line.cursor, last, line.seek, f"{line.cursor} / {last}")

    def _view_of_it(self, frame: Frame, column: Box, height: float) -> None:
        theme, analysis, position = frame.theme, self.analysis, self.position
        view, thought = view_for(position.spec), analysis.thought
        if (side := position.to_move) is None:
            winner = outcome.winner if (outcome := position.outcome()) else None
            text = _("{side} wins").format(side=view.side_name(winner)) if winner else _("A draw")
            frame.text(text, column.take_top(NAME.line), NAME)
            return
        row = column.take_top(NAME.line)
        if thought is not None:
            frame.text(
                words.percent(thought.value),
                row.take_right(frame.width("100%", NAME)),
                NAME,
                align="right",
            )
        title = _("{side}'s chances") if thought else _("{side} to move")
        frame.text(title.format(side=view.side_name(side)), row, NAME)
        status = _("Thinking…") if analysis.is_thinking else ""
        status = " · ".join(filter(None, (words.effort(thought) if thought else "", status)))
        frame.text_parts(status, column.take_top(SMALL.line, GAP), SMALL, theme.muted)
        if analysis.error is not None:
            frame.paragraph(words.cause(analysis.error), column, SMALL, theme.danger)
        if thought is not None and thought.candidates:
            count = min(int((height - NAME.line - SMALL.line - GAP) // TALL_ROW), MOST_CANDIDATES)
            moves = [candidate.move for candidate in thought.candidates]
            candidate_rows(
                frame,
                column,
                position,
                thought,
                max(count, 1),
                True,
                lambda i: self._play(moves[i]),
            )

    def _arranging(self, frame: Frame, board: Box, panel: Box, arranger: Arranger) -> None:
        self._board.draw(
            frame, board, self.position.initial(), Marks(cells=arranger.cells), arranger.paint
        )
        footer = panel.take_bottom(CONTROL, SPACE)
        frame.panel(panel)
        with frame.scrolling(self._scroll, panel.inset(PAD), "arranger") as column:
            arranger.draw(frame, column)
        result = arranger.result if isinstance(arranger.result, Position) else None
        done = partial(self._take, result or self.position)
        actions = [
            Action(
                _("Cancel"),
                partial(setattr, self, "arranger", None),
                "x",
                shortcuts=(pygame.K_ESCAPE,),
            ),
            Action(_("Done"), done, "check", result is not None, True, (pygame.K_e,)),
        ]
        button_row(frame, footer, actions)

    def _play(self, move: int) -> None:
        try:
            self.analysis.play(move)
        except IllegalMoveError as error:
            self._popups.toast(_(words.ILLEGAL[error.reason]), is_warning=True)
            self._play_sound("refusal")
        else:
            self._play_sound("move")

    def _set_search(self, search: str) -> None:
        self.analysis.is_on, self.analysis.search = bool(search), search or self.analysis.search

    def _arrange(self) -> None:
        self.analysis.leave()
        self.arranger = Arranger(self.position)

    def _take(self, position: Position) -> None:
        self.arranger = None
        self.analysis.take(position)

    def _choose_game(self) -> None:
        dialog = GameDialog(self.position.spec, lambda g: self._take(new_game(g)), self._play_sound)
        self._popups.open(dialog)

    def _paste(self) -> None:
        if not (text := clipboard.get().strip()):
            self._popups.toast(_("There is no text to paste."), is_warning=True)
            return
        try:
            self._take(position_in(text[:LONGEST_TEXT], self.position))
        except PlygroundError as error:
            cause = words.cause(error) if isinstance(error, NotedError) else str(error)
            help_ = N_("Paste a record, a list of this game's moves, or rows of X, O and dots.")
            self._popups.open(Message(N_("Paste a position"), help_, cause[: words.LONGEST_CAUSE]))
