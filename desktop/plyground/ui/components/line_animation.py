"""An animation that plays a line of moves onto the board."""

from collections.abc import Sequence

from plyground.games import Position
from plyground.ui.boards.board import Marks
from plyground.ui.boards.diagrams import on_pieces
from plyground.ui.kit import Frame

MOVE_SECONDS = 0.7
MAX_MOVES = 8


class LineAnimation:
    def __init__(self, start: Position, line: Sequence[int], most: int = MAX_MOVES) -> None:
        self._start, self._line = start, line[:most]
        self._since: float | None = None

    def shown(self, frame: Frame) -> tuple[Position, Marks]:
        """The board at the frame's time, with the moves so far numbered."""
        self._since = frame.now if self._since is None else self._since
        elapsed = (frame.now - self._since) / MOVE_SECONDS
        count = int(elapsed + 1e-6) + 1 if frame.motion else len(self._line)
        position, numbers = self._start.copy(), {}
        for number, move in enumerate(self._line[:count], start=1):
            if (side := position.to_move) is None or position.why_illegal(move):
                break
            position.play(move)
            numbers[move] = number, side
        if count < len(self._line):
            frame.redraw_in((count - elapsed) * MOVE_SECONDS)
        return position, Marks(numbers=on_pieces(numbers, position))
