"""The dialogs: settings, keys, a game's rules, and messages."""

from collections.abc import Mapping
from typing import TypeVar

from plyground.games import new_game
from plyground.system.log import log_path
from plyground.system.programs import show_folder
from plyground.ui import words
from plyground.ui.boards.painter import picture
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import LANGUAGES, N_, _
from plyground.ui.kit.buttons import Action
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import form_row, segments, switch
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, CONTROL, GAP, MARGIN, PAD, SMALL, SMALL_STRONG
from plyground.ui.services.settings import TEXT_SIZES, Problem, Trouble
from plyground.ui.shell import Shell

T = TypeVar("T")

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


class SettingsDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell

    @property
    def title(self) -> str:
        return _("Settings")

    def body(self, frame: Frame, column: Box) -> None:
        shell, settings = self._shell, self._shell.settings
        sizes = dict(zip(TEXT_SIZES, (_("Normal"), _("Large"), _("Largest")), strict=True))
        self._choice(frame, column, _("Language"), "language", LANGUAGES, shell.language)
        themes = {"dark": _("Dark"), "light": _("Light")}
        self._choice(frame, column, _("Theme"), "theme", themes, settings.theme)
        self._choice(frame, column, _("Text size"), "text_size", sizes, settings.text_size)
        self._switch(frame, column, _("Full screen"), "full_screen")
        self._switch(frame, column, _("Sound"), "sound")
        self._switch(frame, column, _("Animation"), "motion")
        self._switch(frame, column, _("The machine resigns a hopeless game"), "may_resign")

    def _choice(
        self, frame: Frame, column: Box, label: str, key: str, names: Mapping[T, str], value: T
    ) -> None:
        row = form_row(frame, column, label)
        segments(frame, row, key, names, value, lambda new: self._shell.change(**{key: new}))

    def _switch(self, frame: Frame, column: Box, label: str, key: str) -> None:
        is_on = getattr(self._shell.settings, key)
        row = column.take_top(CONTROL)
        switch(frame, row, label, is_on, lambda new: self._shell.change(**{key: new}), key)


class KeysDialog(Dialog):
    width = 760

    @property
    def title(self) -> str:
        return _("Keys")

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
        self._view = view
        self._positions = [new_game(rule.game, rule.moves) for rule in view.rules]

    @property
    def title(self) -> str:
        return _("How to play {game}").format(game=_(self._view.title))

    def body(self, frame: Frame, column: Box) -> None:
        for index, (rule, position) in enumerate(
            zip(self._view.rules, self._positions, strict=True)
        ):
            column.take_top(PAD if index else 0)
            height = len(frame.lines(_(rule.text), column.w - PICTURE - MARGIN)) * BODY.line
            row = column.take_top(max(height, PICTURE))
            picture(frame, row.take_left(PICTURE, MARGIN), position, rule.shows_moves)
            frame.paragraph(_(rule.text), row.centred(row.w, height))


class Message(Dialog):
    """`detail` is not ours to translate: a path, or the system's words for an error."""

    def __init__(self, title: str, text: str, detail: str = "") -> None:
        super().__init__()
        self._title, self._text, self._detail = title, text, detail

    @property
    def title(self) -> str:
        return _(self._title)

    def body(self, frame: Frame, column: Box) -> None:
        frame.paragraph(_(self._text), column)
        if self._detail:
            column.take_top(GAP)
            frame.paragraph(self._detail, column, SMALL, frame.theme.muted)


class ErrorMessage(Message):
    """Says where the log is, and offers to go there."""

    def __init__(self, text: str, cause: str = "") -> None:
        super().__init__(N_("Something went wrong"), text, cause)
        self._can_show_folder = True

    def body(self, frame: Frame, column: Box) -> None:
        super().body(frame, column)
        column.take_top(PAD)
        frame.paragraph(_("The details are in the log:"), column)
        frame.paragraph(str(log_path()), column, SMALL, frame.theme.muted)

    def actions(self) -> list[Action]:
        return [Action(_("Open its folder"), self._show_folder, enabled=self._can_show_folder)]

    def _show_folder(self) -> None:
        try:
            show_folder(log_path().parent)
        except OSError:
            self._can_show_folder = False


def error_notice(error: Exception) -> Message:
    return ErrorMessage(N_("Plyground met an error that it did not expect."), words.cause(error))


def unsaved_notice(error: Exception) -> Message:
    text = N_(
        "You can play on. Plyground keeps trying. If you close the window first, it leaves your "
        "games in files beside the library, as far as the disk allows, and adds them later."
    )
    return Message(N_("Your game is not being saved"), text, words.cause(error))


def crash_notice() -> Message:
    return ErrorMessage(N_("Plyground closed unexpectedly the last time."))


_TROUBLES = {
    Trouble.DAMAGED: N_(
        "Your settings file is damaged, so Plyground starts with the usual settings. "
        "The damaged file is kept here:"
    ),
    Trouble.NEWER: N_(
        "Your settings come from a newer Plyground. They are left as they are, "
        "and what you change now lasts until you close the window."
    ),
    Trouble.UNREADABLE: N_(
        "Your settings cannot be read. You can play as usual, "
        "but what you change lasts only until you close the window."
    ),
    Trouble.UNWRITABLE: N_(
        "Your settings cannot be saved. You can play as usual, "
        "but what you change lasts only until you close the window."
    ),
}


def settings_problem(problem: Problem) -> Message:
    return Message(N_("Settings"), _TROUBLES[problem.trouble], f"{problem.path}\n{problem.cause}")
