"""Saves the games at the table to the library as they are played, and brings them back."""

import datetime
import itertools
import logging
import operator
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from plyground.errors import PlygroundError, RatingsError
from plyground.games import Side
from plyground.play.controller import GameController, Result
from plyground.play.session import Session
from plyground.rating.store import RatingStore
from plyground.records import reading, writing
from plyground.records.errors import LibraryError, RecordError
from plyground.records.game_info import result_of
from plyground.records.library.store import Library, SaveSlot, StoredGame
from plyground.records.record import GameInfo, Record
from plyground.records.tree import Tree
from plyground.system.tasks import BackgroundTasks

PATIENCE = 0.5
"""Seconds that a move waits for another writer before it is shown unsaved."""
RETRY = 2
"""Seconds between attempts after a failure. Those do not wait."""
MOST_TAKEN_BACK = 10
"""To play on from further back than this many moves is to begin another game."""

log = logging.getLogger(__name__)


class _State(NamedTuple):
    moves: list[int]
    undone: int
    result: Result | None
    seats: tuple[object, ...]


@dataclass
class _Kept:
    state: _State
    """As it was saved."""
    date: str
    slot: SaveSlot | None = None


def record_of(controller: GameController, date: str = "") -> Record:
    """The whole line, wherever the cursor is."""
    position, result = controller.position.copy(), controller.result
    for turn in controller.line.turns[controller.line.cursor :]:
        position.play(turn.move)
    first, second = (str(controller.seats[side]) for side in Side)
    outcome = ""
    if result:
        outcome = result_of(result.winner, result.margin, result.resigned, result.forfeited)
    facts = GameInfo(first, second, result=outcome, date=date or _today())
    return reading.record_of(position, facts, result.count if result else None)


class Autosaver:
    """What cannot be saved is held, and saved once the library can take it."""

    def __init__(self, folder: Path) -> None:
        self._library = Library(folder, PATIENCE)
        self.ratings = RatingStore(folder)
        self._unsaved_folder = folder / "unsaved"
        self._kept: WeakKeyDictionary[GameController, _Kept] = WeakKeyDictionary()
        self._unsaved: dict[GameController, None] = {}
        self._retry_at = 0.0
        self._last_glance: object = None
        self.problem: LibraryError | None = None
        """Why saving fails, for as long as it does."""

    def keep(self, controller: GameController | None, now: float) -> None:
        """Call it before showing the table. It first saves a game once something has happened."""
        if controller is not None and (glance := _glance(controller)) != self._last_glance:
            self._last_glance, state = glance, _state(controller)
            if self._kept.setdefault(controller, _Kept(state, _today())).state != state:
                self._unsaved[controller] = None
        if self._unsaved and (self.problem is None or now >= self._retry_at):
            self._retry_at = now + RETRY
            self._save_all(0 if self.problem else PATIENCE)

    def slot_of(self, controller: GameController) -> SaveSlot | None:
        return kept.slot if (kept := self._kept.get(controller)) else None

    def is_deleted(self, controller: GameController) -> bool:
        with suppress(LibraryError):
            return (slot := self.slot_of(controller)) is not None and not self._library.load(
                slot.id
            )
        return False

    def last_unfinished(self, worker: BackgroundTasks) -> Session | None:
        """A library that cannot be read says so when there is something to save."""
        with suppress(PlygroundError):
            self._take_unsaved()
            if stored := self._library.unfinished():
                return self.resume(stored, worker)
        return None

    def resume(self, stored: StoredGame, worker: BackgroundTasks) -> Session:
        record = reading.read_one(stored.text)
        tree = Tree(record)
        position = tree.scene(tree.main_line()).position
        players = record.info.first, record.info.second
        session = Session(position, *players, worker, ratings=self.ratings)
        with suppress(RatingsError):
            if self.ratings.is_open(stored.slot.id):
                session.resume_as_rated()
        session.begins_again_from(position.initial())
        controller = session.controller
        controller.seek(len(controller.line.turns) - stored.undone)
        self._kept[controller] = _Kept(_state(controller), record.info.date, stored.slot)
        return session

    def close(self) -> None:
        self._save_all(PATIENCE)
        self._leave_unsaved()
        self._library.database.close()

    def _save_all(self, patience: float) -> None:
        self._library.database.timeout = patience
        try:
            for controller in list(self._unsaved):
                self._save(controller, self._kept[controller])
                del self._unsaved[controller]
        except LibraryError as error:
            if self.problem is None:
                log.warning("A game could not be saved: %s", error)
            self.problem = error
        else:
            self.problem = None

    def _save(self, controller: GameController, kept: _Kept) -> None:
        state = _state(controller)
        if (pending := _pending(controller, state, kept)) is not None:
            kept.slot, kept.state = self._library.save(*pending, state.undone), state
        elif kept.slot is None:
            kept.state = state

    def _leave_unsaved(self) -> None:
        """As files, which the next start puts into the library."""
        for controller in self._unsaved:
            if (
                pending := _pending(controller, _state(controller), self._kept[controller])
            ) is not None:
                record, slot = pending
                name = "_".join(map(str, (time.time_ns(), *(slot or ()))))
                with suppress(OSError, RecordError):
                    self._unsaved_folder.mkdir(parents=True, exist_ok=True)
                    path = self._unsaved_folder / (name + writing.suffix_for(record.kind))
                    writing.write(path, [(record.kind, record.text)])

    def _take_unsaved(self) -> None:
        for path in sorted(self._unsaved_folder.glob("[0-9]*")):
            with suppress(OSError, ValueError):
                numbers = [int(part) for part in path.stem.split("_")[1:3]]
                slot = SaveSlot(*numbers) if len(numbers) == 2 else None
                self._library.save(reading.read_one(path.read_bytes()), slot)
                path.unlink()


def _pending(
    controller: GameController, state: _State, kept: _Kept
) -> tuple[Record, SaveSlot | None] | None:
    """What to save, and where. Another ending to a finished game is another game."""
    before, pass_move = list(kept.state.moves), controller.position.pass_move
    while before[-1:] == [pass_move]:
        before.pop()
    shared = sum(itertools.takewhile(bool, map(operator.eq, before, state.moves)))
    has_ended = kept.state.result is not None
    is_only_reopened = has_ended and not state.result and set(state.moves[shared:]) <= {pass_move}
    if is_only_reopened or not (state.moves or kept.slot):
        return None
    is_another = len(before) - shared > (0 if has_ended else MOST_TAKEN_BACK)
    return record_of(controller, kept.date), None if is_another else kept.slot


def _state(controller: GameController) -> _State:
    turns = controller.line.turns
    undone = 0 if controller.result else len(turns) - controller.line.cursor
    return _State(
        [turn.move for turn in turns], undone, controller.result, (*controller.seats.values(),)
    )


def _glance(controller: GameController) -> object:
    """It differs whenever the state does, and costs an idle window next to nothing."""
    last = controller.line.turns[-1] if controller.line.turns else None
    return (
        controller,
        id(last),
        last,
        controller.line.cursor,
        controller.result,
        *controller.seats.values(),
    )


def _today() -> str:
    return datetime.date.today().isoformat()
