"""A user's game as the kernel sees it: every answer checked, in this process or in another."""

import math
import numbers
import operator
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import SpecError, UserCodeError
from plyground.games.custom.base import CustomGame
from plyground.games.values import Side
from plyground.system import user_code
from plyground.system.host import Host
from plyground.system.host_process import Call

MAX_SIDE, MAX_MOVES = 19, 250
LOAD_SECONDS, CALL_SECONDS = 3, 1
"""How long the window waits for a game's file, and for one of its methods."""
CACHED_STATES = 1 << 14
SIDES = tuple(Side)


class BrokenRuleError(Exception):
    """A method has answered with something that the contract does not allow."""


class State(NamedTuple):
    board: bytes
    moves: tuple[int, ...]
    """In ascending order, and none once the game is over."""
    result: int


class Shape(NamedTuple):
    title: str
    rows: int
    cols: int
    max_moves: int


class Rules:
    """Calls a game's methods. The first error is kept, and ends every game under these rules."""

    def __init__(self, game: CustomGame, path: Path | None = None) -> None:
        self._game, self.path = game, path
        self.error: Exception | None = None
        self.after = lru_cache(CACHED_STATES)(self._after)
        with self._user_errors():
            self.shape = _shape_of(game)
            self.start = self._state(game.start(), 0)

    def __reduce__(self) -> tuple[object, ...]:
        return (_reload, (str(self.path),)) if self.path else (Rules, (self._game,))

    def evaluate(self, board: bytes, side: int) -> float:
        with self._user_errors():
            lead = self._game.evaluate(list(board), SIDES[side])
            if not isinstance(lead, numbers.Real) or math.isnan(lead):
                raise BrokenRuleError(f"evaluate must return a number, not {lead!r}")
            return max(min(float(lead), 1e9), -1e9)

    def moves_of(self, board: bytes, side: int) -> tuple[int, ...]:
        with self._user_errors():
            return self._state(list(board), side).moves

    def _after(self, board: bytes, side: int, move: int) -> State:
        with self._user_errors():
            play: Any = self._game.play
            if play(cells := list(board), SIDES[side], move) is not None:
                raise BrokenRuleError(
                    "play must change the board that it is given, and return nothing"
                )
            return self._state(cells, 1 - side)

    def _state(self, cells: Any, side: int) -> State:
        count = self.shape.rows * self.shape.cols
        if not (isinstance(cells, list) and len(cells) == count and {*cells} <= {0, 1, 2, 3}):
            raise BrokenRuleError(
                f"start and play must leave a list of {count} values of Cell, such as Cell.of(side)"
            )
        board, winner = bytes(map(int, cells)), self._game.winner(shown := list(cells), SIDES[side])
        if winner not in (None, *SIDES):
            raise BrokenRuleError(f"winner must return a Side or None, not {winner!r}")
        given = [] if winner else [*self._game.legal_moves(shown, SIDES[side])]
        if odd := [each for each in given if not hasattr(each, "__index__")]:
            raise BrokenRuleError(f"legal_moves must give row * cols + column, not {odd[0]!r}")
        moves = sorted({*map(operator.index, given)})
        if shown != cells:
            raise BrokenRuleError("winner and legal_moves must not change the board")
        if moves and not 0 <= moves[0] <= moves[-1] <= count:
            raise BrokenRuleError(f"a move must be from 0 to {count}, which is a pass")
        return State(board, tuple(moves), Side(winner).sign if winner else 0)

    @contextmanager
    def _user_errors(self) -> Iterator[None]:
        """A file's errors are bad input. Those of a program's own class are raised as they are."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if self.path is None:
                raise
            raise _failure(error, self.path) from error


class HostedRules(Rules):
    """The same, with the game in a process of its own, where it cannot hang or crash ours."""

    def __init__(self, path: Path) -> None:
        self._host, self._lock, self.path, self.error = Host(path), threading.Lock(), path, None
        self.after = lru_cache(CACHED_STATES)(self._after)
        shape, start = self._host.call(_describe, seconds=LOAD_SECONDS)
        self.shape, self.start = Shape(*shape), _decoded(start)

    def evaluate(self, board: bytes, side: int) -> float:
        return float(self._call(_evaluate, board, side))

    def _after(self, board: bytes, side: int, move: int) -> State:
        return _decoded(self._call(_after, board, side, move))

    def _call(self, *arguments: Any) -> Any:
        with self._lock:
            if self.error is not None:
                raise self.error
            return self._host.call(*arguments, seconds=CALL_SECONDS)


class Files:
    """The files of games that the user has named. No other is ever run."""

    def __init__(self) -> None:
        self.are_hosted = False
        self._loaded: dict[Path, tuple[object, Rules] | None] = {}

    def name(self, file: str) -> None:
        self._loaded.setdefault(user_code.path_of(file), None)

    def rules(self, file: str) -> Rules:
        """The rules in a file, which is read again if it has changed or failed."""
        if not file:
            raise SpecError("custom needs a file, as in custom:nim.py")
        if (path := user_code.path_of(file)) not in self._loaded:
            raise SpecError(f"{file} is a program, which runs only if you name it as the game")
        stamp, known = (user_code.stamp_of(path), self.are_hosted), self._loaded[path]
        if known is None or known[0] != stamp or known[1].error:
            known = self._loaded[path] = (
                stamp,
                HostedRules(path) if self.are_hosted else load_rules(path),
            )
        return known[1]


FILES = Files()


def load_rules(path: Path) -> Rules:
    try:
        module = user_code.load(path)
        classes = (each for each in vars(module).values() if isinstance(each, type))
        own = [c for c in classes if issubclass(c, CustomGame) and c.__module__ == module.__name__]
        if not own:
            raise BrokenRuleError("the file defines no subclass of plyground.CustomGame")
        game = own[-1]()
    except (Exception, SystemExit) as error:
        raise _failure(error, path) from error
    return Rules(game, path)


def _shape_of(game: CustomGame) -> Shape:
    rows, cols = map(operator.index, (game.rows, game.cols))
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise BrokenRuleError(f"rows and cols must be from 1 to {MAX_SIDE}")
    if not 0 <= operator.index(game.max_moves) <= MAX_MOVES:
        raise BrokenRuleError(f"max_moves must be at most {MAX_MOVES}")
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(game).__name__)
    return Shape(title, rows, cols, game.max_moves or min(rows * cols, MAX_MOVES))


def _failure(error: BaseException, path: Path) -> UserCodeError:
    cause = str(error) if isinstance(error, BrokenRuleError) else user_code.summary(error, path)
    return UserCodeError("{name} failed: {cause}", name=path.name, cause=cause)


def _reload(file: str) -> Rules:
    FILES.name(file)  # Only Plyground's own pickles, for its own processes, come here.
    return FILES.rules(file)


def _decoded(state: Any) -> State:
    return State(bytes(state[0]), tuple(state[1]), state[2])


_hosted_rules = cache(load_rules)


def _describe(call: Call) -> object:
    rules = _hosted_rules(call.path)
    return rules.shape, (list(rules.start.board), *rules.start[1:])


def _after(call: Call, board: bytes, side: int, move: int) -> object:
    state = _hosted_rules(call.path).after(board, side, move)
    return list(state.board), *state[1:]


def _evaluate(call: Call, board: bytes, side: int) -> float:
    return _hosted_rules(call.path).evaluate(board, side)
