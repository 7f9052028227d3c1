"""Takes games out of the window: to the clipboard, to a file, or as a picture."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from plyground.games import Position
from plyground.records import writing
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.record import Record
from plyground.system.tasks import Checkpoint, Task
from plyground.ui.boards.board import Marks, board_picture
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.kit.buttons import Action
from plyground.ui.kit.controls import chord
from plyground.ui.kit.menu import Menu
from plyground.ui.kit.sprites import png
from plyground.ui.platform import clipboard
from plyground.ui.platform.system_dialogs import Want

if TYPE_CHECKING:
    from plyground.ui.app import App

KEY = "share"


class Sharing:
    """For a screen that shows one game."""

    def __init__(
        self,
        app: "App",
        record: Callable[[], Record],
        board: Callable[[], tuple[Position, Marks]],
    ) -> None:
        self._app, self._record, self._board = app, record, board

    def press_key(self, key: int) -> bool:
        deed = {chord(pygame.K_c): self._copy, chord(pygame.K_s): self._save}.get(key)
        if deed is not None:
            deed()
        return deed is not None

    @property
    def button(self) -> Action:
        return Action(_("Copy or save"), self._open_menu, "share", key=KEY)

    def _open_menu(self) -> None:
        record = self._record()
        actions = [Action(_("Copy the game"), self._copy, "copy")]
        if moves := writing.converted(".txt", record.kind, record.text):
            copy = partial(self._put, moves.removeprefix(b"1. "))
            actions.append(Action(_("Copy the moves only"), copy, "copy"))
        actions += [
            Action(_("Save the game…"), self._save, "save"),
            Action(_("Save the board as a picture…"), self._save_picture, "image"),
        ]
        self._app.open(Menu(KEY, actions))

    def _copy(self) -> None:
        self._put(self._record().text)

    def _put(self, text: bytes) -> None:
        if clipboard.put(text.decode(errors="replace").strip()):
            self._app.say(_("Copied."))
        else:
            self._app.say(_("The clipboard cannot be used."), is_warning=True)

    def _save(self) -> None:
        record = self._record()
        name = _file_name(record) + writing.suffix_for(record.text)
        save = partial(_write, self._app, lambda _checkpoint: [(record.kind, record.text)])
        self._app.files.choose(Want.SAVE, _("Save the game"), save, name)

    def _save_picture(self) -> None:
        picture, name = png(board_picture(*self._board())), _file_name(self._record()) + ".png"
        save_as(self._app, _("Save the picture"), name, picture)


def save_as(app: "App", title: str, name: str, data: bytes | Callable[[], bytes]) -> None:
    """Asks where, and then writes the file beside the window."""

    def write(path: Path) -> Path:
        with writing.replacing(path) as file:
            file.write(data() if callable(data) else data)
        return path

    def save(paths: list[Path]) -> None:
        app.tasks.start(
            lambda _task: write(paths[0]),
            lambda path: app.say(_("Saved {file}.").format(file=path.name)),
            partial(app.complain, N_("Nothing was saved"), file=paths[0]),
        )

    app.files.choose(Want.SAVE, title, save, name)


def export(app: "App", wanted: Filter) -> None:
    def games(checkpoint: Checkpoint) -> Iterator[tuple[str, bytes]]:
        with Library(app.folder) as library:
            for game in library.texts(wanted):
                checkpoint()
                yield game

    def kinds(_task: Task) -> set[str]:
        with Library(app.folder) as library:
            return library.kinds(wanted)

    def ask(found: set[str]) -> None:
        name = "games" + writing.suffix_for_kinds(found)
        app.files.choose(Want.SAVE, _("Export games"), partial(_write, app, games), name)

    app.tasks.start(kinds, ask, partial(app.complain, N_("Nothing was saved")))


def _write(
    app: "App", games: Callable[[Checkpoint], Iterable[tuple[str, bytes]]], paths: list[Path]
) -> None:
    path = paths[0]

    def report(written: writing.WriteStats) -> None:
        line = ngettext(
            "Saved {count} game to {file}.", "Saved {count} games to {file}.", written[0]
        )
        text = line.format(count=f"{written.games:,}", file=path.name)
        if written.left_out:
            text += " " + _("The games of other kinds need a .zip.")
        app.say(text, is_warning=bool(written.left_out))

    app.say(_("Saving {file}…").format(file=path.name), lasts=True)
    app.tasks.start(
        lambda task: writing.write(path, games(task.checkpoint)),
        report,
        partial(app.complain, N_("Nothing was saved"), file=path),
    )


def _file_name(record: Record) -> str:
    facts = record.info
    names = (name.partition(":")[0][:24] for name in (facts.first, facts.second))
    return re.sub(r"[^\w]+", "-", " ".join((record.kind, facts.date, *names))).strip("-")
