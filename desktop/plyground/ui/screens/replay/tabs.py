"""The side panel of a replay: the comment with the variations, the moves, and the facts."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.play.replay import Replay
from plyground.records import steps
from plyground.records.tree import Node
from plyground.ui import captions, words
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import Item, MoveList
from plyground.ui.i18n import N_, _
from plyground.ui.kit.buttons import Action, button, button_width
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, PAD, SMALL, SMALL_STRONG

LONGEST_COMMENT = 20_000
MOST_VARIATIONS = 60
CHIP = 32
FACTS = {
    "RO": N_("Round"),
    "PC": N_("Place"),
    "OT": N_("Time allowed"),
    "AN": N_("Commentary"),
    "SO": N_("Source"),
    "CP": N_("Copyright"),
}


class Tabs:
    def __init__(self, replay: Replay, is_own: bool) -> None:
        self._replay, self._is_own = replay, is_own
        self._view = view_for(replay.record.game)
        self._tabs: dict[str, Callable[[Frame, Box, float], None]] = {}
        if replay.has_commentary:
            self._tabs[N_("Comment")] = self._comment
        self._tabs |= {N_("Moves"): self._moves, N_("About"): self._about}
        is_odd = replay.record.notes and not replay.has_commentary
        self._tab = "About" if is_odd else next(iter(self._tabs))
        self._scroll, self._list = Scroll(), MoveList(Scroll())
        self._scrolled: object = None

    def draw(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        inside = box.inset(PAD)
        labels = {name: _(name) for name in self._tabs}
        segments(frame, inside.take_top(FORM_ROW, GAP * 1.5), "tab", labels, self._tab, self._show)
        if self._scrolled != (self._tab, self._replay.node):
            self._scrolled, self._scroll.offset = (self._tab, self._replay.node), 0
        scroll = self._list.scroll if self._tab == "Moves" else self._scroll
        with frame.scrolling(scroll, inside, "tab") as column:
            self._tabs[self._tab](frame, column, inside.h)

    def _show(self, tab: str) -> None:
        self._tab = tab

    def _comment(self, frame: Frame, column: Box, _height: float) -> None:
        replay, theme = self._replay, frame.theme
        chips = [
            Action(
                f"{number} · {self._name(node)}",
                partial(replay.follow, node),
                "git-branch",
                shortcuts=(pygame.K_0 + number,) if number < 10 else (),
            )
            for number, node in enumerate(replay.variations[:MOST_VARIATIONS], start=1)
        ]
        if not replay.is_on_main_line:
            back = replay.back_to_main_line
            chips.append(Action(_("Main line"), back, "undo-2", shortcuts=(pygame.K_0,)))
        row = Box(0, 0, 0, 0)
        for chip in chips:
            if row.w < (width := button_width(frame, chip)):
                row = column.take_top(CHIP, GAP)
            button(frame, row.take_left(width, GAP), chip)
        if replay.scene.fault:
            frame.paragraph(words.cause(replay.scene.fault), column, BODY, theme.danger)
        if comment := replay.node.comment:
            frame.paragraph(
                comment[:LONGEST_COMMENT] + "…" * (len(comment) > LONGEST_COMMENT), column
            )
        elif not chips:
            frame.paragraph(_("No comment on this move."), column, BODY, theme.muted)

    def _moves(self, frame: Frame, column: Box, height: float) -> None:
        replay = self._replay

        def item(index: int) -> Item:
            node, parent = replay.line[index + 1], replay.line[index]
            side = None if node.move is None else steps.side_of(node.move)
            icon = "message-square-text" if "C" in node.properties else None
            icon = "git-branch" if len(parent.children) > 1 else icon
            return Item(replay.numbers[index + 1], side, self._name(node), icon)

        count = len(replay.line) - 1
        self._list.draw(frame, column, height, self._view, count, item, replay.cursor, replay.seek)

    def _about(self, frame: Frame, column: Box, _height: float) -> None:
        record, root = self._replay.record, self._replay.line[0]
        facts = {
            _("Result"): captions.result(self._view, record.info, self._is_own),
            _("Date"): record.info.date,
            _("Event"): record.info.event,
            _("Game"): f"{self._view.describe()} · {captions.length(len(record.moves))}",
            **{_(label): root.word(key) for key, label in FACTS.items()},
        }
        notes = "\n".join(map(words.sentence, record.notes))
        for label, text in ({_("Note"): notes} | facts).items():
            if text:
                frame.text(label, column.take_top(SMALL.line), SMALL_STRONG, frame.theme.muted)
                frame.paragraph(text, column)
                column.take_top(GAP)

    def _name(self, node: Node) -> str:
        if node.move is None:
            return _("Set-up") if node.steps else "…"
        position = self._replay.scene.position
        return words.move_name(position, steps.move_of(node.move, position.pass_move))
