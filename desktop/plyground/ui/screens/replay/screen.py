"""The replay: a recorded game with its comments and variations, and ways to go on from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from plyground.games import Position, Side
from plyground.records.tree import GameTree
from plyground.spec import HUMAN
from plyground.ui import captions, routes
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import SPACE, board_layout, take_footer
from plyground.ui.components.header import Header
from plyground.ui.components.move_list import tree_stepping_row
from plyground.ui.components.player_card import card_boxes, player_card
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.menu import Menu
from plyground.ui.kit.theme import SMALL
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.screens.replay.panel import ReplayPanel
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SettingsStore


class ReplayScreen(Screen):
    def __init__(
        self,
        route: routes.Replay,
        header: Header,
        navigator: Navigator,
        popups: Popups,
        settings: SettingsStore,
        launcher: GameLauncher,
        exporter: Exporter,
    ) -> None:
        self._header, self._navigator, self._popups = header, navigator, popups
        self._settings, self._launcher = settings, launcher
        record, self._id, self._own = route.record, route.game_id, route.own
        self._has_specs = route.has_specs
        self.record, self.tree = record, GameTree.from_record(record)
        self._view, self._board = view_for(record.game), Board()
        self._panel = ReplayPanel(record, self.tree, self._own is not None)
        if self._panel.has_commentary and self._own is None:
            self.tree.seek(0)  # A problem or a lesson must not open at its answer.
        self._sharing = ShareMenu(exporter, popups, lambda: self.tree, self._shown, record)

    def press_key(self, key: int) -> bool:
        return self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        position, marks = self._shown()
        header, board, column, tabs = board_layout(frame, position)
        self._board.draw(frame, board, position, marks, self._choose, is_default=False)
        for side, box in zip(Side, card_boxes(column), strict=True):
            self._player(frame, box, side)
        column.take_top(SPACE)
        buttons, arrows = take_footer(column)
        button_row(frame, buttons, self._actions())
        tree_stepping_row(frame, arrows, self.tree)
        self._panel.draw(frame, tabs)
        self._draw_header(frame, header)

    def _draw_header(self, frame: Frame, strip: Box) -> None:
        extras = [self._sharing.button]
        if self._id is not None:
            extras.append(Action(_("Delete"), partial(self._delete, self._id), "trash-2"))
        room = self._header.draw_for_game(frame, strip, self._view, extras)
        frame.text_parts(self._view.describe(), room, SMALL, frame.theme.muted)

    def _player(self, frame: Frame, box: Box, side: Side) -> None:
        tree, info, is_own = self.tree, self.tree.info, self._own is not None
        name, detail = captions.player(self._view, info, side, self._has_specs)
        if info.winner is side:
            detail = " · ".join(filter(None, (detail, captions.result(self._view, info, is_own))))
        has_turn = tree.position.to_move is side and tree.next_node is not None
        player_card(frame, box, self._view, side, name, detail, tree.counts, has_turn)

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
        if self._own is None or self.record.info.result:
            return [self._review_action(), replace(play_on, primary=True)]
        resume = partial(self._launcher.resume, self._own)
        return [play_on, Action(_("Continue"), resume, "history", primary=True)]

    def _review_action(self) -> Action:
        review = partial(self._navigator.push, routes.Review(self.tree, self._own is not None))
        has_moves = bool(self.record.moves)
        return Action(_("Review"), review, "chart-line", has_moves, shortcuts=(pygame.K_u,))

    def _open_play_menu(self) -> None:
        push, position = self._navigator.push, self.tree.position
        start = partial(self._launcher.start_at, self.tree)
        first, second = (_("Play as {side}").format(side=self._view.side_name(s)) for s in Side)
        watched = self._settings.setup_of(self.record.kind).watching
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
        self._popups.open(Menu("play on", helped))

    def _go_with_help(self, go: Callable[[], object]) -> None:
        if self._own is not None:
            self._launcher.sessions.mark_helped(self._own)
        go()

    def _choose(self, cell: int) -> None:
        if child := next((each for each in self.tree.node.children if each.move == cell), None):
            self.tree.follow(child)
        else:
            self._popups.toast(_("To try a move of your own, play on from here."))

    def _delete(self, game_id: int) -> None:
        self._navigator.replace(routes.Library(delete=game_id))
