"""What many playouts of one board say about who will own each point."""

from collections.abc import Collection

from plyground.games.go.goban import Goban
from plyground.games.go.ownership_playouts import sample
from plyground.games.rng import Rng


class OwnershipMap:
    """`colour` starts, with `move` if one is given. The same calls always give the same figures."""

    def __init__(
        self, goban: Goban, colour: int, move: int | None = None, ko: int | None = None
    ) -> None:
        self._goban, self._colour, self._move, self._ko = goban, colour, move, ko
        self._rng = Rng(colour)
        self._owners = [0] * len(goban.cells)
        self.leads: list[int] = []
        """Black's lead on area at the end of each playout."""
        self.moves = 0
        """Those of all the playouts."""

    def extend(self, playouts: int) -> None:
        size, cells = self._goban.size, self._goban.cells
        owners, leads, moves = sample(
            size, cells, self._colour, self._rng, playouts, self._move, self._ko
        )
        self._owners = [old + new for old, new in zip(self._owners, owners, strict=True)]
        self.leads += leads
        self.moves += moves

    @property
    def shares(self) -> list[float]:
        """For each point: 1 if it always ends as Black's, down to -1 if always as White's."""
        playouts = len(self.leads)
        return [owner / playouts for owner in self._owners]


def mean_ownership(one: OwnershipMap, other: OwnershipMap) -> list[float]:
    return [(a + b) / 2 for a, b in zip(one.shares, other.shares, strict=True)]


def mean(shares: list[float], points: Collection[int]) -> float:
    return sum(shares[point] for point in points) / len(points)
