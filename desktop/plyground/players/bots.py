"""The player that is a user's own function: in a file, or handed over by a program."""

import inspect
import math
import numbers
import operator
import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from plyground.errors import EngineError, ForfeitError, SpecError, UserCodeError
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.players.answers import legal_move
from plyground.players.player import SEEDS, BasePlayer, PlayerKind
from plyground.search import Candidate, Limits, Progress, SearchResult, StopFlag
from plyground.spec import Number, Text, Value, format_value
from plyground.system import user_code
from plyground.system.host import Host
from plyground.system.host_process import Call
from plyground.system.process import StoppedError, timeout_or

FUNCTION, TIME_LEFT = "choose_move", "time_left"
USUAL_LIMIT = 10
LIMIT = Number("limit", None, 0.001, 24 * 3600, whole=False)
"""The seconds that a bot has for a move. It cannot be hurried, so other limits do not apply."""
_PARAMETERS = re.compile(r"(.*?\.py)((?:,\s*[^\W\d]\w*=[^,]*)+)", re.IGNORECASE)
_hosted: dict[str, Callable[..., object]] = {}
"""In a bot's own process, its function."""


@dataclass(frozen=True)
class BotSpec:
    """The text after `bot:`: a file, and then any parameters."""

    file: str
    parameters: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "BotSpec":
        if not (found := _PARAMETERS.fullmatch(text)):
            return cls(text, {})
        pairs = (each.partition("=") for each in found[2].split(",")[1:])
        return cls(found[1], {key.strip(): value.strip() for key, _equals, value in pairs})

    def __str__(self) -> str:
        return ",".join((self.file, *(f"{key}={value}" for key, value in self.parameters.items())))

    @property
    def limit(self) -> float:
        given = self.parameters.get(LIMIT.key)
        return timeout_or(USUAL_LIMIT) if given is None else float(LIMIT.parse(given) or 0)

    def with_limit(self, seconds: float) -> "BotSpec":
        return replace(self, parameters=self.parameters | {LIMIT.key: format_value(seconds)})

    @property
    def arguments(self) -> dict[str, Value]:
        return {key: _value_of(text) for key, text in self.parameters.items() if key != LIMIT.key}


def _value_of(text: str) -> Value:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


@contextmanager
def forfeiting() -> Iterator[None]:
    """Makes a fault of a user's code lose the game."""
    try:
        yield
    except StoppedError:
        raise
    except (UserCodeError, EngineError) as error:
        raise ForfeitError(error.note.template, **error.note.values) from None


class Bot(BasePlayer):
    """A bot in a process of its own, which starts again after a failure or a change of its file."""

    cleans_up = False

    def __init__(self, text: str, rng: Rng) -> None:
        self._spec, self._rng = BotSpec.parse(text), rng
        if not self._spec.file:
            raise SpecError("bot needs a file, as in bot:mine.py")
        self._host, self._limit = Host(user_code.path_of(self._spec.file)), self._spec.limit

    def check(self, position: Position) -> None:
        try:
            user_code.stamp_of(self._host.path)
        except UserCodeError:
            raise EngineError("there is no bot at {path}", path=self._host.path) from None

    def start(self, position: Position, stop: StopFlag) -> None:
        self.check(position)
        with forfeiting():
            if self._host.start(stop):
                arguments, seconds = self._spec.arguments, max(self._limit, USUAL_LIMIT)
                self._host.call(
                    _load, self._rng.below(SEEDS), arguments, seconds=seconds, stop=stop
                )

    def limits_for(self, position: Position, limits: Limits | None) -> Limits:
        super().limits_for(position, limits)
        flag = limits.clock.until_flag if limits and limits.clock else math.inf
        return Limits().with_time(min(self._limit, flag))

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        self.start(position, stop)
        started = perf_counter()
        try:
            with forfeiting():
                answer = self._host.call(
                    _choose, position, limits.time, seconds=limits.time or self._limit, stop=stop
                )
                return _result(self._host.path.name, answer, position, perf_counter() - started)
        except ForfeitError:
            self.close()
            raise

    def close(self) -> None:
        self._host.close()


class FunctionPlayer(BasePlayer):
    """A bot's function in this process. Its errors are raised as they are."""

    cleans_up = False

    def __init__(self, function: Callable[..., object]) -> None:
        self._name, self._choose = getattr(function, "__name__", FUNCTION), _bound(function, {})

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started = perf_counter()
        answer = _as_answer(self._choose(position.copy(), limits.time or USUAL_LIMIT))
        return _result(self._name, answer, position, perf_counter() - started)


def describe(position: Position) -> str:
    moves = " ".join(map(position.format_move, position.moves))
    return f'in {position.spec} --moves "{moves}":\n{position}'


def move_of(answer: object, position: Position) -> int:
    """The legal move in what a user's function has returned."""
    return legal_move(FUNCTION, _as_answer(answer)[0], position)


def _load(call: Call, seed: int, arguments: dict[str, Value]) -> None:
    random.seed(seed)
    _hosted[FUNCTION] = _bound(
        user_code.function_in(user_code.load(call.path), FUNCTION), arguments
    )


def _choose(call: Call, position: Position, time_left: float) -> object:
    try:
        return _as_answer(_hosted[FUNCTION](position.copy(), time_left))
    except BaseException:
        call.context = describe(position)
        raise


def _bound(function: Callable[..., object], arguments: dict[str, Value]) -> Callable[..., object]:
    bound = partial(function, **arguments)
    if TIME_LEFT in inspect.signature(function).parameters:
        return lambda position, seconds: bound(position, **{TIME_LEFT: seconds})
    return lambda position, _seconds: bound(position)


def _as_answer(returned: Any) -> tuple[str | int, float | None]:
    is_pair = isinstance(returned, tuple) and len(returned) == 2
    move, value = returned if is_pair else (returned, None)
    if is_pair and not (isinstance(value, numbers.Real) and not math.isnan(value)):
        raise TypeError(f"{FUNCTION} returned a value that is not a number")
    value = None if value is None else max(min(float(value), 1e9), -1e9)
    if isinstance(move, str):
        return move[: user_code.MAX_MESSAGE], value
    if isinstance(move, bool) or not hasattr(move, "__index__") or int(move).bit_length() > 64:
        raise TypeError(f"{FUNCTION} returned {type(move).__name__}, not a move")
    return operator.index(move), value


def _result(name: str, answer: Any, position: Position, seconds: float) -> SearchResult:
    move, score = legal_move(name, answer[0], position), answer[1]
    if score is None:
        return SearchResult(move, 0.0, 0, seconds)
    best = Candidate(move, max(min(score, 1.0), -1.0), 0, score=score)
    return SearchResult(move, best.value, 0, seconds, candidates=(best,))


def file_of(text: str) -> Path:
    return user_code.path_of(BotSpec.parse(text).file)


BOT = PlayerKind(
    "bot", (Text("file"),), lambda spec, rng: Bot(spec.values["file"], rng), can_hurry=False
)
