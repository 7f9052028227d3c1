"""The tab with the players and the other facts of a game, each of which can be changed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from plyground.errors import Note, PlygroundError
from plyground.games import Side
from plyground.records import editing
from plyground.ui import captions, words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Editor, Frame
from plyground.ui.kit.inputs import field, form_row
from plyground.ui.kit.theme import BODY, GAP, SMALL, SMALL_STRONG, STRONG
from plyground.ui.screens.study.tab import StudyTab

PLAYERS = {Side.FIRST: ("PB", "BR"), Side.SECOND: ("PW", "WR")}
LABELS = {
    "RE": N_("Result"),
    editing.KOMI: N_("Komi"),
    "DT": N_("Date"),
    "EV": N_("Event"),
    "RO": N_("Round"),
    "PC": N_("Place"),
    "OT": N_("Time allowed"),
    "AN": N_("Commentary"),
    "SO": N_("Source"),
    "CP": N_("Copyright"),
}
EXAMPLES = {"RE": "B+3.5, W+R, Draw", "DT": "YYYY-MM-DD"}


@dataclass(eq=False)
class AboutTab(StudyTab):
    notes: Sequence[Note]
    """What had to be assumed in reading the record."""
    is_own: bool

    def __post_init__(self) -> None:
        self._editors: dict[str, Editor] = {}
        self._problems: dict[str, str] = {}
        self._version = self.study.version

    def draw(self, frame: Frame, column: Box) -> None:
        if self._version != self.study.version:
            self._version, self._editors, self._problems = self.study.version, {}, {}
        record = self.study.record
        summary = (
            captions.result(self.view, record.info, self.is_own),
            captions.length(len(record.moves)),
        )
        frame.paragraph(" · ".join(summary), column, STRONG)
        column.take_top(GAP)
        if self.notes:
            frame.text(_("Note"), column.take_top(SMALL.line), SMALL_STRONG, frame.theme.muted)
            frame.paragraph("\n".join(map(words.sentence, self.notes)), column)
            column.take_top(GAP)
        for side, (name, rank) in PLAYERS.items():
            row = form_row(frame, column, self.view.side_name(side))
            if self.study.has_specs:  # Ratings and results go by them, so they stay.
                player = captions.player(self.view, record.info, side, has_specs=True)
                frame.text_parts(" · ".join(filter(None, player)), row, BODY)
                continue
            corner = row.take_right(row.w * 0.3, GAP / 2)
            self._field(frame, row, name, _("Name"))
            self._field(frame, corner, rank, _("Rank"))
        for key in filter(self._has, LABELS):
            self._field(frame, form_row(frame, column, _(LABELS[key])), key, EXAMPLES.get(key, ""))
            frame.paragraph(self._problems.get(key, ""), column, SMALL, frame.theme.danger)

    def _has(self, key: str) -> bool:
        if key == editing.KOMI:
            return self.position.game.scorer is not None
        return self.tree.has_sgf_form or key not in editing.SGF_FACTS

    def _field(self, frame: Frame, box: Box, key: str, example: str) -> None:
        if key not in self._editors:
            text = editing.fact(self.tree, key)
            self._editors[key] = Editor(text, partial(self._set, key, text))
        field(frame, box, self._editors[key], example, is_wrong=key in self._problems, key=key)

    def _set(self, key: str, before: str, text: str) -> None:
        """Stores the text or, while that makes no sense, what the field had before."""
        self._problems.pop(key, None)
        try:
            self.study.edit(partial(editing.set_fact, key=key, text=text), subject=key)
        except PlygroundError as error:
            self._problems[key] = words.cause(error)
            with suppress(PlygroundError):
                self.study.edit(partial(editing.set_fact, key=key, text=before), subject=key)
        self._version = self.study.version
