"""The analysis board: both sides' moves are tried on it, and a search follows them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.errors import IllegalMoveError, PlygroundError
from plyground.games import Position, Side, new_game
from plyground.play.analysis.analyzer import SEARCHES, Analyzer, parse_pasted
from plyground.play.analysis.group_reading import GroupReading
from plyground.records.tree import GameTree
from plyground.search import SearchResult
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.components.board_layout import SPACE, board_and_panel, take_footer
from plyground.ui.components.candidates import TALL_ROW, candidate_rows
from plyground.ui.components.game_form import GameDialog
from plyground.ui.components.move_list import VariationBar, tree_stepping_row
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.controls import chord
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.theme import CONTROL, GAP, NAME, SMALL
from plyground.ui.platform import clipboard
from plyground.ui.screens.study.board_editor import BoardEditor
from plyground.ui.screens.study.life_and_death import LifeAndDeathPanel
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Message

MAX_CANDIDATES = 10
MAX_COMMENT = 200
"""The most characters shown of a comment, so that the search stays in sight."""
MAX_PASTED_TEXT = 1 << 20


@dataclass(eq=False)
class AnalysisScreen(BaseScreen):
    start: GameTree
    launcher: GameLauncher
    exporter: Exporter
    tasks: BackgroundTasks
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self.analyzer = Analyzer(self.start.copy(), self.tasks)
        self.editor: BoardEditor | None = None
        self.reading: LifeAndDeathPanel | None = None
        self._board, self._scroll, self._variations = Board(), Scroll(), VariationBar()
        self._sharing = ShareMenu(
            self.exporter, self.popups, lambda: self.tree, lambda: (self.position, Marks())
        )

    @property
    def tree(self) -> GameTree:
        return self.analyzer.tree

    @property
    def position(self) -> Position:
        return self.tree.position

    def update(self, now: float) -> bool:
        if self.reading is not None:
            return self.reading.update(now)
        return self.editor is None and self.analyzer.update()

    def leave(self) -> None:
        self._close_reading()

    def press_key(self, key: int) -> bool:
        return self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        position, view = self.position, view_for(self.position.spec)
        header, board, panel = board_and_panel(frame, position)
        if self.reading is not None:
            self.reading.draw_board(frame, board, self._board, self._read)
            self.reading.draw(frame, panel, self._close_reading)
        elif self.editor is None:
            self._draw_analysis(frame, board, panel)
        else:
            self._draw_editor(frame, board, panel, self.editor)
        paste_keys = (chord(pygame.K_v),)
        extras = [
            Action(_("Another game"), self._choose_game, "sliders-horizontal"),
            Action(_("Paste a position"), self._paste, "clipboard-paste", shortcuts=paste_keys),
            self._sharing.button,
        ]
        self.draw_game_header(frame, header, view, f"{_('Analysis')} · {view.describe()}", extras)

    def _draw_analysis(self, frame: Frame, board: Box, panel: Box) -> None:
        tree, marks = self.tree, Marks(offers_moves=True, search=self.analyzer.result)
        self._board.draw(frame, board, tree.position, marks, self._choose, is_default=False)
        footer, arrows = take_footer(panel)
        inside = frame.panel(panel)
        searches = {name: _(words.PLAYER_NAMES[name]) for name in SEARCHES} | {"": _("Off")}
        search = self.analyzer.search if self.analyzer.is_on else ""
        row = inside.take_top(FORM_ROW, GAP)
        segments(frame, row, "search", searches, search, self._set_search)
        self._variations.draw(frame, inside, tree)
        with frame.scrolling(self._scroll, inside, "analysis") as column:
            if comment := tree.node.comment:
                shown = comment[:MAX_COMMENT] + "…" * (len(comment) > MAX_COMMENT)
                frame.paragraph(shown, column, SMALL)
                column.take_top(GAP)
            if self.position.game.scorer and any(self.position.cells()):
                frame.note(_("Click a group to ask whether it is alive."), column)
                column.take_top(GAP / 2)
            self._draw_search(frame, column)
        button_row(frame, footer, self._actions())
        tree_stepping_row(frame, arrows, tree)

    def _actions(self) -> list[Action]:
        position, can_move = self.position, self.position.to_move is not None
        first, second = (HUMAN if side is position.to_move else None for side in Side)
        explore = partial(self.navigator.push, routes.Explorer(position))
        play = partial(self.launcher.start_at, self.tree, first, second)
        skip = partial(self._play, position.pass_move)
        actions = [
            Action(_("Pass"), skip, "skip-forward", can_move, shortcuts=(pygame.K_p,)),
            Action(_("Arrange"), self._start_editing, "hand", shortcuts=(pygame.K_e,)),
            Action(_("Explorer"), explore, "network", can_move, shortcuts=(pygame.K_x,)),
            Action(_("Play"), play, "play", can_move),
        ]
        must_pass = position.legal_moves() == [position.pass_move]
        return actions if view_for(position.spec).may_pass or must_pass else actions[1:]

    def _draw_search(self, frame: Frame, column: Box) -> None:
        theme, analyzer, position = frame.theme, self.analyzer, self.position
        view, search = view_for(position.spec), analyzer.result
        if (side := position.to_move) is None:
            winner = analyzer.outcome.winner if analyzer.outcome else None
            text = _("{side} wins").format(side=view.side_name(winner)) if winner else _("A draw")
            frame.text(
                text if analyzer.outcome else _("Thinking…"), column.take_top(NAME.line), NAME
            )
            return
        row = column.take_top(NAME.line)
        if search is not None:
            figure = row.take_right(frame.width("100%", NAME))
            frame.text(words.percent(search.value), figure, NAME, align="right")
        title = _("{side}'s chances") if search else _("{side} to move")
        frame.text(title.format(side=view.side_name(side)), row, NAME)
        status = _("Thinking…") if analyzer.is_thinking else ""
        status = " · ".join(filter(None, (words.effort(search) if search else "", status)))
        frame.text_parts(status, column.take_top(SMALL.line, GAP), SMALL, theme.muted)
        if analyzer.error is not None:
            frame.paragraph(words.cause(analyzer.error), column, SMALL, theme.danger)
        if search is not None and search.candidates:
            count = max(1, min(int(column.h // TALL_ROW), MAX_CANDIDATES))
            play = partial(self._play_candidate, search)
            candidate_rows(frame, column, position, search, count, True, play)

    def _draw_editor(self, frame: Frame, board: Box, panel: Box, editor: BoardEditor) -> None:
        marks = Marks(cells=editor.cells)
        self._board.draw(frame, board, self.position.initial(), marks, editor.paint)
        footer = panel.take_bottom(CONTROL, SPACE)
        with frame.scrolling(self._scroll, frame.panel(panel), "editor") as column:
            editor.draw(frame, column)
        result = editor.result if isinstance(editor.result, Position) else None
        done = partial(self._finish_editing, result or self.position)
        cancel = partial(self._finish_editing, self.position)
        actions = [
            Action(_("Cancel"), cancel, "x", shortcuts=(pygame.K_ESCAPE,)),
            Action(_("Done"), done, "check", result is not None, True, (pygame.K_e,)),
        ]
        button_row(frame, footer, actions)

    def _choose(self, cell: int) -> None:
        if self.position.game.scorer and self.position.cells()[cell]:
            self._read(cell)
        else:
            self._play(cell)

    def _read(self, cell: int) -> None:
        """Asks whether the group on `cell` is alive. An empty cell puts the question away."""
        self._close_reading()
        if (scorer := self.position.game.scorer) and self.position.cells()[cell]:
            self.reading = LifeAndDeathPanel(GroupReading(self.position, cell, scorer, self.tasks))

    def _close_reading(self) -> None:
        self.reading = None
        self.analyzer.stop()

    def _play(self, move: int) -> None:
        try:
            self.tree.play(move)
        except IllegalMoveError as error:
            self.popups.toast(_(words.ILLEGAL[error.reason]), is_warning=True)
            self.play_sound("refusal")
        else:
            self.play_sound("move")

    def _play_candidate(self, search: SearchResult, index: int) -> None:
        self._play(search.candidates[index].move)

    def _set_search(self, search: str) -> None:
        self.analyzer.is_on, self.analyzer.search = bool(search), search or self.analyzer.search

    def _start_editing(self) -> None:
        self.analyzer.stop()
        self.editor = BoardEditor(self.position)

    def _finish_editing(self, position: Position) -> None:
        """Closes the editor. A board that is as it was keeps its game."""
        self.editor = None
        if (position.spec, position.key) != (self.position.spec, self.position.key):
            self._load(GameTree.from_position(position))

    def _load(self, tree: GameTree) -> None:
        self.editor = self.reading = None
        self.analyzer.load(tree)

    def _choose_game(self) -> None:
        def load(spec: str) -> None:
            self._load(GameTree.from_position(new_game(spec)))

        self.popups.open(GameDialog(self.position.spec, load, self.play_sound))

    def _paste(self) -> None:
        if not (text := clipboard.get().strip()):
            self.popups.toast(_("There is no text to paste."), is_warning=True)
            return
        try:
            tree, notes = parse_pasted(text[:MAX_PASTED_TEXT], self.position)
            self._load(tree)
            if notes:
                self.popups.toast(" ".join(map(words.sentence, notes)), is_warning=True)
        except PlygroundError as error:
            help_ = N_("Paste a record, a list of this game's moves, or rows of X, O and dots.")
            self.popups.open(Message(N_("Paste a position"), help_, words.cause(error)))
