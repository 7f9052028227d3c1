"""Small boards that replay the newest self-play games, slowly enough to be followed."""

from collections.abc import Sequence

from plyground.games import Position
from plyground.records.moves import play_moves
from plyground.ui.boards.painter import picture
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import PAD

BOARDS = 9
SMALLEST_BOARD = 130
GAME_SECONDS = 6
"""The time that a game takes if it fills the board."""
MAX_MOVE_SECONDS = 0.4
"""The longest time between moves, however small the board."""
END_DELAY = 3
"""The time for which a finished game stays, in moves."""


class Gallery:
    def __init__(self, start: Position) -> None:
        self._start = start
        self._boards = [start.copy() for _ in range(BOARDS)]
        self._pending: list[list[int | None]] = [[] for _ in range(BOARDS)]
        """Each board's moves, the next one last. None is a wait."""
        self._move_seconds = min(GAME_SECONDS / start.pass_move, MAX_MOVE_SECONDS)
        self._due = 0.0

    def update(self, now: float, latest: Sequence[Sequence[int]]) -> bool:
        if now < self._due:
            return False
        self._due = now + self._move_seconds
        is_new = False
        for index, pending in enumerate(self._pending):
            if pending and (move := pending.pop()) is not None:
                play_moves(self._boards[index], [move])
            elif not pending and not is_new and index < len(latest):
                # One at a time, so that they do not all move in step.
                self._boards[index], is_new = self._start.copy(), True
                pending += [*[None] * END_DELAY, *reversed(latest[-1 - index])]
        return True

    def draw(self, frame: Frame, box: Box) -> None:
        def side_of(shape: tuple[int, int]) -> float:
            rows, cols = shape
            return min((box.h + PAD) / rows, (box.w + PAD) / cols) - PAD

        shapes = ((3, 3), (2, 3), (3, 2), (2, 2))
        fitting = [shape for shape in shapes if side_of(shape) >= SMALLEST_BOARD] or [(2, 2)]
        rows, cols = max(fitting, key=lambda shape: shape[0] * shape[1] * side_of(shape) ** 2)
        side = int(side_of((rows, cols)))
        area = box.centred(cols * (side + PAD) - PAD, rows * (side + PAD) - PAD)
        for slot, board in zip(area.grid(rows, cols, PAD), self._boards, strict=False):
            picture(frame, slot, board)
