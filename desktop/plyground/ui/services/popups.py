"""The dialogs and the toast that are shown over any screen."""

from collections.abc import Callable
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.ui import words
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.theme import CONTROL, MARGIN
from plyground.ui.kit.toast import Toast
from plyground.ui.services.messages import Message, unexpected_error


class Popups:
    """A stack of dialogs, of which the top one is shown, and a toast at the foot of the window."""

    def __init__(
        self,
        clock: Callable[[], float],
        on_dialog: Callable[[], object],
        on_toast: Callable[[], object],
    ) -> None:
        self._clock, self._on_dialog, self._on_toast = clock, on_dialog, on_toast
        self.dialogs: list[Dialog] = []
        self._toast = Toast()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self._on_dialog()

    def close(self) -> None:
        self.dialogs.pop()
        self._on_dialog()

    def close_all(self) -> None:
        while self.dialogs:
            self.close()

    def toast(self, text: str, is_warning: bool = False, lasts: bool = False) -> None:
        """Shows a line for a few seconds or, if it `lasts`, until it is hidden or replaced."""
        self._toast.show(text, self._clock(), is_warning, lasts)
        self._on_toast()

    def hide_toast(self) -> None:
        self._toast.hide()

    def show_error(self, title: str, error: Exception, file: Path | None = None) -> None:
        """Opens a dialog with the error's cause. `title` is marked with `N_`, not translated."""
        self.hide_toast()
        if isinstance(error, PlygroundError):
            self.open(Message(title, words.cause(error), str(file or "")))
        else:
            self.open(unexpected_error(error))

    def draw(self, frame: Frame) -> None:
        if self.dialogs:
            self.dialogs[-1].draw(frame, self.close)
        foot = frame.bounds.inset(MARGIN).take_bottom(3 * CONTROL)
        self._toast.draw(frame, foot, is_centred=True)
