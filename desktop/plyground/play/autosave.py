"""Saves the games at the table to the library as they are played, and resumes them."""

import itertools
import logging
import operator
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from plyground.errors import LibraryError, Note, NotedError, PlygroundError, RatingsError
from plyground.play.controller import GameController
from plyground.play.game_loop import Result
from plyground.play.session import Session
from plyground.play.study import UNSAVED
from plyground.play.table_state import read_state, write_state
from plyground.rating.profiles import FIRST_PROFILE, Profile
from plyground.rating.store import RatingStore
from plyground.records import reading, writing
from plyground.records.library.store import Library, SaveSlot, StoredGame
from plyground.records.record import Record
from plyground.records.tree import GameTree
from plyground.system.notices import notify
from plyground.system.tasks import BackgroundTasks

LOCK_TIMEOUT = 0.5
"""Seconds that a move waits for another writer before it is shown unsaved."""
RETRY_SECONDS = 2
"""Seconds between attempts after a failure. Those do not wait for the lock."""
MAX_TAKEN_BACK = 10
"""To play on from further back than this many moves is to begin another game."""

log = logging.getLogger(__name__)


class _State(NamedTuple):
    """The parts of a game whose change calls for saving it."""

    moves: list[int]
    """The main line. A variation is added only when this changes."""
    undone: int
    result: Result | None
    players: tuple[object, ...]
    seconds: int
    """Those of the present turn, when the clock was last stopped."""


@dataclass
class _SavedGame:
    """A game as it was last saved or first seen, and its place in the library."""

    state: _State
    slot: SaveSlot | None = None


class Autosaver:
    """Saves each change of a game. What the library cannot take yet is retried later."""

    def __init__(self, folder: Path, profile: Profile = FIRST_PROFILE) -> None:
        self._library = Library(folder, LOCK_TIMEOUT)
        self.profile, self.ratings = profile, RatingStore(profile.folder(folder))
        self._unsaved_folder = folder / UNSAVED
        self._saved: WeakKeyDictionary[GameController, _SavedGame] = WeakKeyDictionary()
        self._unsaved: dict[GameController, None] = {}
        self._retry_at = 0.0
        self._last_key: object = None
        self.error: LibraryError | None = None
        """Why saving fails, for as long as it does."""

    def update(self, controller: GameController | None, now: float) -> None:
        """Saves the game if it has changed since the first call that was given it."""
        is_stored = controller is not None and controller.position.game.is_stored
        if controller and is_stored and (key := _change_key(controller)) != self._last_key:
            self._last_key, state = key, _state(controller)
            if self._saved.setdefault(controller, _SavedGame(state)).state != state:
                self._unsaved[controller] = None
        if self._unsaved and (self.error is None or now >= self._retry_at):
            self._retry_at = now + RETRY_SECONDS
            self._save_all(0 if self.error else LOCK_TIMEOUT)

    def slot_of(self, controller: GameController) -> SaveSlot | None:
        return saved.slot if (saved := self._saved.get(controller)) else None

    def is_deleted(self, controller: GameController) -> bool:
        with suppress(LibraryError):
            slot = self.slot_of(controller)
            return slot is not None and not self._library.load(slot.id)
        return False

    def stored(self, controller: GameController) -> StoredGame | None:
        """The game as the library has it, with any edits, if its last change has been saved."""
        with suppress(LibraryError):
            if (slot := self.slot_of(controller)) and controller not in self._unsaved:
                return self._library.load(slot.id)
        return None

    def last_unfinished(self, tasks: BackgroundTasks) -> Session | None:
        """Resumes the last game, if it has not ended. A library's error waits for the next save."""
        try:
            self._import_unsaved()
            if stored := self._library.unfinished(self.profile.id):
                return self.resume(stored, tasks)
        except LibraryError:
            pass
        except PlygroundError as error:
            notify(Note("your last game cannot be continued: {cause}", cause=_cause(error)))
        return None

    def resume(self, stored: StoredGame, tasks: BackgroundTasks) -> Session:
        tree = GameTree.from_record(reading.read_one(stored.text))
        players, state = (tree.info.first, tree.info.second), read_state(stored.table_state)
        session = Session(
            tree, *players, tasks, ratings=self.ratings, is_resumed=True, clock=state.clock
        )
        state.restore(session.controller)
        session.start = tree.position.initial()
        with suppress(RatingsError):
            if self.ratings.is_open(stored.slot.id):
                session.resume_as_rated()
        session.controller.seek(tree.cursor - stored.undone)
        self._saved[session.controller] = _SavedGame(_state(session.controller), stored.slot)
        return session

    def close(self) -> None:
        self._save_all(LOCK_TIMEOUT)
        self._export_unsaved()
        self._library.database.close()

    def _save_all(self, timeout: float) -> None:
        self._library.database.timeout = timeout
        try:
            for controller in list(self._unsaved):
                self._save(controller, self._saved[controller])
                del self._unsaved[controller]
        except LibraryError as error:
            if self.error is None:
                log.warning("A game could not be saved: %s", error)
            self.error = error
        else:
            self.error = None

    def _save(self, controller: GameController, saved: _SavedGame) -> None:
        state = _state(controller)
        if pending := _pending(controller, saved):
            saved.slot = self._library.save(
                *pending, state.undone, self.profile.id, write_state(controller)
            )
            saved.state = state
        elif saved.slot is None:
            saved.state = state

    def _export_unsaved(self) -> None:
        """Writes the unsaved games as files, which the next start puts into the library."""
        for controller in self._unsaved:
            if pending := _pending(controller, self._saved[controller]):
                record, slot = pending
                name = "_".join(map(str, (time.time_ns(), *(slot or ()))))
                try:
                    self._unsaved_folder.mkdir(parents=True, exist_ok=True)
                    path = self._unsaved_folder / (name + writing.suffix_for(record.kind))
                    writing.write(path, [(record.kind, record.text)])
                except (OSError, PlygroundError) as error:
                    notify(Note("your last moves could not be saved: {cause}", cause=_cause(error)))

    def _import_unsaved(self) -> None:
        for path in sorted(self._unsaved_folder.glob("[0-9]*")):
            try:
                numbers = [int(part) for part in path.stem.split("_")[1:3]]
                slot = SaveSlot(*numbers) if len(numbers) == 2 else None
                self._library.save(reading.read_one(path.read_bytes()), slot, 0, self.profile.id)
                path.unlink()
            except (OSError, ValueError) as error:
                values = {"path": path, "cause": _cause(error)}
                notify(Note("the game in {path} cannot be put in the library: {cause}", **values))


