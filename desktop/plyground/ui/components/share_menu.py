"""The menu that copies a game to the clipboard, or saves it as a record or a picture."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.games import Position
from plyground.records import writing
from plyground.records.formats.transcript import NEW_GAME
from plyground.records.record import Record
from plyground.records.tree import GameTree
from plyground.ui.boards.board import Marks, board_picture
from plyground.ui.boards.diagrams import picture_file
from plyground.ui.components.base_screen import MENU
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Menu
from plyground.ui.kit.controls import chord
from plyground.ui.kit.sprites import png
from plyground.ui.platform import clipboard
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.popups import Popups


@dataclass(eq=False)
class ShareMenu:
    """The entry in the header's menu, and the shortcuts of a screen that shows one game."""

    exporter: Exporter
    popups: Popups
    tree: Callable[[], GameTree]
    board: Callable[[], tuple[Position, Marks]]
    record: Callable[[], Record] | None = None
    """The tree's record, where that is at hand. One that is unchanged is exported byte for byte."""

    def press_key(self, key: int) -> bool:
        shortcut = {chord(pygame.K_c): self._copy, chord(pygame.K_s): self._save}.get(key)
        if shortcut is not None:
            shortcut()
        return shortcut is not None

    @property
    def action(self) -> Action:
        return Action(_("Copy or save"), self._open_menu, "share")

    def save_record(self, record: Record) -> None:
        self.exporter.save_game(record, _file_name(record))

    def _record(self) -> Record:
        return self.record() if self.record else self.tree().to_record()

    def _open_menu(self) -> None:
        record = self._record()
        actions = [Action(_("Copy the game"), self._copy, "copy")]
        if moves := writing.converted(".txt", record.kind, record.text):
            copy = partial(self._put, moves.replace(NEW_GAME.encode(), b""))
            actions.append(Action(_("Copy the moves only"), copy, "copy"))
        actions += [
            Action(_("Save the game…"), self._save, "save"),
            Action(_("Save the board as a picture…"), self._save_picture, "image"),
            Action(_("Save a numbered diagram (PNG)…"), partial(self._save_line, ".png"), "image"),
            Action(_("Save a numbered diagram (SVG)…"), partial(self._save_line, ".svg"), "image"),
            Action(_("Save an animation (GIF)…"), partial(self._save_line, ".gif"), "list-video"),
        ]
        self.popups.open(Menu(MENU, actions))

    def _copy(self) -> None:
        self._put(self._record().text)

    def _put(self, text: bytes) -> None:
        if clipboard.put(text.decode(errors="replace").strip()):
            self.popups.toast(_("Copied."))
        else:
            self.popups.toast(_("The clipboard cannot be used."), is_warning=True)

    def _save(self) -> None:
        self.save_record(self._record())

    def _save_picture(self) -> None:
        picture, name = png(board_picture(*self.board())), _file_name(self._record()) + ".png"
        self.exporter.save_bytes(_("Save the picture"), name, picture)

    def _save_line(self, suffix: str) -> None:
        """A diagram ends at the move that is shown, if any. An animation shows the whole line."""
        tree = self.tree().copy()
        if suffix == ".gif" or not tree.node.number:
            tree.seek(len(tree.line))
        name = _file_name(self._record()) + suffix
        self.exporter.save_bytes(_("Save the picture"), name, partial(picture_file, tree, suffix))


def _file_name(record: Record) -> str:
    info = record.info
    names = (name.partition(":")[0][:24] for name in (info.first, info.second))
    return re.sub(r"[^\w]+", "-", " ".join((record.kind, info.date, *names))).strip("-")
