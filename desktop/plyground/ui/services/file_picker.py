"""Asks the user for files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from plyground.records.writing import is_format, unused
from plyground.system.tasks import BackgroundTasks
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Control, Dialog, Editor, Frame, Scroll
from plyground.ui.kit.buttons import icon_button, tinted
from plyground.ui.kit.inputs import field
from plyground.ui.kit.theme import BODY, CONTROL, GAP, ICON, PAD, SMALL
from plyground.ui.platform import system_dialogs
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.services.popups import Popups

ROW = 34
ROWS = 8


class FilePicker:
    """Asks for files with the system's dialog, or else our own, and remembers the last folder."""

    def __init__(self, popups: Popups, tasks: BackgroundTasks) -> None:
        self._popups, self._tasks = popups, tasks
        self._last_folder = Path(os.path.expanduser("~"))  # noqa: PTH111
        self._is_choosing = False

    def choose_to_save(self, title: str, name: str, save: Callable[[Path], object]) -> None:
        """Asks where to save `name`. Its suffix is added, unless the user picks another format."""

        def chosen(paths: list[Path]) -> None:
            path, suffix = paths[0], Path(name).suffix
            fits = path.suffix.lower() == suffix or (is_format(path) and is_format(Path(name)))
            save(path if fits else unused(path, suffix))

        self.choose(DialogKind.SAVE, title, chosen, name)

    def choose(
        self, kind: DialogKind, title: str, use: Callable[[list[Path]], object], name: str = ""
    ) -> None:
        def chosen(paths: list[Path]) -> None:
            self._last_folder = paths[0].parent
            use(paths)

        def answered(paths: list[Path] | Exception | None) -> None:
            self._is_choosing = False
            self._popups.hide_toast()
            if not isinstance(paths, list):
                start = self._last_folder / name
                self._popups.open(FileDialog(self._popups, kind, title, start, chosen))
            elif paths:
                chosen(paths)

        self._popups.toast(_("Choose in the other window."), lasts=True)
        if not self._is_choosing:
            self._is_choosing = True
            ask = partial(system_dialogs.ask, kind, title, self._last_folder, name)
            self._tasks.start(lambda task: ask(task.checkpoint), answered, answered)


@dataclass(eq=False)
class FileDialog(Dialog):
    """The window's own file dialog, for a system that has none."""

    width = 640
    popups: Popups
    kind: DialogKind
    title: str
    path: Path
    """The folder to open at or, for saving, the suggested file."""
    on_chosen: Callable[[list[Path]], object]

    def __post_init__(self) -> None:
        self._path_editor, self._list = Editor(), Scroll()
        self._name = Editor(self.path.name, lambda _text: self._set_warning(""))
        self._folder = self.path.parent if self.kind is DialogKind.SAVE else self.path
        self._entries: list[tuple[bool, str]] = []
        """The folder's entries: whether each is a file, and its name."""
        self._set_warning("")
        self.go(self._folder)

    def go(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = [(not e.is_dir(), e.name) for e in found if not e.name.startswith(".")]
        except OSError as error:
            text = _("That folder cannot be opened: {cause}")
            self._set_warning(text.format(cause=error.strerror))
            return
        self._folder, self._list.offset = folder, 0
        self._entries = sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
        self._path_editor.set(str(folder))
        self._set_warning("")

    def body(self, frame: Frame, column: Box) -> None:
        theme, row = frame.theme, column.take_top(CONTROL, GAP)
        up = partial(self.go, self._folder.parent)
        is_inside = self._folder.parent != self._folder
        icon_button(frame, row.take_left(CONTROL, GAP), Action(_("Up"), up, "arrow-up", is_inside))
        field(frame, row, self._path_editor, _("Folder"), submit=self._go_to_typed)
        area = column.take_top(ROWS * ROW - 2 * GAP, GAP)
        frame.fill(area, theme.background)
        rows = frame.rows(self._list, area.inset(PAD, GAP), "files", len(self._entries), ROW)
        for index, box in rows:
            is_file, name = self._entries[index]
            pick = partial(self._pick, name, is_file)
            is_enabled = not (is_file and self.kind is DialogKind.FOLDER)
            state = frame.add(Control(name, Box(box), f"file {index}", is_enabled, activate=pick))
            if state.hovered:
                frame.fill(box, tinted(frame, theme.panel, state))
            icon, ink = ("file", theme.muted) if is_file else ("folder", theme.accent)
            frame.icon(icon, box.take_left(ICON + PAD).center, ink)
            frame.text(name, box, BODY, theme.text if is_enabled else theme.muted)
        if self.kind is DialogKind.SAVE:
            field(frame, column.take_top(CONTROL, GAP), self._name, _("Name"), submit=self._save)
        frame.text(self._warning, column.take_top(SMALL.line), SMALL, theme.danger)

    def actions(self) -> list[Action]:
        if self.kind is not DialogKind.SAVE:
            whole = partial(self._finish, self._folder)
            return [Action(_("Import this folder"), whole, "folder-open", primary=True)]
        label = _("Replace") if self._would_replace else _("Save")
        has_name = bool(self._name.shown.strip())
        return [Action(label, self._save, "save", has_name, True, key="save", is_default=True)]

    def _set_warning(self, warning: str, would_replace: bool = False) -> None:
        self._warning, self._would_replace = warning, would_replace

    def _go_to_typed(self) -> None:
        path = self._folder / os.path.expanduser(self._path_editor.text.strip())  # noqa: PTH111
        if os.path.isfile(path) and self.kind is not DialogKind.SAVE:  # noqa: PTH113
            self._finish(path)
        else:
            self.go(path)

    def _pick(self, name: str, is_file: bool) -> None:
        if not is_file:
            self.go(self._folder / name)
        elif self.kind is DialogKind.SAVE:
            self._name.set(name)
            self._set_warning("")
        else:
            self._finish(self._folder / name)

    def _save(self) -> None:
        if not (name := self._name.shown.strip()):
            return
        if os.path.lexists(self._folder / name) and not self._would_replace:
            self._set_warning(_("There is a file of that name already."), would_replace=True)
        else:
            self._finish(self._folder / name)

    def _finish(self, path: Path) -> None:
        self.popups.close()
        self.on_chosen([path])
