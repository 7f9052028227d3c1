"""The dialog in which the settings are changed."""

from collections.abc import Mapping
from typing import TypeVar

from plyground.ui.i18n import LANGUAGES, N_, _
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import form_row, segments, switch
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL
from plyground.ui.services.settings import TEXT_SIZES, SettingsStore

T = TypeVar("T")


class SettingsDialog(Dialog):
    title = N_("Settings")

    def __init__(self, store: SettingsStore) -> None:
        super().__init__()
        self._store = store

    def body(self, frame: Frame, column: Box) -> None:
        settings = self._store.current
        sizes = dict(zip(TEXT_SIZES, (_("Normal"), _("Large"), _("Largest")), strict=True))
        self._choice(frame, column, _("Language"), "language", LANGUAGES, self._store.language)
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
        segments(frame, row, key, names, value, lambda new: self._store.change(**{key: new}))

    def _switch(self, frame: Frame, column: Box, label: str, key: str) -> None:
        is_on = getattr(self._store.current, key)
        row = column.take_top(CONTROL)
        switch(frame, row, label, is_on, lambda new: self._store.change(**{key: new}), key)
