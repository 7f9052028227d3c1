from plyground.games.game import GameSpec
from plyground.games.position import Position

MAX_SIZE: int
RULES: tuple[str, ...]

class TicTacToe(Position):
    def __init__(
        self, spec: GameSpec, rows: int, cols: int, k: int, rule: str | None = None
    ) -> None: ...
