"""A search with a user's evaluation or playouts, in a process of its own."""

import random
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from plyground.errors import SpecError
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.players.bots import FUNCTION, USUAL_LIMIT, describe, forfeiting
from plyground.players.player import SEEDS, BasePlayer
from plyground.search import Candidate, Limits, Player, Progress, SearchResult, StopFlag
from plyground.search.evaluators import checked_lead
from plyground.spec import NO_FILE, Spec
from plyground.system import user_code
from plyground.system.host import Host
from plyground.system.host_process import Call
from plyground.system.process import timeout_or

Maker: TypeAlias = Callable[..., Player]
"""What makes the player in the search's own process."""
FUNCTIONS = {"eval": "evaluate", "playout": FUNCTION}
"""For each key of a spec, the function that its file defines."""
_players: list[BasePlayer] = []
"""In a search's own process, the player."""
_calls: list[Call] = []
"""There, the call that is being answered."""


def own_files(spec: Spec) -> dict[str, str]:
    return {
        key: spec.values[key] for key in FUNCTIONS if spec.values.get(key) not in (None, NO_FILE)
    }


class HostedSearch(BasePlayer):
    """It reads its file again when that has changed."""

    may_stretch = True

    def __init__(self, spec: Spec, limits: Limits, rng: Rng, new_player: Maker) -> None:
        (self._key, file), *others = own_files(spec).items()
        if others or spec.values["model"] not in (None, NO_FILE) or spec.values.get("rank"):
            raise SpecError(f"{spec.name}: of eval, playout, model and rank, only one can be given")
        self._spec, self.limits, self._rng = str(spec.replace(**{self._key: None})), limits, rng
        self._new_player = new_player
        self._host, self.cleans_up = Host(user_code.path_of(file)), not spec.values.get("plain")

    def check(self, position: Position) -> None:
        user_code.stamp_of(self._host.path)

    def start(self, position: Position, stop: StopFlag) -> None:
        self.check(position)
        with forfeiting():
            if self._host.start(stop):
                arguments = self._new_player, self._spec, self._key, self._rng.below(SEEDS)
                self._host.call(_load, *arguments, seconds=USUAL_LIMIT, stop=stop)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        return self._search(position, limits, stop, progress, None)

    def analyze(
        self,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None = None,
        every_move: bool = False,
    ) -> SearchResult:
        return self._search(position, limits, stop, progress, every_move)

    def close(self) -> None:
        self._host.close()

    def _search(
        self,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None,
        every_move: bool | None,
    ) -> SearchResult:
        def report(so_far: dict[str, Any]) -> None:
            if progress is not None:
                progress(_result(so_far))

        self.start(position, stop)
        arguments, seconds = (position, limits, every_move), timeout_or(USUAL_LIMIT)
        with forfeiting():
            return _result(
                self._host.call(_search, *arguments, seconds=seconds, stop=stop, progress=report)
            )


class HostedEvaluation:
    """A file's `evaluate`, called one position at a time."""

    def __init__(self, file: str, stop: StopFlag | None = None) -> None:
        self._host, self._stop = Host(user_code.path_of(file)), stop

    def __call__(self, position: Position) -> float:
        return float(
            self._host.call(_evaluate, position, seconds=timeout_or(USUAL_LIMIT), stop=self._stop)
        )

    def close(self) -> None:
        self._host.close()


def _result(fields: dict[str, Any]) -> SearchResult:
    candidates = (
        Candidate(**each | {"line": tuple(each["line"])}) for each in fields["candidates"]
    )
    fields |= {"candidates": tuple(candidates), "ownership": ()}
    return SearchResult(**fields)


@cache
def _function(path: Path, key: str) -> Any:
    return user_code.function_in(user_code.load(path), FUNCTIONS[key])


def _load(call: Call, new_player: Maker, spec: str, key: str, seed: int) -> None:
    def function(position: Position) -> Any:
        try:
            return own(position)
        except BaseException:
            _calls[0].context = describe(position)
            raise

    random.seed(seed)
    own = _function(call.path, key)
    player = new_player(spec, seed, **{"evaluate" if key == "eval" else key: function})
    assert isinstance(player, BasePlayer)
    _players[:] = [player]


def _search(call: Call, position: Position, limits: Limits, every_move: bool | None) -> object:
    def report(so_far: SearchResult) -> None:
        call.send("progress", asdict(so_far))

    _calls[:] = [call]
    if every_move is None:
        return asdict(_players[0].choose(position, limits, call.stop, report))
    return asdict(_players[0].analyze(position, limits, call.stop, report, every_move))


def _evaluate(call: Call, position: Position) -> float:
    call.context = describe(position)
    return max(min(checked_lead(_function(call.path, "eval")(position)), 1e9), -1e9)
