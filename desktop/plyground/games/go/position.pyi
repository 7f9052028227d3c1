from typing import final

from plyground.games.position import Position

MAX_SIZE: int

@final
class Go(Position):
    def __init__(
        self,
        spec: str,
        size: int,
        bonus: float,
        superko: bool,
        black: tuple[int, ...],
        white: tuple[int, ...],
        white_starts: bool,
    ) -> None:
        """`bonus` is all that White adds to its count; `black` and `white` are set-up stones."""
