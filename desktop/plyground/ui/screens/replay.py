"""The replay: a recorded game with its comments and variations, and ways to go on from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from plyground.games import Position, Side
from plyground.records.formats import sgf
from plyground.records.tree import GameTree
from plyground.spec import HUMAN
from plyground.ui import captions, routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.components.board_layout import Tab, TabPanel, board_layout, take_footer
from plyground.ui.components.move_list import MoveList, VariationBar, tree_stepping_row
from plyground.ui.components.player_card import player_cards
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Menu
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.theme import BODY, GAP, SMALL, SMALL_STRONG
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.importer import Importer
from plyground.ui.services.launcher import GameLauncher

MAX_COMMENT = 20_000
INFO_LABELS = {
    "RO": N_("Round"),
    "PC": N_("Place"),
    "OT": N_("Time allowed"),
    "AN": N_("Commentary"),
    "SO": N_("Source"),
    "CP": N_("Copyright"),
}


@dataclass(eq=False)
class ReplayScreen(BaseScreen):
    route: routes.Replay
    launcher: GameLauncher
    importer: Importer
    exporter: Exporter

    def __post_init__(self) -> None:
        record = self.route.record
        self.tree = tree = GameTree.from_record(record)
        self._view, self._board, self._variations = view_for(record.game), Board(), VariationBar()
        has_comments = any(node.comment for node in tree.root.walk())
        has_commentary = tree.has_variations or has_comments
        if has_commentary and self.route.own is None:
            tree.seek(0)  # A problem or a lesson must not open at its answer.
        opens_on_notes = record.notes and not has_commentary
        self._panel = TabPanel("About" if opens_on_notes else "Comment", "Moves")
        self._node = tree.node
        moves = partial(MoveList(self._panel.scrolls["Moves"]).draw, tree, tree.seek)
        self._tabs: dict[str, Tab] = {N_("Comment"): self._comment} if has_comments else {}
        self._tabs |= {N_("Moves"): moves, N_("About"): self._about}
        self._sharing = ShareMenu(self.exporter, self.popups, lambda: tree, self._shown, record)

    def press_key(self, key: int) -> bool:
        return self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        tree, (position, marks) = self.tree, self._shown()
        header, board, column, tabs = board_layout(frame, position)
        self._board.draw(frame, board, position, marks, self._choose, is_default=False)
        turn = position.to_move if tree.next_node else None
        player_cards(frame, column, tree, [self._player(side) for side in Side], turn)
        buttons, arrows = take_footer(column)
        button_row(frame, buttons, self._actions())
        tree_stepping_row(frame, arrows, tree)
        inside = self._panel.draw_frame(frame, tabs, self._tabs)
        self._variations.draw(frame, inside, tree)
        if self._node is not tree.node:
            self._node, self._panel.scrolls["Comment"].offset = tree.node, 0
        self._panel.draw_tab(frame, inside)
        extras = [self._sharing.button]
        if self.route.files:
            extras.append(self.importer.charset_action(self.route.files))
        if self.route.game_id is not None:
            delete = partial(self.navigator.replace, routes.Library(delete=self.route.game_id))
            extras.append(Action(_("Delete"), delete, "trash-2"))
        self.draw_game_header(frame, header, self._view, self._view.describe(), extras)

    def _player(self, side: Side) -> tuple[str, str]:
        """The name on a side's card, and the line under it."""
        name, detail = captions.player(self._view, self.tree.info, side, self.route.has_specs)
        result = self._result() if self.tree.info.winner is side else ""
        return name, " · ".join(filter(None, (detail, result)))

    def _result(self) -> str:
        return captions.result(self._view, self.route.record.info, self.route.own is not None)

    def _comment(self, frame: Frame, column: Box) -> None:
        if comment := self.tree.node.comment:
            frame.paragraph(comment[:MAX_COMMENT] + "…" * (len(comment) > MAX_COMMENT), column)
        else:
            frame.paragraph(_("No comment on this move."), column, BODY, frame.theme.muted)

    def _about(self, frame: Frame, column: Box) -> None:
        record, root = self.route.record, self.tree.root.properties
        info = {
            _("Result"): self._result(),
            _("Date"): record.info.date,
            _("Event"): record.info.event,
            _("Game"): f"{self._view.describe()} · {captions.length(len(record.moves))}",
            **{_(label): sgf.simple_text(root, key) for key, label in INFO_LABELS.items()},
        }
        notes = "\n".join(map(words.sentence, record.notes))
        for label, text in ({_("Note"): notes} | info).items():
            if text:
                frame.text(label, column.take_top(SMALL.line), SMALL_STRONG, frame.theme.muted)
                frame.paragraph(text, column)
                column.take_top(GAP)

    def _shown(self) -> tuple[Position, Marks]:
        node, position = self.tree.node, self.tree.position
        labels, ghosts = node.labels(position.rows), dict[int, Side]()
        for number, child in enumerate(node.variations, start=1):
            if child.side and child.move is not None and child.move != position.pass_move:
                labels.setdefault(child.move, str(number))
                ghosts.setdefault(child.move, child.side)
        return position, Marks(shapes=node.shapes(position.rows), labels=labels, ghosts=ghosts)

    def _actions(self) -> list[Action]:
        can_play, label = self.tree.position.to_move is not None, _("Play on from here")
        play_on = Action(label, self._open_play_menu, "play", can_play, key="play on")
        if self.route.own is None or self.route.record.info.result:
            return [self._review_action(), replace(play_on, primary=True)]
        resume = partial(self.launcher.resume, self.route.own)
        return [play_on, Action(_("Continue"), resume, "history", primary=True)]

    def _review_action(self) -> Action:
        is_own, has_moves = self.route.own is not None, bool(self.route.record.moves)
        review = partial(self.navigator.push, routes.Review(self.tree, is_own))
        return Action(_("Review"), review, "chart-line", has_moves, shortcuts=(pygame.K_u,))

    def _open_play_menu(self) -> None:
        push, position = self.navigator.push, self.tree.position
        start = partial(self.launcher.start_at, self.tree)
        first, second = (_("Play as {side}").format(side=self._view.side_name(s)) for s in Side)
        watched = self.settings.setup_of(self.route.record.kind).watching
        actions = [
            Action(first, partial(start, HUMAN, None), "play"),
            Action(second, partial(start, None, HUMAN), "play"),
            Action(_("Two people"), partial(start, HUMAN, HUMAN), "hand"),
            Action(_("Watch"), partial(start, *watched), "eye"),
            Action(_("Analyse"), partial(push, routes.Analysis(self.tree)), "scan-search"),
            Action(_("Explorer"), partial(push, routes.Explorer(position)), "network"),
            self._review_action(),
        ]
        helped = [replace(each, run=partial(self._go_with_help, each.run)) for each in actions]
        self.popups.open(Menu("play on", helped))

    def _go_with_help(self, go: Callable[[], object]) -> None:
        if self.route.own is not None:
            self.launcher.sessions.mark_helped(self.route.own)
        go()

    def _choose(self, cell: int) -> None:
        if child := next((each for each in self.tree.node.children if each.move == cell), None):
            self.tree.follow(child)
        else:
            self.popups.toast(_("To try a move of your own, play on from here."))
