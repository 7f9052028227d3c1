"""Lays a replay out, and leads from it to the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground.games import Position, Side
from plyground.play.replay import Replay
from plyground.records import steps
from plyground.records.library.store import StoredGame
from plyground.records.record import Record
from plyground.spec import HUMAN
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import SPACE, board_layout
from plyground.ui.components.header import game_header
from plyground.ui.components.move_list import stepping_row
from plyground.ui.components.player_card import card_boxes, player_card
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.menu import Menu
from plyground.ui.kit.theme import CONTROL, GAP, SMALL
from plyground.ui.screens.library import captions
from plyground.ui.screens.replay.tabs import Tabs
from plyground.ui.services.sharing import Sharing
from plyground.ui.shell import Screen

if TYPE_CHECKING:
    from plyground.ui.app import App


class ReplayScreen(Screen):
    """`own` is given for a game that was played here."""

    def __init__(
        self, app: "App", record: Record, game_id: int | None, own: StoredGame | None
    ) -> None:
        self._app, self._id, self._own = app, game_id, own
        self.replay = Replay(record)
        self._view, self._board = view_for(record.game), Board()
        self._tabs = Tabs(self.replay, own is not None)
        self._sharing = Sharing(app, lambda: record, self._shown)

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
        self._header(frame, header)

    def _header(self, frame: Frame, strip: Box) -> None:
        extras = [self._sharing.button]
        if self._id is not None:
            extras.append(Action(_("Delete"), partial(self._delete, self._id), "trash-2"))
        back = _("Library"), self._app.open_library
        room = game_header(self._app, frame, strip, self._view, extras, back)
        frame.clause(self._view.describe(), room, SMALL, frame.theme.muted)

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
            review = partial(self._app.review, record, self._own is not None)
            return [
                Action(_("Review"), review, "chart-line", bool(record.moves), False, (pygame.K_u,)),
                Action(play_on, self._offer, "play", can_play, primary=True, key="play on"),
            ]
        resume = Action(
            _("Continue"), partial(self._app.resume, self._own), "history", primary=True
        )
        return [Action(play_on, self._offer, "play", can_play, key="play on"), resume]

    def _offer(self) -> None:
        app, position = self._app, self.replay.scene.position
        start = partial(app.start_at, position)
        first, second = (_("Play as {side}").format(side=self._view.side_name(s)) for s in Side)
        watched = app.setup_of(self.replay.record.kind).watching
        actions = [
            Action(first, partial(start, HUMAN, None), "play"),
            Action(second, partial(start, None, HUMAN), "play"),
            Action(_("Two people"), partial(start, HUMAN, HUMAN), "hand"),
            Action(_("Watch"), partial(start, *watched), "eye"),
            Action(_("Analyse"), partial(app.analyse, position, self), "scan-search"),
            Action(_("Explorer"), partial(app.explore, position, self), "network"),
            Action(
                _("Review"), partial(app.review, self.replay.record, bool(self._own)), "chart-line"
            ),
        ]
        app.open(Menu("play on", [replace(a, run=partial(self._away, a.run)) for a in actions]))

    def _away(self, go: Callable[[], object]) -> None:
        if self._own is not None:
            self._app.count_as_help(self._own)
        go()

    def _choose(self, cell: int) -> None:
        for child in self.replay.node.children:
            if child.move is not None and child.move & steps.CELL == cell:
                self.replay.follow(child)
                return
        self._app.say(_("To try a move of your own, play on from here."))

    def _delete(self, game_id: int) -> None:
        self._app.open_library()
        self._app.library_screen.delete(game_id)
