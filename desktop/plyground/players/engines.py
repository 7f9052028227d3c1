"""The player that is another program, which speaks the Go Text Protocol."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import perf_counter

from plyground.errors import EngineError
from plyground.games import Position, Side, new_game
from plyground.gtp.analysis import KATA, LZ, read_line
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import parse_command
from plyground.gtp.dialects import COLOURS, DIALECTS, Ask, Dialect
from plyground.gtp.protocol import MAX_INT
from plyground.players.answers import legal_move
from plyground.players.player import BasePlayer, PlayerKind
from plyground.search import Limits, Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move
from plyground.search.limits import MIN_SECONDS, Clock
from plyground.spec import Text
from plyground.system.process import StoppedError

MOVE_TIMEOUT = 60
"""The seconds that an engine has for a move, until it has shown itself slow."""
TIMEOUT_FACTOR = 10
"""How many times its longest move so far a slow engine may take."""
NO_TIME_LIMIT = (1, 0)
ANALYSIS_SECONDS = 1
REPORT_SECONDS = 0.2
DECISIVE_KOMI = 100


class NoAnalysisError(EngineError):
    """An engine that plays, but has no command to analyse."""


class EnginePlayer(BasePlayer):
    """An outside engine, which starts at the first move and again after a failure."""

    cleans_up = False

    def __init__(self, command_line: str) -> None:
        self._command = parse_command(command_line)
        self._client: Client | None = None
        self._board: Position | None = None
        """The position on the engine's board, where that is certain."""
        self._period: tuple[int, int] = NO_TIME_LIMIT
        """The byo-yomi that it was last told: its seconds and its moves."""
        self._clock: Clock | None = None
        """The first clock of this game, if the engine keeps its own time."""
        self._timeout: float = MOVE_TIMEOUT
        self._counts_periods = False
        self._form = ""
        """The command that it analyses by, once that is known."""
        self._signs: dict[Side, int] = {}
        """For each side to move, -1 if the engine's figures are for the other side."""

    def start(self, position: Position, stop: StopFlag) -> None:
        if dialect := DIALECTS.get(position.game.name):
            self._client = self._client or self._start(position.initial(), dialect, stop)

    def limits_for(self, position: Position, limits: Limits | None) -> Limits:
        """A clock is left for the engine to manage."""
        settled = super().limits_for(position, limits)
        return (
            Limits(clock=limits.clock) if limits and limits.clock and not limits.time else settled
        )

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        if (dialect := DIALECTS.get(position.game.name)) is None:
            raise EngineError("a GTP engine plays only Go and Othello")
        # After two passes an engine takes the game to be over, though White may still owe one.
        is_formal = not dialect.tells_passes or position.moves[-2:] == [position.pass_move] * 2
        if is_formal and position.legal_moves() == [position.pass_move]:
            return SearchResult(position.pass_move, 0.0, 0, 0.0)
        with self._engine(position, dialect, stop) as client:
            started = perf_counter()
            move = self._move(client, position, dialect, limits, stop)
        seconds = perf_counter() - started
        self._timeout = max(self._timeout, round(TIMEOUT_FACTOR * seconds))
        if move is None:
            return SearchResult(position.legal_moves()[-1], -1.0, 0, seconds, resign=True)
        return SearchResult(move, 0.0, 0, seconds)

    def analyze(
        self,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None = None,
        every_move: bool = False,
    ) -> SearchResult:
        """Asks through `kata-analyze` or `lz-analyze`, and waits for one answer at least."""
        dialect, side = DIALECTS[position.game.name], check_can_move(position)
        with self._engine(position, dialect, stop) as client:
            ask = partial(client.ask, stop=stop)
            self._form = self._form or _analysis_command(client.name, ask)
            if self._form == KATA and not self._signs:
                self._signs = self._find_signs(client, position, dialect, stop)
            self._board = self._follow(ask, position, dialect)
            return self._listen(client, position, side, limits, stop, progress)

    def _find_signs(
        self, client: Client, position: Position, dialect: Dialect, stop: StopFlag
    ) -> dict[Side, int]:
        """Finds whose figures KataGo is set to give, from a komi that decides the game."""
        board = new_game(position.game.spec(size=position.rows, komi=DECISIVE_KOMI))
        self._board = self._follow(partial(client.ask, stop=stop), board, dialect)
        found = {side: self._listen(client, board, side, Limits(nodes=1), stop) for side in Side}
        return {side: 1 if each.value * side.sign < 0 else -1 for side, each in found.items()}

    def _listen(
        self,
        client: Client,
        position: Position,
        side: Side,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None = None,
    ) -> SearchResult:
        started, seconds, found = perf_counter(), limits.time or ANALYSIS_SECONDS, None
        interval = 1 if limits.nodes else round(100 * min(max(seconds / 2, 0.01), REPORT_SECONDS))
        command = f"{self._form} {COLOURS[side]} {interval}" + " ownership true" * (
            self._form == KATA
        )
        for line in client.stream(command, stop):
            spent = perf_counter() - started
            found = read_line(self._form, position, line, spent, self._signs.get(side, 1)) or found
            is_enough = found and (spent >= seconds or found.nodes >= (limits.nodes or math.inf))
            if is_enough or spent >= seconds + MOVE_TIMEOUT:
                break
            if found and progress:
                progress(found)
        if found is None:
            raise EngineError("{name} gave no analysis", name=client.name)
        return found

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
        self._client, self._period, self._clock = None, NO_TIME_LIMIT, None

    @contextmanager
    def _engine(self, position: Position, dialect: Dialect, stop: StopFlag) -> Iterator[Client]:
        """The running program, which is ended if it fails. A stop leaves it running."""
        self._client = self._client or self._start(position.initial(), dialect, stop)
        try:
            yield self._client
        except EngineError as error:
            if not isinstance(error, StoppedError):
                self.close()
            raise

    def _start(self, board: Position, dialect: Dialect, stop: StopFlag) -> Client:
        """Starts the program and sets its board up, which is when some load their network."""
        client = Client(self._command)
        with client.starting():
            dialect.set_up(partial(client.ask, stop=stop), board)
        self._board = board
        return client

    def _move(
        self, client: Client, position: Position, dialect: Dialect, limits: Limits, stop: StopFlag
    ) -> int | None:
        """Asks for a move. A resignation is None."""
        name, ask = client.name, partial(client.ask, stop=stop)
        board = self._follow(ask, position, dialect)
        colour, clock = COLOURS[check_can_move(board)], limits.clock
        if clock is None:
            self._tell_time(ask, limits.time)
        else:
            self._tell_clock(ask, colour, clock)
        timeout = max(self._timeout, 2 * (clock.until_flag if clock else self._period[0]))
        answer = ask(f"genmove {colour}", timeout=timeout)
        if answer.lower() == "resign":
            return None
        board.play(move := legal_move(name, answer, board))
        self._board = board
        return move

    def _follow(self, ask: Ask, position: Position, dialect: Dialect) -> Position:
        """Brings the engine's board to `position`, and returns a copy. `_board` is left unknown."""
        board, self._board = self._board, None
        if board is None or not _leads_to(board, position):
            dialect.set_up(ask, board := position.initial())
        for move in position.moves[len(board.moves) :]:
            if move != board.pass_move or dialect.tells_passes:
                ask(f"play {COLOURS[check_can_move(board)]} {board.format_move(move)}")
            board.play(move)
        return board

    def _tell_time(self, ask: Ask, time: float | None) -> None:
        """Offers the time as a byo-yomi. GTP has whole seconds, so less is several moves in one."""
        period = NO_TIME_LIMIT
        if time is not None:
            period = int(min(max(time, 1), MAX_INT)), math.ceil(1 / max(time, MIN_SECONDS))
        if period != self._period or self._clock:
            self._period, self._clock = (
                period,
                None,
            )  # First, as a stop may come before the response.
            with suppress(RefusedError):
                ask(f"time_settings 0 {period[0]} {period[1]}")

    def _tell_clock(self, ask: Ask, colour: str, clock: Clock) -> None:
        """Gives the time control, in the best form that the engine knows, and the time left."""
        if self._clock is None:
            self._clock = clock
            for command in _time_settings(clock):
                with suppress(RefusedError):
                    ask(command)
                    self._counts_periods = command.startswith("kgs")
                    break
        due = clock.periods if clock.stones and self._counts_periods else clock.stones
        with suppress(RefusedError):
            ask(f"time_left {colour} {int(min(clock.seconds, MAX_INT))} {due}")


def _time_settings(clock: Clock) -> Iterator[str]:
    """The commands that give a time control, the most exact first."""
    main, period = (int(min(each, MAX_INT)) for each in (clock.seconds, clock.period))
    main *= not clock.stones
    if clock.increment:
        yield f"kata-time_settings fischer {main} {clock.increment:g}"
    if clock.periods:
        yield f"kgs-time_settings byoyomi {main} {period} {clock.periods}"
    yield f"time_settings {main} {period} {clock.period_stones}"


def _analysis_command(name: str, ask: Callable[[str], str]) -> str:
    known = ask("list_commands").split()
    if form := next((each for each in (KATA, LZ) if each in known), None):
        return form
    raise NoAnalysisError("{name} cannot analyse: it has no kata-analyze or lz-analyze", name=name)


def _leads_to(earlier: Position, later: Position) -> bool:
    is_same_game = (earlier.spec, earlier.initial().key) == (later.spec, later.initial().key)
    return is_same_game and later.moves[: len(earlier.moves)] == earlier.moves


GTP = PlayerKind(
    "gtp",
    (Text("command"),),
    lambda spec, rng: EnginePlayer(spec.values["command"]),
    can_hurry=False,
    games=tuple(DIALECTS),
    analyzes=("go",),
)
