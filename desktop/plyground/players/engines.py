"""The player that is another program, which speaks the Go Text Protocol."""

from functools import partial
from time import perf_counter

from plyground.errors import EngineError
from plyground.games import Position
from plyground.players.controller import Controller, split_command
from plyground.players.dialects import COLOURS, DIALECTS, Dialect
from plyground.players.player import PlayerKind
from plyground.players.process import StoppedError, legal_move
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move
from plyground.spec import Text

MOVE_PATIENCE = 60
"""Seconds."""
SLOWNESS = 10
"""An engine that has shown itself slow may take this many times its longest move so far."""


class Engine:
    """The program starts when the first move is asked for, and again after it has failed."""

    def __init__(self, command_line: str) -> None:
        self._command = split_command(command_line)
        self._controller: Controller | None = None
        self._board: Position | None = None
        """What the program has on its own, where that is certain."""
        self._patience: float = MOVE_PATIENCE

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        started = perf_counter()
        check_can_move(position)
        game = position.game.name
        if game not in DIALECTS:
            raise EngineError("a GTP engine plays only Go and Othello")
        try:
            move = self._move(position, DIALECTS[game], stop)
        except EngineError as error:
            if self._controller is not None and not isinstance(error, StoppedError):
                self._controller.close()
                self._controller = None
            raise
        seconds = perf_counter() - started
        self._patience = max(self._patience, round(SLOWNESS * seconds))
        if move is None:
            return SearchResult(position.legal_moves()[-1], -1.0, 0, seconds, resign=True)
        return SearchResult(move, 0.0, 0, seconds)

    def _move(self, position: Position, dialect: Dialect, stop: StopFlag | None) -> int | None:
        """None for a resignation."""
        if not dialect.tells_passes and position.legal_moves() == [position.pass_move]:
            return position.pass_move
        self._controller = self._controller or Controller(self._command)
        name, ask = self._controller.name, partial(self._controller.ask, stop=stop)
        board, self._board = self._board, None
        if board is None or not _leads_to(board, position):
            dialect.set_up(ask, board := position.initial())
        for move in position.moves[len(board.moves) :]:
            if move != board.pass_move or dialect.tells_passes:
                ask(f"play {COLOURS[check_can_move(board)]} {board.format_move(move)}")
            board.play(move)
        answer = ask(f"genmove {COLOURS[check_can_move(board)]}", patience=self._patience)
        if answer.lower() == "resign":
            return None
        board.play(move := legal_move(name, answer, board))
        self._board = board
        return move


def _leads_to(earlier: Position, later: Position) -> bool:
    is_same_game = (earlier.spec, earlier.initial().key) == (later.spec, later.initial().key)
    return is_same_game and later.moves[: len(earlier.moves)] == earlier.moves


GTP = PlayerKind(
    "gtp",
    (Text("command"),),
    lambda spec, rng: Engine(spec.values["command"]),
    can_hurry=False,
    games=tuple(DIALECTS),
)
