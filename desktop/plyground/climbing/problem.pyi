from collections.abc import Iterable
from typing import Final, final

MAX_QUEENS: int

@final
class Rng:
    def __init__(self, seed: int | None = None) -> None: ...
    def below(self, count: int) -> int: ...
    def fraction(self) -> float: ...

class Problem:
    size: Final[int]
    moves: Final[int]
    """The number of moves. They are numbered from 0, and a state may allow only some."""
    initial_temperature: Final[float]
    final_temperature: Final[float]
    tries: Final[int]
    """The number of moves that simulated annealing considers while it cools."""
    @property
    def h(self) -> int: ...
    @property
    def state(self) -> tuple[int, ...]: ...
    def set_state(self, state: Iterable[int]) -> None: ...
    def randomize(self, rng: Rng) -> None: ...
    def neighbour_h(self, move: int) -> int | None:
        """The h after `move`, or None if the state does not allow it."""
    def play(self, move: int) -> None: ...

@final
class Queens(Problem):
    """N-queens. A state is each column's row, a move `col * n + row`, h the attacking pairs."""

    def __init__(self, n: int) -> None: ...
    def conflicts(self, col: int, row: int) -> int:
        """The number of queens in other columns that attack a square."""

@final
class Puzzle(Problem):
    """The 8-puzzle. A state is the tiles by row, with 0 for the gap, which is last in the goal.

    A move takes the gap up, down, left or right.
    """

    def __init__(self, is_manhattan: bool) -> None: ...

@final
class Landscape(Problem):
    """A line of heights. A state is an index, a move left or right, h the depth below the top."""

    def __init__(self, heights: bytes) -> None: ...
