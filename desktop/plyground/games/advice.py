"""What a game tells a player about a position before the search begins."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Advice:
    """For a game in which a search alone cannot tell when to stop."""

    moves: tuple[int, ...]
    """The legal moves that are worth a search; at least one."""
    playouts: int
    """How many the advice took."""
    value: float | None = None
    """Set when only passing is left: 1, 0 or -1 for the side to move, were the game to end now."""
    hopeless: bool = False
