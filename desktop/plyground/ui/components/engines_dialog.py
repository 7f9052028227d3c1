"""The dialog in which outside engines get a name, a command and a folder, once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from plyground.errors import SpecError
from plyground.gtp.command_line import join_folder, parse_command, split_folder
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Editor, Frame
from plyground.ui.kit.buttons import button, icon_button
from plyground.ui.kit.inputs import FORM_ROW, field, form_row
from plyground.ui.kit.theme import GAP, SMALL
from plyground.ui.services.settings import SettingsStore

LONGEST_NAME = 24


@dataclass(eq=False)
class EnginesDialog(Dialog):
    title = N_("Engines")
    width = 620
    store: SettingsStore
    on_saved: Callable[[str], object]
    """It is given the engine's name."""

    def __post_init__(self) -> None:
        self._name, self._command, self._folder = Editor(), Editor(), Editor()
        self._name.max_length = LONGEST_NAME

    @property
    def _line(self) -> str:
        folder, command = split_folder(self._command.shown.strip())
        return join_folder(folder or self._folder.shown.strip(), command)

    def body(self, frame: Frame, column: Box) -> None:
        frame.note(
            _("An engine can be your opponent. KataGo and Leela Zero can also analyse."), column
        )
        column.take_top(GAP)
        for name in self.store.current.engines:
            row, remove = column.take_top(FORM_ROW, GAP / 2), partial(self._remove, name)
            action = Action(_("Delete"), remove, "trash-2", key=f"delete {name}")
            delete = row.take_right(FORM_ROW, GAP / 2)
            button(frame, row, Action(name, partial(self._show, name), key=f"engine {name}"))
            icon_button(frame, delete, action)
        column.take_top(GAP)
        in_folder, in_command = engine_problems(self._line) if self._command.shown else ("", "")
        for key, label, editor, example, problem in (
            ("name", _("Name"), self._name, "KataGo", ""),
            ("command", _("Command"), self._command, "katago gtp -config gtp.cfg", in_command),
            ("folder", _("Folder"), self._folder, _("Working folder (optional)"), in_folder),
        ):
            box = form_row(frame, column, label)
            field(frame, box, editor, example, is_wrong=bool(problem), key=f"engine's {key}")
            frame.paragraph(problem, column, SMALL, frame.theme.danger)

    def actions(self) -> list[Action]:
        is_ready = bool(self._name.shown.strip()) and not any(engine_problems(self._line))
        return [Action(_("Save the engine"), self._save, "check", is_ready, primary=is_ready)]

    def _show(self, name: str) -> None:
        folder, command = split_folder(self.store.current.engines[name])
        for editor, text in ((self._name, name), (self._command, command), (self._folder, folder)):
            editor.set(text)

    def _save(self) -> None:
        name = self._name.shown.strip()
        self.store.change(engines={**self.store.current.engines, name: self._line})
        self.on_saved(name)

    def _remove(self, name: str) -> None:
        self._show(name)  # So that one click on Save brings it back.
        self.store.change(
            engines={n: c for n, c in self.store.current.engines.items() if n != name}
        )


def engine_problems(line: str) -> tuple[str, str]:
    """What is wrong with an engine's folder, or else with its command."""
    try:
        command = parse_command(line)
    except SpecError:
        words = split_folder(line)[1].strip("\"' ").split()
        if words[:1] == ["cd"]:
            return "", _("Type the folder in the field below.")
        return "", _("A quotation mark is not closed.") if words else _("Type a command.")
    if command.lacks_folder:
        return _("There is no such folder."), ""
    if command.find_program() is None:
        return "", _("There is no such program. Install it, or type its whole path.")
    return "", ""
