"""What the user is told about an import: its counts, and what could not be read."""

from plyground.records.errors import RecordError
from plyground.records.library.importing import ImportStats
from plyground.ui import words
from plyground.ui.i18n import _
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import PAD, SMALL

MOST_LISTED = 100
LONGEST_PATH = 150


def import_summary(tally: ImportStats) -> str:
    parts = {
        _("{count} added"): tally.added,
        _("{count} there already"): tally.duplicates or None,
        _("{count} failed"): tally.failed or None,
        _("names guessed: {count}"): tally.guessed or None,
        _("files without a game: {count}"): tally.skipped or None,
    }
    return " · ".join(text.format(count=f"{n:,}") for text, n in parts.items() if n is not None)


class ProblemsDialog(Dialog):
    width = 680

    def __init__(self, tally: ImportStats) -> None:
        super().__init__()
        self._tally = tally

    @property
    def title(self) -> str:
        return _("What could not be read")

    def body(self, frame: Frame, column: Box) -> None:
        listed = self._tally.problems[:MOST_LISTED]
        for index, found in enumerate(listed):
            assert isinstance(found.item, RecordError)
            place = (
                found.file if len(found.file) < LONGEST_PATH else "…" + found.file[-LONGEST_PATH:]
            )
            if found.number > 1:
                place += " · " + _("game {number}").format(number=f"{found.number:,}")
            column.take_top(PAD * 0.75 if index else 0)
            frame.paragraph(place, column, SMALL, frame.theme.muted)
            frame.paragraph(words.sentence(found.item.note), column)
        if more := self._tally.failed - len(listed):
            column.take_top(PAD)
            frame.paragraph(_("And {count} more.").format(count=f"{more:,}"), column)
