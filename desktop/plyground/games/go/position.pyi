from typing import final

from plyground.games.go.counting import Sheet
from plyground.games.position import Position
from plyground.games.senses import Senses

MAX_SIZE: int
SENSES: Senses

@final
class Go(Position):
    def __init__(
        self,
        spec: str,
        size: int,
        komi: float,
        chinese: bool,
        black: tuple[int, ...],
        white: tuple[int, ...],
        white_starts: bool,
        handicap: int = 0,
    ) -> None:
        """`black` and `white` are set-up stones, of which `handicap` are handicap stones."""
    def sheet(self) -> Sheet:
        """The board as it stands, with the terms on which it is counted."""
