from plyground.games.game import GameSpec
from plyground.games.position import Position

SIZES: tuple[int, ...]

class Othello(Position):
    def __init__(self, spec: GameSpec, size: int, cells: bytes, second_starts: bool) -> None: ...

def use_avx2(wanted: bool) -> bool:
    """Turns the wide kernels off, or on where the processor has them. Says whether they are on."""
