from typing import final

from plyground.games import Position, Side

MAX_THREADS: int

@final
class StopFlag:
    """Asks a search, from any thread, for the best move that it has."""

    def set(self) -> None: ...
    def is_set(self) -> bool: ...

def check_can_move(position: Position) -> Side:
    """The side to move. Raises unless this is a game that is still going on."""