def _cause(error: Exception) -> object:
    return error.note if isinstance(error, NotedError) else error


def _pending(
    controller: GameController, saved: _SavedGame
) -> tuple[Record, SaveSlot | None] | None:
    """What to save, and where. Another ending to a finished game is another game."""
    state, pass_move = _state(controller), controller.position.pass_move
    before = list(saved.state.moves)
    while before[-1:] == [pass_move]:
        before.pop()
    shared = sum(itertools.takewhile(bool, map(operator.eq, before, state.moves)))
    has_ended = saved.state.result is not None
    is_only_reopened = has_ended and not state.result and set(state.moves[shared:]) <= {pass_move}
    if is_only_reopened or not (state.moves or saved.slot):
        return None
    is_another = len(before) - shared > (0 if has_ended else MAX_TAKEN_BACK)
    return controller.snapshot().to_record(), None if is_another else saved.slot


def _state(controller: GameController) -> _State:
    tree, result = controller.tree, controller.result
    moves = [node.move for node in tree.main_line if node.move is not None]
    undone = 0 if result else len(tree.main_line) - 1 - tree.main_line_cursor
    return _State(moves, undone, result, (*controller.lineup.specs.values(),), _banked(controller))


def _change_key(controller: GameController) -> object:
    """A value that differs whenever the state does, and costs an idle window next to nothing."""
    tree, players = controller.tree, controller.lineup.specs.values()
    return (
        controller,
        tree.main_line[-1],
        tree.node,
        controller.result,
        _banked(controller),
        *players,
    )


def _banked(controller: GameController) -> int:
    return round(controller.clock.banked) if controller.clock and controller.awaits_human else 0
