"""The interfaces of a player, and of a search that a player runs."""

from collections.abc import Collection
from typing import Protocol, TypedDict, Unpack

from plyground.games import Evaluator, Position
from plyground.search.limits import Limits
from plyground.search.result import Progress, SearchResult
from plyground.system.stop import StopFlag


class Player(Protocol):
    """Anything that chooses moves: a search, a level, an outside engine or a bot."""

    def think(
        self,
        position: Position,
        *,
        stop: StopFlag | None = None,
        progress: Progress | None = None,
        limits: Limits | None = None,
    ) -> SearchResult:
        """Chooses a move for the side to move, and leaves the position as it is.

        Each of `limits` takes the place of the spec's own. Once `stop` is set, the best move so far
        comes within 50 ms. `progress` is called on the thinking thread, at most ten times a second.
        """


class SearchOptions(TypedDict, total=False):
    """The keyword arguments that every search takes."""

    evaluator: Evaluator | None
    """The evaluator of the leaves, if not the search's default."""
    moves: Collection[int] | None
    """The only moves to consider at the root."""
    full_window: bool
    """Whether each move at the root gets a value of its own, and none a mere bound."""
    stop: StopFlag | None
    progress: Progress | None


class Search(Protocol):
    """A search, with any arguments of its own already given."""

    def __call__(
        self, position: Position, limits: Limits, /, **options: Unpack[SearchOptions]
    ) -> SearchResult: ...
