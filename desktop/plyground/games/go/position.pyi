from plyground.games.game import GameSpec
from plyground.games.go.counting import ScoreSheet
from plyground.games.position import Position

MAX_SIZE: int

class Go(Position):
    def __init__(
        self,
        spec: GameSpec,
        size: int,
        komi: float,
        chinese: bool,
        black: tuple[int, ...],
        white: tuple[int, ...],
        white_starts: bool,
        handicap: int = 0,
    ) -> None:
        """`black` and `white` are set-up stones, of which `handicap` are handicap stones."""
    def sheet(self) -> ScoreSheet:
        """The board as it stands, with the rules by which it is counted."""
