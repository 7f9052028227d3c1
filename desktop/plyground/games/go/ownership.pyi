from collections.abc import Collection, Sequence

from plyground.games.go.goban import Goban

class OwnershipMap:
    """The tallies of playouts from one board. The same calls always give the same figures."""

    ownership: list[float]
    """For each point: 1 if it always ends as Black's, down to -1 if always as White's."""
    leads: list[int]
    """Black's lead on area at the end of each playout."""
    moves: int
    """The number of moves in all the playouts."""
    def __init__(
        self, goban: Goban, colour: int, move: int | None = None, ko: int | None = None
    ) -> None:
        """`colour` starts, with `move` if one is given, and may not retake on `ko`."""
    def extend(self, playouts: int) -> None:
        """Adds that many playouts, without the GIL."""

def mean_ownership(one: Sequence[float], other: Sequence[float]) -> list[float]: ...
def mean(values: list[float], points: Collection[int]) -> float: ...
