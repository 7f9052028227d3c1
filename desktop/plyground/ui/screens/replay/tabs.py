"""The side panel of a replay: the comment, the moves, the game's information, the variations."""

from collections.abc import Callable

from plyground.records.formats import sgf
from plyground.records.record import Record
from plyground.records.tree import GameTree
from plyground.ui import captions, words
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import MoveList
from plyground.ui.components.variations import VariationBar
from plyground.ui.i18n import N_, _
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, PAD, SMALL, SMALL_STRONG

MAX_COMMENT = 20_000
INFO_LABELS = {
    "RO": N_("Round"),
    "PC": N_("Place"),
    "OT": N_("Time allowed"),
    "AN": N_("Commentary"),
    "SO": N_("Source"),
    "CP": N_("Copyright"),
}


class Tabs:
    def __init__(self, record: Record, tree: GameTree, is_own: bool) -> None:
        self._record, self._tree, self._is_own = record, tree, is_own
        self._view, self._variations = view_for(record.game), VariationBar()
        has_comments = any(node.comment for node in tree.root.walk())
        self.has_commentary = tree.has_variations or has_comments
        self._tabs: dict[str, Callable[[Frame, Box, float], None]] = {}
        if has_comments:
            self._tabs[N_("Comment")] = self._comment
        self._tabs |= {N_("Moves"): self._moves, N_("About"): self._about}
        is_odd = record.notes and not self.has_commentary
        self._tab = "About" if is_odd else next(iter(self._tabs))
        self._scroll, self._list = Scroll(), MoveList(Scroll())
        self._scrolled: object = None

    def draw(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        inside = box.inset(PAD)
        labels = {name: _(name) for name in self._tabs}
        segments(frame, inside.take_top(FORM_ROW, GAP * 1.5), "tab", labels, self._tab, self._show)
        tree = self._tree
        self._variations.draw(frame, inside, tree, tree.follow, tree.return_to_main_line)
        if tree.fault:
            frame.paragraph(words.cause(tree.fault), inside, BODY, frame.theme.danger)
        if self._scrolled != (self._tab, tree.node):
            self._scrolled, self._scroll.offset = (self._tab, tree.node), 0
        scroll = self._list.scroll if self._tab == "Moves" else self._scroll
        with frame.scrolling(scroll, inside, "tab") as column:
            self._tabs[self._tab](frame, column, inside.h)

    def _show(self, tab: str) -> None:
        self._tab = tab

    def _comment(self, frame: Frame, column: Box, _height: float) -> None:
        if comment := self._tree.node.comment:
            frame.paragraph(comment[:MAX_COMMENT] + "…" * (len(comment) > MAX_COMMENT), column)
        else:
            frame.paragraph(_("No comment on this move."), column, BODY, frame.theme.muted)

    def _moves(self, frame: Frame, column: Box, height: float) -> None:
        self._list.draw(frame, column, height, self._tree, self._tree.seek)

    def _about(self, frame: Frame, column: Box, _height: float) -> None:
        record, root = self._record, self._tree.root.properties
        info = {
            _("Result"): captions.result(self._view, record.info, self._is_own),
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
