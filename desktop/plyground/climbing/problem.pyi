from collections.abc import Iterable
from typing import final

MOST_QUEENS: int

@final
class Dice:
    def __init__(self, seed: int | None = None) -> None: ...
    def below(self, count: int) -> int: ...
    def fraction(self) -> float: ...

class Problem:
    @property
    def size(self) -> int: ...
    @property
    def moves(self) -> int:
        """They are numbered from 0. A state may allow only some."""
    @property
    def h(self) -> int: ...
    @property
    def hottest(self) -> float: ...
    @property
    def coldest(self) -> float: ...
    @property
    def tries(self) -> int:
        """How many moves annealing considers, as it cools from `hottest` to `coldest`."""
    @property
    def state(self) -> tuple[int, ...]: ...
    def place(self, state: Iterable[int]) -> None: ...
    def scramble(self, dice: Dice) -> None: ...
    def after(self, move: int) -> int | None:
        """The h that it leads to, if the state allows it."""
    def play(self, move: int) -> None: ...

@final
class Queens(Problem):
    """A state is each column's row; a move is `col * n + row`; h counts the attacking pairs."""

    def __init__(self, n: int) -> None: ...
    def conflicts(self, col: int, row: int) -> int:
        """How many queens of other columns attack that square."""

@final
class Puzzle(Problem):
    """A state is the tiles by row, with 0 for the gap. The goal is 1 to 8 and then the gap.

    A move takes the gap up, down, left or right.
    """

    def __init__(self, is_manhattan: bool) -> None: ...

@final
class Landscape(Problem):
    """A state is one place; a move goes left or right; h is the height that is still to gain."""

    def __init__(self, heights: bytes) -> None: ...
