"""The side panel of a replay: the comment, the moves, the game's information, the variations."""

from functools import partial

from plyground.records.formats import sgf
from plyground.records.record import Record
from plyground.records.tree import GameTree
from plyground.ui import captions, words
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import MoveList
from plyground.ui.components.tab_panel import Tab, TabPanel
from plyground.ui.components.variations import VariationBar
from plyground.ui.i18n import N_, _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, SMALL, SMALL_STRONG

MAX_COMMENT = 20_000
INFO_LABELS = {
    "RO": N_("Round"),
    "PC": N_("Place"),
    "OT": N_("Time allowed"),
    "AN": N_("Commentary"),
    "SO": N_("Source"),
    "CP": N_("Copyright"),
}


class ReplayPanel:
    def __init__(self, record: Record, tree: GameTree, is_own: bool) -> None:
        self._record, self._tree, self._is_own = record, tree, is_own
        self._view, self._variations = view_for(record.game), VariationBar()
        has_comments = any(node.comment for node in tree.root.walk())
        self.has_commentary = tree.has_variations or has_comments
        opens_on_notes = record.notes and not self.has_commentary
        self._panel = TabPanel("About" if opens_on_notes else "Comment", "Moves")
        moves = partial(MoveList(self._panel.scrolls["Moves"]).draw, tree, tree.seek)
        self._tabs: dict[str, Tab] = {N_("Comment"): self._comment} if has_comments else {}
        self._tabs |= {N_("Moves"): moves, N_("About"): self._about}
        self._node = tree.node

    def draw(self, frame: Frame, box: Box) -> None:
        tree, inside = self._tree, self._panel.draw_frame(frame, box, self._tabs)
        self._variations.draw(frame, inside, tree, tree.follow, tree.return_to_main_line)
        if self._node is not tree.node:
            self._node, self._panel.scrolls["Comment"].offset = tree.node, 0
        self._panel.draw_tab(frame, inside)

    def _comment(self, frame: Frame, column: Box, _height: float) -> None:
        if comment := self._tree.node.comment:
            frame.paragraph(comment[:MAX_COMMENT] + "…" * (len(comment) > MAX_COMMENT), column)
        else:
            frame.paragraph(_("No comment on this move."), column, BODY, frame.theme.muted)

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
