"""The tab in which comments are read and written, and marks are put on the board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from plyground.records import editing
from plyground.records.formats.sgf.node import Node
from plyground.ui.boards.board import Marks
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button, button_width
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.text_area import TextArea
from plyground.ui.kit.theme import BODY, GAP, STRONG
from plyground.ui.screens.study.tab import StudyTab

MARKS = {"TR": "△", "SQ": "□", "CR": "○", "MA": "×", editing.LETTER: "A", editing.NUMBER: "1"}
MIN_LINES = 4


@dataclass(eq=False)
class NotesTab(StudyTab):
    arrange: Callable[[], object]

    def __post_init__(self) -> None:
        self._tool = ""
        self._area: tuple[Node, TextArea] | None = None

    def marks(self, record: Marks) -> Marks:
        return replace(record, offers_moves=record.offers_moves and not self._tool)

    def choose(self, cell: int) -> None:
        if self._tool:
            self.study.edit(partial(editing.toggle_mark, cell=cell, tool=self._tool))
        else:
            self.play(cell)

    def draw(self, frame: Frame, column: Box) -> None:
        row, node = column.take_top(FORM_ROW, GAP), self.tree.node
        arrange = Action(_("Arrange"), self.arrange, key="arrange notes")
        corner = row.take_right(button_width(frame, arrange) - GAP, GAP)
        tools = {"": _("Move")} | MARKS
        segments(frame, row, "tool", tools, self._tool, partial(setattr, self, "_tool"))
        button(frame, corner, arrange)
        for key, style in (("N", STRONG), ("GC", BODY)):
            if text := node.text(key):
                frame.paragraph(_shortened(text), column, style)
                column.take_top(GAP)
        if self._area is None or self._area[0] is not node:
            self._area = node, TextArea(node.text("C"), partial(self._set_comment, node))
        if len(text := self._area[1].text) > TextArea.max_length:
            frame.paragraph(_shortened(text), column)
        else:
            box = column.take_top(max(column.h - 1, MIN_LINES * BODY.line))
            self._area[1].draw(frame, box, _("Write a comment on this move"), "comment")

    def _set_comment(self, node: Node, text: str) -> None:
        self.study.edit(lambda _tree: node.set_text("C", text), subject=node)


def _shortened(text: str) -> str:
    return text[: TextArea.max_length] + "…" * (len(text) > TextArea.max_length)
