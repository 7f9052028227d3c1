from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from plyground.errors import Illegal
from plyground.games.game import Game, GameSpec
from plyground.games.values import Outcome, Side

MAX_GAME_LENGTH: int

class Position:
    """A game in progress. A move is `row * cols + column` from the top left, or `pass_move`."""

    spec: Final[str]
    parsed_spec: Final[GameSpec]
    game: Final[Game]
    rows: Final[int]
    cols: Final[int]
    pass_move: Final[int]
    """The move that passes, `rows * cols`. It is never legal in a game without passing."""
    @property
    def to_move(self) -> Side | None:
        """The side to move, or None once the game is over."""
    @property
    def moves(self) -> list[int]:
        """The moves played so far, passes included."""
    @property
    def key(self) -> int:
        """A 64-bit hash of the board, the side to move and any ko or pass just made."""
    def cells(self) -> bytes:
        """The board: one `Cell` value for each cell, indexed like the moves."""
    def legal_moves(self) -> list[int]: ...
    def moves_of(self, side: Side) -> list[int]:
        """The moves that a side would have if it were to move now."""
    def waiting_moves(self) -> list[int]:
        """Those of the side that is not to move, in a game that is not over."""
    def pieces(self, side: Side) -> list[int]: ...
    def array(self) -> NDArray[np.int8]: ...
    def raise_error(self) -> None:
        """Raises what went wrong in rules that are written in Python, which a search cannot."""
    def why_illegal(self, move: int) -> Illegal | None: ...
    def play(self, move: int) -> None: ...
    def undo(self) -> int:
        """Takes back the last move and returns it."""
    def copy(self) -> Self: ...
    def initial(self) -> Self:
        """A copy with every move taken back."""
    def outcome(self) -> Outcome | None:
        """The result of a finished game. In Go, the first call must find the dead stones."""
    def raw_outcome(self) -> Outcome | None:
        """The result as the searches see it: the board as it stands, with no stone dead."""
    def counts(self) -> tuple[int, int] | None:
        """Each side's discs or captures, in a game that counts them."""
    def winning_cells(self) -> list[int]:
        """The cells of the finished line, in order along it, where a line wins the game."""
    def evaluation(self) -> int:
        """The first side's lead, by the game's textbook evaluator."""
    def parse_move(self, text: str) -> int: ...
    def format_move(self, move: int) -> str: ...
