"""The dialogs and the toast that are shown over any screen, and the usual messages."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from plyground.errors import PlygroundError, ResourceError, UserCodeError, explained, shorten
from plyground.system.log import log_path
from plyground.system.programs import show_folder
from plyground.ui import words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame
from plyground.ui.kit.theme import CONTROL, GAP, MARGIN, PAD
from plyground.ui.kit.toast import Toast
from plyground.ui.services.settings import Problem


@dataclass(eq=False)
class Popups:
    """A stack of dialogs, of which the top one is shown, and a toast at the foot of the window."""

    clock: Callable[[], float]
    on_dialog: Callable[[], object]
    on_toast: Callable[[], object]

    def __post_init__(self) -> None:
        self.dialogs: list[Dialog] = []
        self._toast = Toast()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.on_dialog()

    def close(self) -> None:
        self.dialogs.pop()
        self.on_dialog()

    def close_all(self) -> None:
        while self.dialogs:
            self.close()

    def toast(self, text: str, is_warning: bool = False, lasts: bool = False) -> None:
        """Shows a line for a few seconds or, if it `lasts`, until it is hidden or replaced."""
        self._toast.show(text, self.clock(), is_warning, lasts)
        self.on_toast()

    def hide_toast(self) -> None:
        self._toast.hide()

    def show_error(self, title: str, error: Exception, file: Path | None = None) -> None:
        """Opens a dialog with the error's cause. `title` is marked with `N_`, not translated."""
        self.hide_toast()
        if isinstance(error, PlygroundError):
            self.open(Message(title, words.cause(error), str(file or "")))
        else:
            self.open(unexpected_error(error))

    def ask_before_help(self, is_rated: bool, go: Callable[[], object]) -> None:
        """Does what helps a player: at once or, in a rated game, when they have agreed."""

        def agree() -> None:
            self.close()
            go()

        if is_rated:
            text = N_("This helps you, so the game will not be rated.")
            self.open(
                Message(
                    N_("A rated game"), text, "", Action(_("Go on unrated"), agree, primary=True)
                )
            )
        else:
            go()

    def draw(self, frame: Frame) -> None:
        if self.dialogs:
            self.dialogs[-1].draw(frame, self.close)
        foot = frame.bounds.inset(MARGIN).take_bottom(3 * CONTROL)
        self._toast.draw(frame, foot, is_centred=True)


class Message(Dialog):
    """A dialog of text. `title` and `text` are marked with `N_`; `detail` is not translated."""

    def __init__(self, title: str, text: str, detail: str = "", *actions: Action) -> None:
        self.title, self._text, self._detail = title, text, shorten(detail, words.LONGEST_CAUSE)
        self._actions = actions

    def body(self, frame: Frame, column: Box) -> None:
        frame.paragraph(_(self._text), column)
        if self._detail:
            column.take_top(GAP)
            frame.note(self._detail, column)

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
        frame.note(str(log_path()), column)

    def actions(self) -> list[Action]:
        return [Action(_("Open its folder"), self._show_folder, enabled=self._can_show_folder)]

    def _show_folder(self) -> None:
        try:
            show_folder(log_path().parent)
        except OSError:
            self._can_show_folder = False


def unexpected_error(error: Exception) -> Message:
    if isinstance(known := explained(error), ResourceError | UserCodeError):
        return Message(N_("Something went wrong"), words.cause(known))
    return ErrorMessage(N_("Plyground met an error that it did not expect."), words.cause(error))


def settings_problem(problem: Problem) -> Message:
    detail = f"{problem.path}\n{problem.cause}"
    return Message(N_("Settings"), problem.kind.value, detail)
