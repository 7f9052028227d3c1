from collections.abc import Iterable
from typing import NamedTuple

from plyground.games.go.goban import Goban
from plyground.system.stop import StopFlag

class Proof(NamedTuple):
    winner: int
    """The colour that wins, or EMPTY if the budget ran out."""
    horizon: int
    """The horizon, if the defender has won only by reaching it, and otherwise 0."""
    assumes_safe: bool
    line: tuple[int, ...]

class LocalSearch:
    def __init__(
        self, goban: Goban, target: int, safe: Iterable[int], allows_suicide: bool, stop: StopFlag
    ) -> None:
        """A search for the chain on `target`.

        A `safe` chain with four liberties is taken to answer any approach from outside, and the
        target is saved if it joins one.
        """
    @property
    def nodes(self) -> int:
        """The nodes that all its proofs have visited."""
    def prove(
        self,
        colour: int,
        master: int,
        ko: int | None,
        horizon: int,
        enclosure: Iterable[int] | None,
        nodes: int,
    ) -> Proof:
        """Finds the winner if `colour` moves first, and `master` or EMPTY has the ko threats.

        The defender also wins by getting `horizon` liberties. Given the `enclosure` in which the
        target stands, it wins only by making two eyes.
        """
