"""Lays a replay out, and leads from it to the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from plyground.games import Position, Side
from plyground.play.replay import Replay
from plyground.records import steps
from plyground.spec import HUMAN
from plyground.ui import captions, routes
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import SPACE, board_layout
from plyground.ui.components.header import Header
from plyground.ui.components.move_list import stepping_row
from plyground.ui.components.player_card import card_boxes, player_card
from plyground.ui.components.share_menu import ShareMenu
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.menu import Menu
from plyground.ui.kit.theme import CONTROL, GAP, SMALL
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.screens.replay.tabs import Tabs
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
        self.replay = Replay(record)
        self._view, self._board = view_for(record.game), Board()
        self._tabs = Tabs(self.replay, self._own is not None)
        self._sharing = ShareMenu(exporter, popups, lambda: record, self._shown)

    def press_key(self, key: int) -> bool:
        return self._sharing.press_key(key)

    def draw(self, frame: Frame) -> None:
        replay, (position, marks) = self.replay, self._shown()
        header, board, column, tabs = board_layout(frame, position)
        self._board.draw(frame, board, position, marks, self._choose, is_default=False)
        for side, box in zip(Side, card_boxes(column), strict=True):
            self._player(frame, box, side)
        column.take_top(SPACE)
        arrows = column.take_bottom(CONTROL - GAP / 2, GAP)
        button_row(frame, column.take_bottom(CONTROL, SPACE), self._actions())
        last = len(replay.line) - 1
        count = f"{replay.numbers[replay.cursor]:,} / {replay.numbers[last]:,}"
        stepping_row(frame, arrows, replay.cursor, last, replay.seek, count)
        self._tabs.draw(frame, tabs)
        self._draw_header(frame, header)

    def _draw_header(self, frame: Frame, strip: Box) -> None:
        extras = [self._sharing.button]
        if self._id is not None:
            extras.append(Action(_("Delete"), partial(self._delete, self._id), "trash-2"))
        room = self._header.draw_for_game(frame, strip, self._view, extras)
        frame.text_parts(self._view.describe(), room, SMALL, frame.theme.muted)

    def _player(self, frame: Frame, box: Box, side: Side) -> None:
        facts, scene, is_own = self.replay.record.info, self.replay.scene, self._own is not None
        name, detail = captions.player(self._view, facts, side, is_own)
        if facts.winner is side:
            detail = " · ".join(filter(None, (detail, captions.result(self._view, facts, is_own))))
        has_turn = scene.position.to_move is side and self.replay.cursor < len(self.replay.line) - 1
        player_card(frame, box, self._view, side, name, detail, scene.counts, has_turn)

    def _shown(self) -> tuple[Position, Marks]:
        node, position = self.replay.node, self.replay.scene.position
        labels = node.labels(position.rows)
        ways = {
            steps.move_of(child.move, position.pass_move): (steps.side_of(child.move), number)
            for number, child in reversed(list(enumerate(self.replay.variations, start=1)))
            if child.move is not None
        }
        ways.pop(position.pass_move, None)
        labels = {cell: str(number) for cell, (_side, number) in ways.items()} | labels
        ghosts = {cell: side for cell, (side, _number) in ways.items()}
        return position, Marks(shapes=node.shapes(position.rows), labels=labels, ghosts=ghosts)

    def _actions(self) -> list[Action]:
        can_play = self.replay.scene.position.to_move is not None
        play_on = _("Play on from here")
        if self._own is None or self.replay.record.info.result:
            record = self.replay.record
            review = partial(self._navigator.push, routes.Review(record, self._own is not None))
            return [
                Action(_("Review"), review, "chart-line", bool(record.moves), False, (pygame.K_u,)),
                Action(play_on, self._offer, "play", can_play, primary=True, key="play on"),
            ]
        resume = Action(
            _("Continue"), partial(self._launcher.resume, self._own), "history", primary=True
        )
        return [Action(play_on, self._offer, "play", can_play, key="play on"), resume]

    def _offer(self) -> None:
        push, position = self._navigator.push, self.replay.scene.position
        start = partial(self._launcher.start_at, position)
        first, second = (_("Play as {side}").format(side=self._view.side_name(s)) for s in Side)
        watched = self._settings.setup_of(self.replay.record.kind).watching
        actions = [
            Action(first, partial(start, HUMAN, None), "play"),
            Action(second, partial(start, None, HUMAN), "play"),
            Action(_("Two people"), partial(start, HUMAN, HUMAN), "hand"),
            Action(_("Watch"), partial(start, *watched), "eye"),
            Action(_("Analyse"), partial(push, routes.Analysis(position)), "scan-search"),
            Action(_("Explorer"), partial(push, routes.Explorer(position)), "network"),
            Action(
                _("Review"),
                partial(push, routes.Review(self.replay.record, bool(self._own))),
                "chart-line",
            ),
        ]
        self._popups.open(
            Menu("play on", [replace(a, run=partial(self._away, a.run)) for a in actions])
        )

    def _away(self, go: Callable[[], object]) -> None:
        if self._own is not None:
            self._launcher.sessions.mark_helped(self._own)
        go()

    def _choose(self, cell: int) -> None:
        for child in self.replay.node.children:
            if child.move is not None and child.move & steps.CELL == cell:
                self.replay.follow(child)
                return
        self._popups.toast(_("To try a move of your own, play on from here."))

    def _delete(self, game_id: int) -> None:
        self._navigator.replace(routes.Library(delete=game_id))
