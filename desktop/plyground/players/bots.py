"""The player that is a user's own Python file."""

import base64
import json
import os
import pickle
import sys
from pathlib import Path
from time import perf_counter

from plyground.errors import EngineError, ForfeitError, SpecError
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.players.answers import legal_move, not_a_move
from plyground.players.bot_host import FLAG
from plyground.players.player import SEEDS, BasePlayer, PlayerKind
from plyground.search import Limits, Progress, SearchResult, StopFlag
from plyground.spec import Text
from plyground.system.process import Process, StoppedError, excerpt
from plyground.system.programs import IS_FROZEN

MOVE_TIMEOUT = 10
"""The seconds that a bot has for a move. It cannot be hurried, so limits do not apply."""


class Bot(BasePlayer):
    """A bot in a process of its own, which starts at the first move and again after a failure."""

    cleans_up = False

    def __init__(self, file: str, rng: Rng) -> None:
        if not file:
            raise SpecError("bot needs a file, as in bot:mine.py")
        self._path, self._rng = path_of(file), rng
        self._process: Process | None = None

    def check(self, position: Position) -> None:
        if not os.path.isfile(self._path):  # noqa: PTH113 - a Path raises for some names
            raise EngineError("there is no bot at {path}", path=self._path)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started = perf_counter()
        if self._process is None:
            self.check(position)
            ourselves = [sys.executable] if IS_FROZEN else [sys.executable, "-Pm", "plyground"]
            arguments = FLAG, str(self._path), str(self._rng.below(SEEDS))
            self._process = Process([*ourselves, *arguments], self._path.name)
        self._process.send(base64.b64encode(pickle.dumps(position)).decode())
        try:
            move = self._move_in(self._process.receive(started, MOVE_TIMEOUT, stop), position)
        except EngineError as error:
            self._process.close()
            self._process = None
            if isinstance(error, StoppedError):
                raise
            raise ForfeitError(error.note.template, **error.note.values) from None
        return SearchResult(move, 0.0, 0, perf_counter() - started)

    def _move_in(self, line: str, position: Position) -> int:
        name = self._path.name
        try:
            message = json.loads(line)
        except ValueError:
            message = None
        match message:
            case {"error": str(words)}:
                raise EngineError("{name} failed: {cause}", name=name, cause=excerpt(words))
            case {"move": str(answer) | int(answer)}:
                return legal_move(name, answer, position)
        raise not_a_move(name, line)


def path_of(file: str) -> Path:
    return Path(os.path.expanduser(file)).absolute()  # noqa: PTH111 - a Path raises for ~nobody


BOT = PlayerKind(
    "bot", (Text("file"),), lambda spec, rng: Bot(spec.values["file"], rng), can_hurry=False
)
