"""Imports games from a file dialog, a drop or the clipboard, and shows the result."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from plyground.errors import RecordError
from plyground.records.library.filters import Filter
from plyground.records.library.importing import ImportStats, import_games
from plyground.records.library.store import Library, StoredGame
from plyground.records.reading import read_one
from plyground.records.record import Record
from plyground.records.scanner import Scanner, ScanResult, games_in_text
from plyground.system.tasks import BackgroundTasks, Checkpoint, Task
from plyground.ui import routes, words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame, Menu
from plyground.ui.kit.theme import PAD
from plyground.ui.navigator import Navigator
from plyground.ui.platform import clipboard
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.popups import Popups

SHOW_PROGRESS_AFTER = 0.3
"""The seconds after which an import opens the library, to show its progress."""
REFRESH = 0.1
MAX_PATHS = 10_000
MAX_LISTED = 100
LONGEST_PATH = 150
CHARSET_LABELS = {
    "cp949": N_("Korean (EUC-KR)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "euc_jp": N_("Japanese (EUC-JP)"),
    "gb18030": N_("Simplified Chinese (GBK)"),
    "cp950": N_("Traditional Chinese (Big5)"),
    "cp1251": N_("Cyrillic (Windows-1251)"),
    "koi8-r": N_("Cyrillic (KOI8-R)"),
    "cp1252": N_("Western European (Windows-1252)"),
    "cp1250": N_("Central European (Windows-1250)"),
}
"""For each of `charsets.COMMON`."""


class _Request(NamedTuple):
    """An import that has been asked for."""

    games: Callable[[Checkpoint], Iterable[ScanResult]]
    paths: tuple[Path, ...] = ()
    corrects: bool = False
    """Whether it replaces the games that were imported in another charset."""


@dataclass(eq=False)
class Importer:
    """Runs imports in the background, one at a time in the order of asking."""

    folder: Path
    tasks: BackgroundTasks
    files: FilePicker
    navigator: Navigator
    popups: Popups

    def __post_init__(self) -> None:
        self._waiting: list[_Request] = []
        self._paths: tuple[Path, ...] = ()
        self._cancel: Callable[[], None] | None = None
        self._scanner: Scanner | None = None
        self._first: StoredGame | None = None
        self._problems = 0
        self._next_redraw = 0.0
        self._is_shown = False
        self.stats: ImportStats | None = None
        """The counts of the running import, or of the last one until the user dismisses them."""
        self.was_cancelled = False

    @property
    def is_running(self) -> bool:
        return self._cancel is not None

    @property
    def progress(self) -> float:
        return self._scanner.done if self._scanner else 0

    @property
    def files_with_charset(self) -> tuple[Path, ...]:
        """The paths of the last import, if another charset could change its names."""
        return self._paths if self.stats and self.stats.has_charset else ()

    def browse(self, kind: DialogKind = DialogKind.FILES) -> None:
        self.files.choose(kind, _("Import games"), self.import_files)

    def browse_in_charset(self) -> None:
        def browse(charset: str | None) -> None:
            use = partial(self.import_files, charset=charset, corrects=True)
            self.files.choose(DialogKind.FILES, _("Import games"), use)

        self._choose_charset("import", browse)

    def charset_action(self, paths: Sequence[Path], owner: str = "charset") -> Action:
        """The button that imports some files again, in a charset that the user chooses."""
        again = partial(self.import_files, paths, corrects=True)
        choose = partial(self._choose_charset, owner, again)
        return Action(_("Wrong names?"), choose, "languages", key="charset")

    def import_files(
        self, paths: Sequence[Path], charset: str | None = None, corrects: bool = False
    ) -> None:
        def games(checkpoint: Checkpoint) -> Iterable[ScanResult]:
            self._scanner = Scanner(paths, checkpoint, charset)
            return self._scanner

        self._waiting.append(_Request(games, tuple(paths), corrects or charset is not None))

    def import_text(self, text: str) -> None:
        """Imports a record, or the files whose names a file manager has copied."""
        if paths := _paths_in(text):
            self.import_files(paths)
        else:
            name = _("Pasted text")
            self._waiting.append(_Request(partial(games_in_text, text, name)))

    def paste(self) -> None:
        if text := clipboard.get().strip():
            self.import_text(text)
        else:
            self.popups.toast(_("There is no text to paste."), is_warning=True)

    def cancel(self) -> None:
        self._waiting.clear()
        if self._cancel is not None:
            self._cancel()

    def dismiss(self) -> None:
        self.stats = None

    def update(self, now: float) -> bool:
        if self._waiting and not self.is_running:
            self._start(self._waiting.pop(0), now)
        if not self.is_running or now < self._next_redraw:
            return False
        self._next_redraw = now + REFRESH
        if not self._is_shown:
            self._is_shown = True
            self._show_library()
        return self._is_in_library

    def _choose_charset(self, owner: str, use: Callable[[str | None], object]) -> None:
        named = [Action(_(label), partial(use, name)) for name, label in CHARSET_LABELS.items()]
        self.popups.open(Menu(owner, [*named, Action(_("Automatic"), partial(use, None))]))

    def _start(self, request: _Request, now: float) -> None:
        self._paths = request.paths
        stats = self.stats = ImportStats()
        self._first, self._problems = None, 0
        self._scanner, self._next_redraw = None, now + SHOW_PROGRESS_AFTER
        self._is_shown = self.was_cancelled = False

        def job(task: Task) -> None:
            with Library(self.folder) as library:
                games = map(self._noting_problems, request.games(task.checkpoint))
                import_games(library, games, stats, request.corrects)
                self._first = library.load(stats.first_id) if stats.first_id else None

        finish = partial(self._finish, stats)
        self._cancel = self.tasks.start(job, finish, finish).stop.set

    def _finish(self, stats: ImportStats, error: Exception | None) -> None:
        popups, self._cancel = self.popups, None
        stats.skipped = self._scanner.skipped if self._scanner else 0
        self.was_cancelled = isinstance(error, CancelledError)
        has_moved_on = self._is_shown and not self._is_in_library
        if has_moved_on or self.was_cancelled:
            popups.toast(import_summary(stats), is_warning=bool(stats.failed))
        elif self._paths and 2 * self._problems > stats.read:
            self.dismiss()
            popups.close_all()
            self.navigator.push(routes.Puzzles(files=self._paths))
        elif stats.first is not None and stats.read == 1 and not stats.failed:
            study = self._study_of(stats.first)
            self.dismiss()
            popups.close_all()
            self.navigator.push(study)
        elif stats.read:
            self._show_library()
        elif error is None:
            self.dismiss()
            if not stats.failed:
                popups.show_error(N_("Import games"), RecordError("there are no games in it"))
            else:
                popups.open(ProblemsDialog(stats))
        if error is not None and not self.was_cancelled:
            popups.show_error(N_("Import games"), error)

    def _noting_problems(self, found: ScanResult) -> ScanResult:
        from plyground.teaching.puzzles.problems import is_problem

        self._problems += isinstance(found.item, Record) and is_problem(found.item)
        return found

    def _study_of(self, record: Record) -> routes.Study:
        """The route to a game that has just been read, or to what the library has made of it."""
        if self._first and self._first.text != record.text:
            record = read_one(self._first.text)
            self.popups.toast(_("This game is in your library already, and opens as it is there."))
        return routes.Study(record, stored=self._first, files=self.files_with_charset)

    @property
    def _is_in_library(self) -> bool:
        return isinstance(self.navigator.routes[-1], routes.Library)

    def _show_library(self) -> None:
        if not self._is_in_library:
            self.popups.close_all()
        self.navigator.push(routes.Library(Filter()))


def _paths_in(text: str) -> list[Path]:
    paths = []
    for line in text.strip().split("\n", MAX_PATHS):
        name = line.strip().strip('"')
        if name.startswith("file:///"):
            name = unquote(name[8:] if os.name == "nt" else name[7:], errors="surrogateescape")
        if not (Path(name).is_absolute() and os.path.lexists(name)):
            return []
        paths.append(Path(name))
    return paths


def import_summary(stats: ImportStats) -> str:
    parts = {
        _("{count} added"): stats.added,
        _("names updated: {count}"): stats.filled or None,
        _("{count} there already"): stats.duplicates or None,
        _("{count} failed"): stats.failed or None,
        _("names guessed: {count}"): stats.guessed or None,
        _("files without a game: {count}"): stats.skipped or None,
    }
    return " · ".join(text.format(count=f"{n:,}") for text, n in parts.items() if n is not None)


@dataclass(eq=False)
class ProblemsDialog(Dialog):
    """The failures of an import, and then its notes by kind."""

    width = 680
    stats: ImportStats

    def __post_init__(self) -> None:
        self.title = N_("What could not be read") if self.stats.failed else N_("Notes")

    def body(self, frame: Frame, column: Box) -> None:
        listed = self.stats.problems[:MAX_LISTED]
        entries = [(f.item.note, f, 1) for f in listed if isinstance(f.item, RecordError)]
        for index, (note, found, count) in enumerate(entries + self.stats.notes.kinds()):
            place = "…" * (len(found.file) > LONGEST_PATH) + found.file[-LONGEST_PATH:]
            if found.number > 1:
                place += " · " + _("game {number}").format(number=f"{found.number:,}")
            if index >= len(listed) and listed:
                place = f"{_('Note')} · {place}"
            if count > 1:
                place += " · " + _("and likewise {count} more").format(count=f"{count - 1:,}")
            column.take_top(PAD * 0.75 if index else 0)
            frame.note(place, column)
            frame.paragraph(words.sentence(note), column)
            if index == len(listed) - 1 and (more := self.stats.failed - len(listed)):
                column.take_top(PAD)
                frame.paragraph(_("And {count} more.").format(count=f"{more:,}"), column)
