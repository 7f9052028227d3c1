"""A game on the study board: its edits, which can be undone, and their saving."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plyground.errors import LibraryError, Note, PlygroundError
from plyground.records import reading, writing
from plyground.records.library.store import Library, SaveSlot
from plyground.records.record import Record
from plyground.records.tree import GameTree
from plyground.system.files import AccessError, write_file
from plyground.system.notices import notify

MAX_UNDO = 200
LOCK_TIMEOUT = 0.5
"""Seconds that an edit waits for another writer before it goes into a file instead."""
UNSAVED = "unsaved"

log = logging.getLogger(__name__)


class _State(NamedTuple):
    """A game before or after an edit, and where the cursor was."""

    record: Record
    path: list[int]


class Study:
    """A tree whose every edit is stored before `edit` returns, and so before it is shown."""

    def __init__(
        self, record: Record, folder: Path, slot: SaveSlot | None = None, has_specs: bool = False
    ) -> None:
        self.record, self.tree = record, GameTree.from_record(record)
        self.folder, self.slot, self.has_specs = folder, slot, has_specs
        self.version = 0
        """It grows with each change. Undoing also replaces `tree`."""
        self.error: LibraryError | None = None
        """Why the last change is not in the library."""
        self.is_kept = True
        """Whether the last change is in the library, or else in a file beside it."""
        self.library = Library(folder, LOCK_TIMEOUT)
        self._file = folder / UNSAVED / f"study-{time.time_ns()}{writing.suffix_for(record.kind)}"
        self._undo, self._redo = deque[_State](maxlen=MAX_UNDO), deque[_State]()
        self._last_subject: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def edit(self, change: Callable[[GameTree], object], subject: object = None) -> None:
        """Makes a change. If it raises PlygroundError, or spoils the record, all stays as it was.

        Edits in a row with one `subject`, such as the letters of a comment, are undone together.
        """
        before, start = _State(self.record, self.tree.path), self.tree.root.properties.copy()
        change(self.tree)
        try:
            record = self.tree.to_record()
        except PlygroundError:
            self._load(before)
            raise
        if record.text == before.record.text:
            return
        if subject is None or subject != self._last_subject:
            self._undo.append(before)
        self._redo.clear()
        self._last_subject, self.record, self.version = subject, record, self.version + 1
        kept = self.tree.info._replace(result=record.info.result)
        self.tree.info = record.info if self.tree.has_sgf_form else kept
        if record.game != before.record.game or _start_of(start) != _start_of(
            self.tree.root.properties
        ):
            self._load(_State(record, self.tree.path))
        self.save()

    def play(self, move: int) -> None:
        """Follows a move, and adds it if it is new. Raises IllegalMoveError."""
        if child := next((each for each in self.tree.node.children if each.move == move), None):
            self.tree.follow(child)
        else:
            self.edit(lambda tree: tree.play_after_pass(move))

    def undo(self) -> None:
        self._swap(self._undo, self._redo)

    def redo(self) -> None:
        self._swap(self._redo, self._undo)

    def save(self) -> None:
        """Stores the game. A failure is left in `error`."""
        self.library.database.timeout = 0 if self.error else LOCK_TIMEOUT
        try:
            self.slot = self.library.save_edit(self.record, self.slot, self.has_specs)
        except LibraryError as error:
            if self.error is None:
                log.warning("A study could not be saved: %s", error)
            self.error, self.is_kept = error, False
            with suppress(AccessError):
                write_file(self._file, self.record.text, makes_folder=True)
                self.is_kept = True
        else:
            if self.error is not None:
                with suppress(OSError):
                    self._file.unlink()
            self.error, self.is_kept = None, True

    def close(self) -> None:
        """Tries a failed save once more, and lets go of the library until the next edit."""
        if self.error is not None:
            self.save()
        self.library.database.close()

    def _swap(self, source: deque[_State], target: deque[_State]) -> None:
        if source:
            target.append(_State(self.record, self.tree.path))
            self._load(source.pop())
            self._last_subject = None
            self.save()

    def _load(self, state: _State) -> None:
        self.record, self.tree = state.record, GameTree.from_record(state.record)
        self.tree.go_to(state.path)
        self.version += 1


def _start_of(root: dict[str, list[bytes]]) -> object:
    return [root.get(key) for key in ("AB", "AW", "AE", "PL")]


def recover_studies(folder: Path) -> None:
    """Puts into the library the studies that it could not take when they were edited."""
    for path in sorted((folder / UNSAVED).glob("study-*")):
        try:
            with Library(folder, LOCK_TIMEOUT) as library:
                library.save_edit(reading.read_one(path.read_bytes()), None, has_specs=False)
            path.unlink()
        except (OSError, PlygroundError) as error:
            values = {"path": path, "cause": getattr(error, "note", error)}
            notify(Note("the game in {path} cannot be put in the library: {cause}", **values))
