"""The dialogs that list the keys and explain a game's rules."""

from plyground.games import new_game
from plyground.ui.boards.painter import picture
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import N_, _
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, MARGIN, PAD, SMALL, SMALL_STRONG

KEYS = {
    N_("Everywhere"): (
        ("Tab", N_("Next control")),
        ("Enter", N_("Press it")),
        ("← →", N_("Change a value")),
        ("PgUp PgDn", N_("Scroll")),
        ("Esc", N_("Back")),
        ("M", N_("Mute")),
        ("?", N_("Keys")),
        ("R", N_("Rules")),
        ("F2", N_("Settings")),
        ("F11", N_("Full screen")),
    ),
    N_("Playing"): (
        ("← ↑ → ↓", N_("Move the cursor")),
        ("Enter", N_("Play there")),
        ("Z", N_("Undo")),
        ("Y", N_("Redo")),
        ("H", N_("Hint")),
        ("G", N_("Move now")),
        ("P", N_("Pass")),
        ("X", N_("Resign")),
        ("A", N_("Accept the count")),
        ("B", N_("Resume play")),
    ),
    N_("At the board"): (
        ("N", N_("New game")),
        ("E", N_("Estimate the territory")),
        (",", N_("Previous move")),
        (".", N_("Next move")),
        ("Home", N_("First move")),
        ("End", N_("Last move")),
        ("V", N_("Show its thinking")),
        ("W", N_("Why this move?")),
        ("I", N_("Analyse")),
        ("O", N_("Explorer")),
        ("U", N_("Review")),
    ),
    N_("Watching"): (("Space", N_("Pause")), ("S", N_("Step")), ("T", N_("Take over"))),
    N_("Explorer"): (
        ("Space", N_("Run")),
        ("← →", N_("Step")),
        ("S", N_("Speed")),
        ("+ − 0", N_("Zoom")),
        ("F", N_("Fold or unfold")),
        ("N", N_("Next")),
    ),
    N_("Records"): (
        ("Ctrl+L", N_("Library")),
        ("Ctrl+O", N_("Import games")),
        ("Ctrl+V", N_("Paste a game")),
        ("Ctrl+C", N_("Copy the game")),
        ("Ctrl+S", N_("Save the game")),
        ("Ctrl+F", N_("Search by name")),
        ("Delete", N_("Delete")),
        ("1 – 9", N_("Follow a variation")),
        ("0", N_("Main line")),
    ),
}
KEY_COLUMNS = (("Everywhere", "Explorer"), ("Playing", "Watching"), ("At the board", "Records"))
KEY_ROW = 25
KEY_CAP = 88
PICTURE = 128


class KeysDialog(Dialog):
    title = N_("Keys")
    width = 760

    def body(self, frame: Frame, column: Box) -> None:
        thirds = column.columns(len(KEY_COLUMNS), PAD)
        for third, headings in zip(thirds, KEY_COLUMNS, strict=True):
            for heading in headings:
                frame.text(_(heading), third.take_top(KEY_ROW), SMALL_STRONG, frame.theme.accent)
                for key, meaning in KEYS[heading]:
                    row = third.take_top(KEY_ROW)
                    cap = row.take_left(KEY_CAP, GAP).inset(0, 2)
                    cap.w = min(frame.width(key, SMALL_STRONG) + PAD, cap.w)
                    frame.fill(cap, frame.theme.raised, 5)
                    frame.text(key, cap, SMALL_STRONG, align="centre")
                    frame.text(_(meaning), row, SMALL)
                third.take_top(GAP)
        column.take_top(max(third.y for third in thirds) - column.y)


class RulesDialog(Dialog):
    width = 660

    def __init__(self, view: BoardView) -> None:
        super().__init__()
        self.title = _("How to play {game}").format(game=_(view.title))
        self._view = view
        self._positions = [new_game(rule.game, rule.moves) for rule in view.rules]

    def body(self, frame: Frame, column: Box) -> None:
        for index, (rule, position) in enumerate(
            zip(self._view.rules, self._positions, strict=True)
        ):
            column.take_top(PAD if index else 0)
            height = len(frame.lines(_(rule.text), column.w - PICTURE - MARGIN)) * BODY.line
            row = column.take_top(max(height, PICTURE))
            picture(frame, row.take_left(PICTURE, MARGIN), position, rule.shows_moves)
            frame.paragraph(_(rule.text), row.centred(row.w, height))
