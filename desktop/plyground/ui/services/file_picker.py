"""Asks the user for files, and remembers where they looked last."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from plyground.records.writing import is_format, unused
from plyground.system.tasks import BackgroundTasks
from plyground.ui.i18n import _
from plyground.ui.platform import system_dialogs
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.services.file_dialog import FileDialog
from plyground.ui.services.popups import Popups


class FilePicker:
    def __init__(self, popups: Popups, tasks: BackgroundTasks) -> None:
        self._popups, self._tasks = popups, tasks
        self._last_folder = Path(os.path.expanduser("~"))  # noqa: PTH111
        self._is_choosing = False

    def choose(
        self,
        kind: DialogKind,
        title: str,
        on_chosen: Callable[[list[Path]], object],
        name: str = "",
    ) -> None:
        """Asks for files with the system's dialog, or else with our own."""

        def chosen(paths: list[Path]) -> None:
            self._last_folder = paths[0].parent
            suffix = Path(name).suffix
            is_another_format = is_format(paths[0]) and is_format(Path(name))
            if (
                kind is DialogKind.SAVE
                and paths[0].suffix.lower() != suffix
                and not is_another_format
            ):
                paths = [unused(paths[0], suffix)]
            on_chosen(paths)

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
