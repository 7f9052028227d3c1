"""The commands by which Sabaki, Lizzie and the like show what our Go engine is thinking."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

from plyground.games import Position, Side
from plyground.gtp.analysis import KATA, LZ, Request, read_request, write_line
from plyground.gtp.dialects import COLOURS
from plyground.gtp.go_server import GoEngine
from plyground.gtp.protocol import Stream
from plyground.search import Progress, SearchResult, StopFlag

Write = Callable[[str], None]


@dataclass
class AnalysisCommands:
    """Adds the commands to `engine`."""

    engine: GoEngine
    analyze: Callable[[Position, StopFlag, Progress], SearchResult]
    """Searches until the flag is set."""
    ownership: Callable[[Position], tuple[float, ...]]
    """For each cell, from -1 to 1 for Black."""

    def __post_init__(self) -> None:
        self.engine.commands["stop"] = lambda: None
        for form in (KATA, LZ):
            self.engine.commands[form] = partial(self._analyze, form)
            self.engine.commands[form.replace("-", "-genmove_")] = partial(self._genmove, form)

    def _analyze(self, form: str, *arguments: str) -> Stream:
        request, _side, position = self._read(arguments)

        def run(write: Write, stop: StopFlag) -> None:
            report = _Reporter(form, request, position, self._ownership(request, position), write)
            report(self.analyze(position, stop, report))
            report.flush()

        return Stream(run, is_endless=True)

    def _genmove(self, form: str, *arguments: str) -> Stream:
        request, side, position = self._read(arguments)

        def run(write: Write, _stop: StopFlag) -> None:
            report = _Reporter(form, request, position, self._ownership(request, position), write)
            answer = self.engine.move_in(position, COLOURS[side], report)
            report.flush()
            write(f"play {answer}")

        return Stream(run, is_endless=False)

    def _read(self, arguments: tuple[str, ...]) -> tuple[Request, Side, Position]:
        request = read_request(arguments)
        side = request.side or self.engine.to_move
        return request, side, self.engine.position_for(side)

    def _ownership(self, request: Request, position: Position) -> tuple[float, ...]:
        sign = (position.to_move or Side.FIRST).sign
        shares = self.ownership(position) if "ownership" in request.flags else ()
        return tuple(sign * share for share in shares)


@dataclass
class _Reporter:
    """Writes a search's reports, at most as often as was asked."""

    form: str
    request: Request
    position: Position
    ownership: tuple[float, ...]
    write: Write

    def __post_init__(self) -> None:
        self._due = perf_counter() + self.request.seconds
        self._latest: SearchResult | None = None

    def __call__(self, result: SearchResult) -> None:
        self._latest = replace(result, ownership=self.ownership)
        if perf_counter() >= self._due:
            self._due += self.request.seconds
            self.flush()

    def flush(self) -> None:
        if self._latest is not None and self._latest.candidates:
            self.write(write_line(self.form, self.request, self.position, self._latest))
        self._latest = None
