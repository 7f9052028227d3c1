from collections.abc import Iterable

from plyground.games.game import GameSpec
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.rules import Rules
from plyground.games.position import Position

MAX_SIZE: int

class Go(Position):
    rules: Rules
    def __init__(
        self,
        spec: GameSpec,
        size: int,
        komi: float,
        black: tuple[int, ...],
        white: tuple[int, ...],
        white_starts: bool,
        handicap: int = 0,
        disputed: Iterable[int] = (),
    ) -> None:
        """`black` and `white` are set-up stones, of which `handicap` are handicap stones."""
    def sheet(self) -> ScoreSheet:
        """The board as it stands, with the rules by which it is counted."""
    def with_disputed(self, cells: Iterable[int]) -> Go:
        """A copy in which the stones on those cells count as alive until they are captured."""
    @property
    def ko(self) -> int | None:
        """The cell where the side to move may not retake a ko."""
