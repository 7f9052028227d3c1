"""Brings games in from a dialog, a drop or the clipboard, and decides what to show of them."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from pathlib import Path
from urllib.parse import unquote

from plyground.records.errors import RecordError
from plyground.records.library.filters import Filter
from plyground.records.library.importing import ImportStats, import_games
from plyground.records.library.store import Library
from plyground.records.scanner import Scanner, ScanResult, games_in_text
from plyground.system.tasks import BackgroundTasks, Checkpoint, Task
from plyground.ui import routes
from plyground.ui.i18n import N_, _
from plyground.ui.navigator import Navigator
from plyground.ui.platform import clipboard
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.import_report import ProblemsDialog, import_summary
from plyground.ui.services.popups import Popups

SLOW = 0.3
"""Seconds after which an import goes to the library's screen, to show its progress."""
REFRESH = 0.1
MOST_PATHS = 10_000


class Importer:
    """One import at a time. Others wait their turn."""

    def __init__(
        self,
        folder: Path,
        tasks: BackgroundTasks,
        files: FilePicker,
        navigator: Navigator,
        popups: Popups,
    ) -> None:
        self._folder, self._tasks, self._files = folder, tasks, files
        self._navigator, self._popups = navigator, popups
        self._waiting: list[Callable[[Checkpoint], Iterable[ScanResult]]] = []
        self._cancel: Callable[[], None] | None = None
        self._walk: Scanner | None = None
        self._next_look = 0.0
        self._is_shown = False
        self.tally: ImportStats | None = None
        """Of the import that is running, or of the last one until the user dismisses it."""
        self.was_cancelled = False

    @property
    def is_running(self) -> bool:
        return self._cancel is not None

    @property
    def done(self) -> float:
        return self._walk.done if self._walk else 0

    def browse(self, want: DialogKind = DialogKind.FILES) -> None:
        self._files.choose(want, _("Import games"), self.import_files)

    def import_files(self, paths: list[Path]) -> None:
        def games(checkpoint: Checkpoint) -> Iterable[ScanResult]:
            self._walk = Scanner(paths, checkpoint)
            return self._walk

        self._waiting.append(games)

    def import_text(self, text: str) -> None:
        """A record, or the names of files as a file manager copies them."""
        if paths := _paths_in(text):
            self.import_files(paths)
        else:
            name = _("Pasted text")
            self._waiting.append(lambda checkpoint: games_in_text(text, name, checkpoint))

    def paste(self) -> None:
        if text := clipboard.get().strip():
            self.import_text(text)
        else:
            self._popups.toast(_("There is no text to paste."), is_warning=True)

    def cancel(self) -> None:
        self._waiting.clear()
        if self._cancel is not None:
            self._cancel()

    def dismiss(self) -> None:
        self.tally = None

    def update(self, now: float) -> bool:
        if self._waiting and not self.is_running:
            self._start(self._waiting.pop(0), now)
        if not self.is_running or now < self._next_look:
            return False
        self._next_look = now + REFRESH
        if not self._is_shown:
            self._is_shown = True
            self._show_library()
        return self._is_in_library

    def _start(self, games: Callable[[Checkpoint], Iterable[ScanResult]], now: float) -> None:
        tally = self.tally = ImportStats()
        self._walk, self._next_look = None, now + SLOW
        self._is_shown = self.was_cancelled = False

        def job(task: Task) -> None:
            with Library(self._folder) as library:
                import_games(library, games(task.checkpoint), tally)

        self._cancel = self._tasks.start(
            job, lambda _none: self._finish(tally, None), lambda error: self._finish(tally, error)
        ).stop.set

    def _finish(self, tally: ImportStats, error: Exception | None) -> None:
        popups, self._cancel = self._popups, None
        tally.skipped = self._walk.skipped if self._walk else 0
        self.was_cancelled = isinstance(error, CancelledError)
        has_moved_on = self._is_shown and not self._is_in_library
        if has_moved_on or self.was_cancelled:
            popups.toast(import_summary(tally), is_warning=bool(tally.failed))
        elif tally.first is not None and tally.read == 1 and not tally.failed:
            self.dismiss()
            popups.close_all()
            self._navigator.push(routes.Replay(tally.first, tally.first_id))
        elif tally.read:
            self._show_library()
        elif error is None:
            self.dismiss()
            if not tally.failed:
                popups.show_error(N_("Import games"), RecordError("there are no games in it"))
            else:
                popups.open(ProblemsDialog(tally))
        if error is not None and not self.was_cancelled:
            popups.show_error(N_("Import games"), error)

    @property
    def _is_in_library(self) -> bool:
        return isinstance(self._navigator.routes[-1], routes.Library)

    def _show_library(self) -> None:
        if not self._is_in_library:
            self._popups.close_all()
        self._navigator.push(routes.Library(Filter()))


def _paths_in(text: str) -> list[Path]:
    paths = []
    for line in text.strip().split("\n", MOST_PATHS):
        name = line.strip().strip('"')
        if name.startswith("file:///"):
            name = unquote(name[8:] if os.name == "nt" else name[7:], errors="surrogateescape")
        if not (Path(name).is_absolute() and os.path.lexists(name)):
            return []
        paths.append(Path(name))
    return paths
