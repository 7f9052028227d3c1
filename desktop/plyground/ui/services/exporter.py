"""Saves games, pictures and tables to files that the user chooses."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from plyground.records import writing
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.record import Record
from plyground.system.files import write_file
from plyground.system.tasks import BackgroundTasks, Checkpoint, Task
from plyground.ui import words
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.services.file_picker import FilePicker
from plyground.ui.services.own_files import OwnFiles
from plyground.ui.services.popups import Message, Popups

GameSource = Callable[[Checkpoint], Iterable[tuple[str, bytes]]]


class Exporter:
    """Asks where to save, writes the file in the background, and reports how that went."""

    def __init__(
        self, folder: Path, tasks: BackgroundTasks, files: FilePicker, popups: Popups
    ) -> None:
        self._folder, self._tasks, self.files, self._popups = folder, tasks, files, popups
        self.own_files = OwnFiles(files, popups)
        self._fail = partial(popups.show_error, N_("Nothing was saved"))

    def save_bytes(self, title: str, name: str, data: bytes | Callable[[], bytes]) -> None:
        """Saves `data`. If that is a function, it is called in the background."""

        def write(path: Path) -> str:
            write_file(path, data() if callable(data) else data)
            return _("Saved {file}.").format(file=path.name)

        def save(path: Path) -> None:
            self._tasks.start(lambda _task: write(path), self._popups.toast, self._fail)

        self.files.choose_to_save(title, name, save)

    def save_game(self, record: Record, stem: str) -> None:
        save = partial(self._write_games, lambda _checkpoint: [(record.kind, record.text)])
        self.files.choose_to_save(_("Save the game"), stem + writing.suffix_for(record.kind), save)

    def save_library(self, wanted: Filter) -> None:
        """Saves all the games of the library that match a filter."""

        def games(checkpoint: Checkpoint) -> Iterator[tuple[str, bytes]]:
            with Library(self._folder) as library:
                for game in library.texts(wanted):
                    checkpoint()
                    yield game

        def kinds(_task: Task) -> set[str]:
            with Library(self._folder) as library:
                return library.kinds(wanted)

        def ask(found: set[str]) -> None:
            name = "games" + writing.suffix_for(*found)
            self.files.choose_to_save(_("Export games"), name, partial(self._write_games, games))

        self._tasks.start(kinds, ask, self._fail)

    def _write_games(self, games: GameSource, path: Path) -> None:
        def report(written: writing.WriteStats) -> None:
            line = ngettext(
                "Saved {count} game to {file}.", "Saved {count} games to {file}.", written.games
            )
            text = line.format(count=f"{written.games:,}", file=path.name)
            if written.left_out:
                text += " " + _("The games of other kinds need a .zip.")
            if not written.losses:
                self._popups.toast(text, is_warning=bool(written.left_out))
                return
            self._popups.hide_toast()
            lines = [
                words.sentence(note) + f" ({words.games(count)})" * (written.games > 1)
                for note, count in written.losses.items()
            ]
            self._popups.open(Message(N_("Saved, with changes"), text + "\n\n" + "\n".join(lines)))

        self._popups.toast(_("Saving {file}…").format(file=path.name), lasts=True)
        fail = partial(self._fail, file=path)
        self._tasks.start(lambda task: writing.write(path, games(task.checkpoint)), report, fail)
