"""Othello over GTP, as GRhino speaks it: a forced pass goes without saying."""

from plyground.errors import PlygroundError
from plyground.games import Position, Side, new_game
from plyground.games.registry import pass_if_forced
from plyground.gtp.protocol import (
    CommandError,
    read_colour,
    read_float,
    read_int,
    score_text,
    vertex_of,
)
from plyground.gtp.server import Engine, read_vertex
from plyground.search import Player

NAME = "Othello"
HEADINGS = {Side.FIRST: "Next move: Black", Side.SECOND: "Next move: White", None: "Game ended"}


class OthelloEngine(Engine):
    """The Othello engine. In its position a disc can be played, or the game is over."""

    def __init__(self, start: Position, player: Player) -> None:
        super().__init__(player)
        self._position = start
        self._said_passes: list[int] = []
        """The ply of each forced pass that the controller has said, and may undo as a move."""
        self.commands |= {
            "set_game": self.set_game,
            "list_games": lambda: NAME,
            "grhino-setup_board": self.setup_board,
            "grhino-show_history": self.show_history,
        }

    def boardsize(self, size: str) -> None:
        cells = read_int(size)
        try:
            self._position = new_game(f"othello:size={cells}")
        except PlygroundError:
            raise CommandError("unacceptable size") from None
        self.clear_board()

    def clear_board(self) -> None:
        super().clear_board()
        self._position, self._said_passes = new_game(self._position.parsed_spec), []

    def komi(self, komi: str) -> None:
        read_float(komi)

    def set_game(self, *name: str) -> None:
        if " ".join(name).lower() != NAME.lower():
            raise CommandError("unsupported game")

    def setup_board(self, cells: str, side: str) -> None:
        try:
            self._position = new_game(self._position.parsed_spec, board=f"{cells} {side}")
        except PlygroundError:
            raise CommandError from None
        self._said_passes = []
        pass_if_forced(self._position)

    def play(self, colour: str, vertex: str) -> None:
        """Plays a move. A forced pass may be said or left out."""
        side, position = read_colour(colour), self._position
        move = read_vertex(position, vertex)
        has_passed = position.to_move is not side and position.moves[-1:] == [move]
        if move == position.pass_move and (has_passed or position.to_move is None):
            self._said_passes.append(len(position.moves))
            return
        if position.to_move is not side or position.why_illegal(move):
            raise CommandError("illegal move")
        position.play(move)
        pass_if_forced(self._position)

    def undo(self) -> None:
        position = self._position
        if self._said_passes[-1:] == [len(position.moves)]:
            self._said_passes.pop()
            return
        if set(position.moves) <= {position.pass_move}:
            raise CommandError("cannot undo")
        while position.undo() == position.pass_move:
            pass

    def final_score(self) -> str:
        if (outcome := self._position.outcome()) is None:
            raise CommandError("cannot score")
        return score_text(outcome.margin or 0)

    def showboard(self) -> str:
        return f"{HEADINGS[self._position.to_move]}\n{self._position}"

    def show_history(self) -> str:
        return " ".join(vertex_of(self._position, move) for move in self._position.moves)

    def position_for(self, side: Side) -> Position | None:
        return self._position.copy() if self._position.to_move is side else None
