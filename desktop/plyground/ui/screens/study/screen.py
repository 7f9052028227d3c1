"""The study board: a game's tree, which is edited, analysed and reviewed on one screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame

from plyground.errors import IllegalMoveError, PlygroundError
from plyground.games import GAMES, Position, Side, new_game
from plyground.play.analysis.group_reading import GroupReading
from plyground.play.analysis.pasting import parse_pasted
from plyground.play.study import Study
from plyground.records import editing
from plyground.records.formats.sgf import markup
from plyground.records.tree import GameTree
from plyground.system.tasks import BackgroundTasks
from plyground.teaching.mistakes import own_side
from plyground.ui import captions, routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.boards.diagrams import move_numbers
from plyground.ui.components.base_screen import MENU, BaseScreen
from plyground.ui.components.board_layout import TabPanel, board_layout
from plyground.ui.components.game_form import GameDialog
from plyground.ui.components.player_card import player_strip
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button, icon_button
from plyground.ui.kit.controls import chord
from plyground.ui.kit.inputs import FORM_ROW
from plyground.ui.kit.theme import GAP, SMALL
from plyground.ui.platform import clipboard
from plyground.ui.screens.study.about_tab import AboutTab
from plyground.ui.screens.study.analysis_tab import AnalysisTab
from plyground.ui.screens.study.board_editor import BoardEditor
from plyground.ui.screens.study.life_and_death import LifeAndDeathPanel
from plyground.ui.screens.study.notes_tab import NotesTab
from plyground.ui.screens.study.openings_tab import OpeningsTab
from plyground.ui.screens.study.playing_on import PlayingOn
from plyground.ui.screens.study.review_tab import ReviewTab
from plyground.ui.screens.study.stepping import Stepping
from plyground.ui.screens.study.tab import StudyTab
from plyground.ui.screens.study.tree_view import PITCH, TreeView
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.importer import Importer
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Message

ANALYSIS, REVIEW, NOTES = N_("Analysis"), N_("Review"), N_("Comment")
OPENINGS, ABOUT = N_("Openings"), N_("About")
TAB_KEYS = {
    pygame.K_i: ANALYSIS,
    pygame.K_u: REVIEW,
    pygame.K_c: NOTES,
    pygame.K_o: OPENINGS,
    pygame.K_a: ABOUT,
}
HELPING = (ANALYSIS, REVIEW, OPENINGS)
TALL_PANEL = 640
"""The height of a side panel from which the tree may have three rows instead of two."""
MAX_PASTED_TEXT = 1 << 20
KEPT_ASIDE = N_("Your edits are in a file beside the library, and Plyground adds them later.")
NOT_KEPT = N_("Your edits are not stored anywhere. Copy the game, or save it on another disk.")


@dataclass(eq=False)
class StudyScreen(BaseScreen):
    route: routes.Study
    folder: Path
    launcher: GameLauncher
    importer: Importer
    exporter: Exporter
    tasks: BackgroundTasks
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        route, game = self.route, self.settings.setup_of(next(iter(GAMES))).game
        record = route.record or GameTree.from_position(new_game(game)).to_record()
        slot = route.stored.slot if route.stored else None
        self.study = study = Study(record, self.folder, slot, route.has_specs)
        self._sharing = ShareMenu(
            self.exporter, self.popups, lambda: study.tree, self._picture, lambda: study.record
        )
        base = study, self.popups, self.settings, self._play
        self.analysis = AnalysisTab(*base, self.tasks, self._read)
        side = own_side(record.info) if route.is_own else None
        self.review = ReviewTab(*base, side, self._sharing.save_record)
        self.tabs: dict[str, StudyTab] = {
            ANALYSIS: self.analysis,
            REVIEW: self.review,
            NOTES: NotesTab(*base, self._start_editing),
            OPENINGS: OpeningsTab(*base),
            ABOUT: AboutTab(*base, record.notes, route.is_own),
        }
        self._panel, self._shown_tab = TabPanel(self._first_tab()), ""
        self._board, self._stepping = Board(), Stepping(study, self.popups)
        self._tree_view = TreeView(study, self.review.ring_colour)
        self._playing_on = PlayingOn(study, route, self.launcher)
        self._reported_error: object = None
        self._source = route.stored
        """The game in the library, until the edits have gone into a copy of it."""
        self.editor: BoardEditor | None = None
        self.reading: LifeAndDeathPanel | None = None

    @property
    def tree(self) -> GameTree:
        return self.study.tree

    @property
    def position(self) -> Position:
        return self.tree.position

    @property
    def is_working(self) -> bool:
        return self.review.reviewer.is_running

    def _first_tab(self) -> str:
        """Picks the tab to open with, and puts the cursor where it belongs."""
        route, tree = self.route, self.tree
        has_comments = tree.has_variations or any(node.comment for node in tree.root.walk())
        if route.path is not None:
            tree.go_to(route.path)
        elif has_comments and not route.is_own:
            tree.seek(0)  # A problem or a lesson must not open at its answer.
        if route.tab or route.record is None:
            return route.tab or ANALYSIS
        if self.review.reviewer.review and (tree.info.result or not route.is_own):
            return REVIEW
        return NOTES if has_comments else ABOUT

    def update(self, now: float) -> bool:
        self._report_save_problem()
        if self._source and self.study.slot and self.study.slot.id != self._source.slot.id:
            self._source = None
            self.popups.toast(
                _("The game stays as it is. Your edits are in the library's Studies.")
            )
        has_changed = self.review.reviewer.update()
        if self.reading is not None:
            return self.reading.update(now)
        if self.editor is not None:
            return False
        if (wanted := self._panel.chosen) in HELPING and self._playing_on.is_rated:
            self._panel.chosen, has_changed = self._shown_tab or ABOUT, True
            self._playing_on.with_help(partial(setattr, self._panel, "chosen", wanted))
        if self._shown_tab != self._panel.chosen:
            self._hide_tab()
            self._shown_tab, has_changed = self._panel.chosen, True
        has_changed |= self._stepping.playback.update(now)
        return self.tabs[self._shown_tab].update() | has_changed

    def leave(self) -> None:
        self._hide_tab()
        self._close_reading()
        self.analysis.analyzer.close()
        self.review.reviewer.stop()
        self.study.close()

    def press_key(self, key: int) -> bool:
        if self.editor or self.reading:
            return False
        variations = dict(enumerate(self.tree.node.variations[:9], start=pygame.K_1))
        shortcuts: dict[int, Callable[[], object]] = {
            pygame.K_0: self.tree.return_to_main_line,
            pygame.K_b: partial(self.review.go_to_mistake, -1),
            pygame.K_f: partial(self.review.go_to_mistake, 1),
            pygame.K_x: self._playing_on.explore,
            **{each: partial(self.tree.follow, node) for each, node in variations.items()},
            **{each: partial(setattr, self._panel, "chosen", n) for each, n in TAB_KEYS.items()},
        }
        if key in shortcuts:
            shortcuts[key]()
        return key in shortcuts or self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        self.review.reviewer.update()
        header, board, column, tabs = board_layout(frame, self.position)
        if self.reading is not None:
            self.reading.draw_board(frame, board, self._board, self._read)
            self.reading.draw(frame, Box(column.union(tabs)), self._close_reading)
        elif self.editor is not None:
            self.editor.draw_board(frame, board, self._board)
            self.editor.draw(frame, Box(column.union(tabs)), self._finish_editing)
        else:
            self._draw_column(frame, column, shares_room=column is tabs)
            inside = self._panel.draw_frame(frame, tabs, {n: t.draw for n, t in self.tabs.items()})
            if self.tree.fault:
                frame.paragraph(words.cause(self.tree.fault), inside, SMALL, frame.theme.danger)
            self._panel.draw_tab(frame, inside)
            tab, wheel = self.tabs[self._panel.shown], self._stepping.turn_wheel
            marks = tab.marks(self._record_marks())
            self._board.draw(frame, board, self.position, marks, tab.choose, False, wheel)
        view = view_for(self.position.spec)
        unsaved = Action(_("Not saved"), self._show_save_problem, "triangle-alert")
        self.draw_game_header(
            frame,
            header,
            view,
            view.describe(),
            [unsaved] * bool(self.study.error),
            self._header_actions(),
        )

    def _draw_column(self, frame: Frame, column: Box, shares_room: bool) -> None:
        view = view_for(self.position.spec)
        rows = min(self._tree_view.layout.rows, 3 if column.h >= TALL_PANEL else 2)
        players = [captions.player(view, self.tree.info, s, self.study.has_specs) for s in Side]
        player_strip(frame, column, self.tree, players)
        buttons, arrows = (column.take_bottom(FORM_ROW, GAP) for _row in range(2))
        self._tree_view.draw(
            frame, column.take_bottom(rows * PITCH + GAP, GAP) if shares_room else column
        )
        self._stepping.draw(frame, arrows)
        *actions, main = *self._edit_actions(), *self._playing_on.buttons()
        corner = buttons.take_right(buttons.w * 0.3, GAP * 0.75)
        for slot, action in zip(buttons.columns(len(actions), GAP / 2), actions, strict=True):
            icon_button(frame, slot, action, "panel")
        button(frame, corner, main)

    def _edit_actions(self) -> list[Action]:
        study, tree, position = self.study, self.tree, self.position
        has_numbers = self.settings.current.move_numbers
        numbers = partial(self.settings.change, move_numbers=not has_numbers)
        can_pass = position.why_illegal(position.pass_move) is None
        promote, delete = (partial(self._edit, each) for each in (editing.promote, editing.delete))
        rows: list[tuple[str, Callable[[], object], str, bool, int]] = [
            (_("Undo the edit"), study.undo, "undo-2", study.can_undo, pygame.K_z),
            (_("Redo the edit"), study.redo, "redo-2", study.can_redo, pygame.K_y),
            (_("Make it the main line"), promote, "arrow-up", not tree.is_on_main_line, pygame.K_t),
            (_("Delete from here"), delete, "scissors", tree.cursor > 0, pygame.K_DELETE),
            (_("Arrange"), self._start_editing, "hand", True, pygame.K_e),
            (_("Move numbers"), numbers, "hash", True, pygame.K_n),
            (
                _("Pass"),
                partial(self._play, position.pass_move),
                "skip-forward",
                can_pass,
                pygame.K_p,
            ),
        ]
        may_pass = can_pass or view_for(position.spec).may_pass or position.game.omits_forced_passes
        return [Action(*row[:4], shortcuts=row[4:]) for row in rows[: None if may_pass else -1]]

    def _header_actions(self) -> list[Action]:
        paste_keys = () if self.route.stored else (chord(pygame.K_v),)
        actions = [
            Action(_("Another game"), self._choose_game, "sliders-horizontal"),
            Action(_("Paste a position"), self._paste, "clipboard-paste", shortcuts=paste_keys),
            self._sharing.action,
        ]
        if self.route.files:
            actions.append(self.importer.charset_action(self.route.files, MENU))
        if self.study.slot is not None:
            delete = partial(self.navigator.replace, routes.Library(delete=self.study.slot.id))
            actions.append(Action(_("Delete"), delete, "trash-2"))
        return actions

    def _record_marks(self) -> Marks:
        node, position = self.tree.node, self.position
        labels, ghosts = markup.labels(node, position), dict[int, Side]()
        for number, child in enumerate(node.variations, start=1):
            if child.side and child.move is not None and child.move != position.pass_move:
                labels.setdefault(child.move, str(number))
                ghosts.setdefault(child.move, child.side)
        numbers = move_numbers(self.tree) if self.settings.current.move_numbers else {}
        shapes = markup.shapes(node, position)
        return Marks(True, shapes=shapes, labels=labels, ghosts=ghosts, numbers=numbers)

    def _picture(self) -> tuple[Position, Marks]:
        return self.position, replace(self._record_marks(), offers_moves=False)

    def _hide_tab(self) -> None:
        if self._shown_tab:
            self.tabs[self._shown_tab].hide()
        self._shown_tab = ""

    def _play(self, move: int) -> None:
        self._stepping.playback.is_running = False
        try:
            self.study.play(move)
        except PlygroundError as error:
            text = (
                _(words.ILLEGAL[error.reason])
                if isinstance(error, IllegalMoveError)
                else words.cause(error)
            )
            self.popups.toast(text, is_warning=True)
            self.play_sound("refusal")
        else:
            self.play_sound("move")

    def _edit(self, change: Callable[[GameTree], object]) -> None:
        try:
            self.study.edit(change)
        except PlygroundError as error:
            self.popups.toast(words.cause(error), is_warning=True)

    def _report_save_problem(self) -> None:
        problem = self.study.error and (self.study.error.note.template, self.study.is_kept)
        if problem and problem != self._reported_error:
            self._show_save_problem()
        self._reported_error = problem

    def _show_save_problem(self) -> None:
        if (error := self.study.error) is not None:
            text = KEPT_ASIDE if self.study.is_kept else NOT_KEPT
            self.popups.open(Message(N_("Not saved"), text, words.cause(error)))

    def _read(self, cell: int) -> None:
        """Asks whether the group on `cell` is alive. An empty cell puts the question away."""
        self._close_reading()
        if (scorer := self.position.game.scorer) and self.position.cells()[cell]:
            self._hide_tab()
            self.reading = LifeAndDeathPanel(GroupReading(self.position, cell, scorer, self.tasks))

    def _close_reading(self) -> None:
        if self.reading is not None:
            self.reading = None
            self.tasks.cancel()

    def _start_editing(self) -> None:
        self._hide_tab()
        self.editor = BoardEditor(self.position)

    def _finish_editing(self, position: Position | None) -> None:
        """Closes the editor. Only SGF can set pieces up, so in other games a new study begins."""
        self.editor = None
        if position is None or (position.spec, position.key) == (
            self.position.spec,
            self.position.key,
        ):
            return
        if self.tree.has_sgf_form:
            self._edit(partial(editing.set_up, position=position))
        else:
            self._open(GameTree.from_position(position))
            if isinstance(screen := self.navigator.screen, StudyScreen):
                screen.study.save()

    def _open(self, tree: GameTree) -> None:
        self.navigator.replace(routes.study_of(tree))

    def _choose_game(self) -> None:
        def load(spec: str) -> None:
            self._open(GameTree.from_position(new_game(spec)))

        self.popups.open(GameDialog(self.position.spec, load, self.play_sound))

    def _paste(self) -> None:
        if not (text := clipboard.get().strip()):
            self.popups.toast(_("There is no text to paste."), is_warning=True)
            return
        try:
            tree, notes = parse_pasted(text[:MAX_PASTED_TEXT], self.position)
            self._open(tree)
            if notes:
                self.popups.toast(" ".join(map(words.sentence, notes)), is_warning=True)
        except PlygroundError as error:
            help_ = N_("Paste a record, a list of this game's moves, or rows of X, O and dots.")
            self.popups.open(Message(N_("Paste a position"), help_, words.cause(error)))
