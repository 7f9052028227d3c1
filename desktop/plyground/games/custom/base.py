"""The base class of a game that is written in plain Python."""

from collections.abc import Iterable

from plyground.games.values import Side


class CustomGame:
    """A game for two on a grid, whose whole state is the board and the side to move.

    A board is a list with a `Cell` for each cell, row by row. A move is the index of a cell, or
    `rows * cols` for a pass. The sides take turns, and the first side begins.
    """

    rows = cols = 3
    max_moves = 0
    """The most moves that a game can last, if that is more than its cells."""

    def start(self) -> list[int]:
        """The board before the first move."""
        return [0] * (self.rows * self.cols)

    def legal_moves(self, board: list[int], side: Side) -> Iterable[int]:
        """The moves of `side`. With none, and no winner, the game is drawn."""
        raise NotImplementedError("the game defines no legal_moves(board, side)")

    def play(self, board: list[int], side: Side, move: int) -> None:
        """Changes `board` by a legal move of `side`."""
        raise NotImplementedError("the game defines no play(board, side, move)")

    def winner(self, board: list[int], side: Side) -> Side | None:
        """The side that has won, if one has. `side` would be the next to move."""
        raise NotImplementedError("the game defines no winner(board, side)")

    def evaluate(self, board: list[int], side: Side) -> float:
        """The first side's lead in a game that is not over. About 10 is a clear one."""
        return 0
