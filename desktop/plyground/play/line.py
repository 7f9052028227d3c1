"""The moves of one game, and a cursor that walks back and forth along them."""

from dataclasses import dataclass

from plyground.errors import Illegal, IllegalMoveError
from plyground.games import Position, Side
from plyground.players import SearchResult


@dataclass(frozen=True)
class Turn:
    move: int
    side: Side
    forced: bool
    """It was the only legal move."""
    thought: SearchResult | None = None


class Line:
    """`position` is always the one after the first `cursor` turns."""

    def __init__(self, position: Position) -> None:
        self.position = position.copy()
        self.turns: list[Turn] = []
        self.cursor = 0
        for move in reversed([self.position.undo() for _ in position.moves]):
            self.play(move)

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.turns)

    @property
    def played(self) -> list[Turn]:
        return self.turns[: self.cursor]

    @property
    def last(self) -> Turn | None:
        return self.turns[self.cursor - 1] if self.cursor else None

    def play(self, move: int, thought: SearchResult | None = None) -> Turn:
        """Plays at the cursor, in place of any turns beyond it."""
        side = self.position.to_move
        if side is None:
            raise IllegalMoveError(self.position.format_move(move), Illegal.GAME_OVER)
        turn = Turn(move, side, len(self.position.legal_moves()) == 1, thought)
        self.position.play(move)
        self.turns[self.cursor :] = [turn]
        self.cursor += 1
        return turn

    def seek(self, cursor: int) -> None:
        cursor = max(0, min(cursor, len(self.turns)))
        for _ in range(self.cursor - cursor):
            self.position.undo()
        for turn in self.turns[self.cursor : cursor]:
            self.position.play(turn.move)
        self.cursor = cursor

    def cut(self) -> None:
        """Forgets the turns beyond the cursor."""
        del self.turns[self.cursor :]
