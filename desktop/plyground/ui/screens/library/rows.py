"""The list of games, which may be hundreds of thousands long."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from plyground.games import Side
from plyground.records.library.store import Entry
from plyground.ui import captions
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token, thumbnail
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Control, Frame, Scroll
from plyground.ui.kit.buttons import icon_button, tinted
from plyground.ui.kit.controls import ACTIVATING_KEYS
from plyground.ui.kit.theme import BODY, GAP, PAD, PANEL_CORNER, SMALL, STRONG
from plyground.ui.screens.library.paged_games import PagedGames

KEY = "games"
CARD = 112
NARROWEST_CARD = 370
TOKEN = 16
BUTTON = 32
OnEntry = Callable[[Entry], object]


class GameList:
    """A scrolling grid of cards. To the keyboard it is one control, with a cursor."""

    def __init__(self, pages: PagedGames, open_: OnEntry, delete: OnEntry, review: OnEntry) -> None:
        self._pages, self._open, self._delete, self._review = pages, open_, delete, review
        self._scroll = Scroll()
        self._cursor, self._columns = 0, 1

    def rewind(self) -> None:
        self._scroll.offset = self._cursor = 0

    def draw(self, frame: Frame, box: Box) -> None:
        total, pitch = self._pages.total or 0, CARD + GAP
        columns = self._columns = max(int((box.w + GAP) // (NARROWEST_CARD + GAP)), 1)
        self._cursor = min(self._cursor, total - 1)
        keys = partial(self._press_key, frame)
        control = Control(_("Games"), Box(box), KEY, is_default=True, press_key=keys)
        has_focus = frame.add(control, ring=None).focused
        shown = []
        for row, strip in frame.rows(self._scroll, box, KEY, math.ceil(total / columns), pitch):
            cards = strip.take_top(CARD).columns(columns)
            for index, card in zip(range(row * columns, total), cards, strict=False):
                shown.append(index)
                if (entry := self._pages.entry(index)) is None:
                    frame.panel(card)
                else:
                    self._card(frame, Box(card), entry)
                if has_focus and index == self._cursor:
                    frame.outline(card, frame.theme.text, PANEL_CORNER)
        self._pages.set_visible(range(shown[0], shown[-1] + 1) if shown else range(0))

    def _card(self, frame: Frame, box: Box, entry: Entry) -> None:
        theme, view, info = frame.theme, view_for(entry.game), entry.info
        players = {side: captions.player(view, info, side, entry.has_specs) for side in Side}
        label, key = " – ".join(name for name, _detail in players.values()), f"game {entry.id}"
        open_ = partial(self._open, entry)
        state = frame.add(Control(label, Box(box), key, focusable=False, activate=open_))
        frame.fill(box, tinted(frame, theme.panel, state), PANEL_CORNER)
        inside = box.inset(GAP)
        picture = inside.take_left(inside.h, PAD * 0.75)
        frame.put(thumbnail(entry.game, entry.board, frame.px(picture.w)), picture.center)
        corner = Box(inside).take_right(BUTTON).take_top(BUTTON)
        inside = inside.centred(inside.w, 2 * BODY.line + 2 * SMALL.line + GAP / 2)
        for side, (name, detail) in players.items():
            row = inside.take_top(BODY.line)
            row.take_right(BUTTON)
            side_token(frame, row.take_left(TOKEN, GAP), view, side)
            style = STRONG if side is info.winner else BODY
            room = row.w - min(frame.width(detail, SMALL) + GAP, row.w / 3)
            frame.text(name, row.take_left(min(frame.width(name, style), room), GAP), style)
            frame.text_parts(detail, row, SMALL, theme.muted)
        inside.take_top(GAP / 2)
        outcome = captions.result(view, info, entry.is_own), captions.length(entry.moves)
        frame.text_parts(" · ".join(outcome), inside.take_top(SMALL.line), SMALL)
        about = f"{_(view.title)} {view.size_name()}", info.date, info.event
        frame.text_parts(" · ".join(filter(None, about)), inside, SMALL, theme.muted)
        below = corner.move(0, BUTTON)
        if frame.controls.hovered in (key, f"{key} delete", f"{key} review"):
            review = Action(
                _("Queue for review"),
                partial(self._review, entry),
                "chart-line",
                key=f"{key} review",
            )
            icon_button(frame, below, review, focusable=False)
            delete = partial(self._delete, entry)
            action = Action(_("Delete"), delete, "trash-2", key=f"{key} delete")
            icon_button(frame, corner, action, focusable=False)
        elif entry.is_reviewed:
            frame.icon("chart-line", below.center, theme.accent)

    def _press_key(self, frame: Frame, key: int) -> bool:
        total, scroll, pitch = self._pages.total or 0, self._scroll, CARD + GAP
        page = self._columns * max(int(scroll.box.h // pitch), 1) if scroll.box else 1
        steps = {pygame.K_LEFT: -1, pygame.K_UP: -self._columns, pygame.K_PAGEUP: -page}
        steps |= {pygame.K_RIGHT: 1, pygame.K_DOWN: self._columns, pygame.K_PAGEDOWN: page}
        steps |= {pygame.K_HOME: -total, pygame.K_END: total}
        if key not in (*steps, *ACTIVATING_KEYS, pygame.K_DELETE, pygame.K_u):
            return False
        if frame.controls.focus != KEY and abs(steps.get(key, 0)) <= self._columns:
            # The first key only shows where the cursor is, among the games in sight.
            first = math.ceil(scroll.offset / pitch) * self._columns
            self._cursor = self._cursor if first <= self._cursor < first + page else first
        elif key in steps:
            self._cursor = max(0, min(self._cursor + steps[key], total - 1))
            scroll.reveal_span(self._cursor // self._columns * pitch, CARD)
        elif entry := self._pages.entry(self._cursor):
            {pygame.K_DELETE: self._delete, pygame.K_u: self._review}.get(key, self._open)(entry)
        return True
