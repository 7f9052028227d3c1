"""Dialogs that tell the user something, most often of an error."""

from plyground.system.log import log_path
from plyground.system.programs import show_folder
from plyground.ui import words
from plyground.ui.i18n import N_, _
from plyground.ui.kit.buttons import Action
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, PAD, SMALL
from plyground.ui.services.settings import Problem, ProblemKind


class Message(Dialog):
    """A title and a text, both marked with `N_`, an untranslated `detail`, and any buttons."""

    def __init__(self, title: str, text: str, detail: str = "", *actions: Action) -> None:
        super().__init__()
        self.title, self._text, self._detail = title, text, detail
        self._actions = actions

    def body(self, frame: Frame, column: Box) -> None:
        frame.paragraph(_(self._text), column)
        if self._detail:
            column.take_top(GAP)
            frame.paragraph(self._detail, column, SMALL, frame.theme.muted)

    def actions(self) -> list[Action]:
        return list(self._actions)


class ErrorMessage(Message):
    """A message about an unexpected error, which says where the log is."""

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


def unexpected_error(error: Exception) -> Message:
    return ErrorMessage(N_("Plyground met an error that it did not expect."), words.cause(error))


def not_saved(error: Exception) -> Message:
    text = N_(
        "You can play on. Plyground keeps trying. If you close the window first, it leaves your "
        "games in files beside the library, as far as the disk allows, and adds them later."
    )
    return Message(N_("Your game is not being saved"), text, words.cause(error))


def crashed_last_time() -> Message:
    return ErrorMessage(N_("Plyground closed unexpectedly the last time."))


_SETTINGS_PROBLEMS = {
    ProblemKind.DAMAGED: N_(
        "Your settings file is damaged, so Plyground starts with the usual settings. "
        "The damaged file is kept here:"
    ),
    ProblemKind.NEWER: N_(
        "Your settings come from a newer Plyground. They are left as they are, "
        "and what you change now lasts until you close the window."
    ),
    ProblemKind.UNREADABLE: N_(
        "Your settings cannot be read. You can play as usual, "
        "but what you change lasts only until you close the window."
    ),
    ProblemKind.UNWRITABLE: N_(
        "Your settings cannot be saved. You can play as usual, "
        "but what you change lasts only until you close the window."
    ),
}


def settings_problem(problem: Problem) -> Message:
    detail = f"{problem.path}\n{problem.cause}"
    return Message(N_("Settings"), _SETTINGS_PROBLEMS[problem.kind], detail)
