"""Plays a line of moves onto the board, one after another."""

from collections.abc import Sequence

from plyground.games import Position
from plyground.ui.boards.board import Marks
from plyground.ui.kit.frame import Frame

PACE = 0.7
"""Seconds."""
LONGEST = 8


class PlayingOut:
    def __init__(self, start: Position, line: Sequence[int]) -> None:
        self._start, self._line = start, line[:LONGEST]
        self._since: float | None = None

    def shown(self, frame: Frame) -> tuple[Position, Marks]:
        self._since = frame.now if self._since is None else self._since
        elapsed = (frame.now - self._since) / PACE
        count = int(elapsed + 1e-6) + 1 if frame.motion else LONGEST
        position, numbered = self._start.copy(), []
        for move in self._line[:count]:
            if (side := position.to_move) is None or position.why_illegal(move):
                break
            position.play(move)
            numbered.append((move, side))
        if count < len(self._line):
            frame.redraw_in((count - elapsed) * PACE)
        return position, Marks(numbered=numbered)
