from plyground.games.game import GameSpec
from plyground.games.position import Position

MAX_SIZE: int
VARIANTS: tuple[str, ...]

class Isolation(Position):
    def __init__(
        self, spec: GameSpec, rows: int, cols: int, variant: str, blocked: tuple[int, ...]
    ) -> None: ...
