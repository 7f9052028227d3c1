"""The dialogs that the header opens: the keys, a game's rules, and the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from plyground.games import new_game
from plyground.ui.boards.painter import picture
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import LANGUAGES, N_, _
from plyground.ui.kit import Box, Dialog, Frame
from plyground.ui.kit.inputs import form_row, segments, switch
from plyground.ui.kit.theme import BODY, CONTROL, GAP, MARGIN, PAD, SMALL, SMALL_STRONG
from plyground.ui.services.settings import TEXT_SIZES, SettingsStore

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
        ("F10", N_("Menu")),
        ("F11", N_("Full screen")),
    ),
    N_("Playing"): (
        ("← ↑ → ↓", N_("Move the cursor")),
        ("Enter", N_("Play there")),
        ("Z", N_("Undo")),
        ("Y", N_("Redo")),
        ("H", N_("Hint")),
        ("C", N_("Coach")),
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
    N_("Puzzles"): (("H", N_("Show the answer")), ("Z", N_("Try again")), ("N", N_("Next"))),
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
    ),
    N_("Studying"): (
        ("← →", N_("Step")),
        ("↑ ↓", N_("Another variation")),
        ("1 – 9", N_("Follow a variation")),
        ("0", N_("Main line")),
        ("J", N_("Go to a move")),
        ("Space", N_("Autoplay")),
        ("B F", N_("Mistakes")),
        ("I U C O A", N_("The five tabs")),
        ("N", N_("Move numbers")),
        ("E", N_("Arrange")),
        ("T", N_("Make it the main line")),
        ("Delete", N_("Delete from here")),
    ),
}
KEY_COLUMNS = (
    ("Everywhere", "Records", "Watching"),
    ("Playing", "Studying"),
    ("At the board", "Explorer", "Puzzles"),
)
KEY_ROW = 25
KEY_CAP = 88
PICTURE = 128
SWITCHES = {
    "full_screen": N_("Full screen"),
    "sound": N_("Sound"),
    "motion": N_("Animation"),
    "may_resign": N_("The machine resigns a hopeless game"),
    "may_ponder": N_("A search thinks on your time"),
}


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
        self.title, self._rules = _("How to play {game}").format(game=_(view.title)), view.rules

    def body(self, frame: Frame, column: Box) -> None:
        for index, rule in enumerate(self._rules):
            position = new_game(rule.game, rule.moves)
            column.take_top(PAD if index else 0)
            height = len(frame.lines(_(rule.text), column.w - PICTURE - MARGIN)) * BODY.line
            row = column.take_top(max(height, PICTURE))
            picture(frame, row.take_left(PICTURE, MARGIN), position, rule.shows_moves)
            frame.paragraph(_(rule.text), row.centred(row.w, height))


@dataclass(eq=False)
class SettingsDialog(Dialog):
    title = N_("Settings")
    store: SettingsStore

    def body(self, frame: Frame, column: Box) -> None:
        values: dict[str, Any] = {**vars(self.store.current), "language": self.store.language}
        sizes = dict(zip(TEXT_SIZES, (_("Normal"), _("Large"), _("Largest")), strict=True))
        choices: dict[str, tuple[str, Mapping[Any, str]]] = {
            "language": (_("Language"), LANGUAGES),
            "theme": (_("Theme"), {"dark": _("Dark"), "light": _("Light")}),
            "text_size": (_("Text size"), sizes),
        }
        for key, (label, names) in choices.items():
            row = form_row(frame, column, label)
            segments(frame, row, key, names, values[key], partial(self._set, key))
        for key, label in SWITCHES.items():
            row = column.take_top(CONTROL)
            switch(frame, row, _(label), values[key], partial(self._set, key), key)

    def _set(self, key: str, value: object) -> None:
        self.store.change(**{key: value})
