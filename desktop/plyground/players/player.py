"""What every player is, and what the registry knows about a kind of player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Progress, SearchResult, StopFlag
from plyground.spec import Option, Spec


class Player(Protocol):
    """Chooses moves in any game."""

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        """The move for the side to move. The position stays as it is.

        Once `stop` is set, the best move so far comes within 50 ms. `progress` is called on the
        thinking thread, at most ten times a second.
        """


@runtime_checkable
class Choosy(Player, Protocol):
    """A player whose model may not suit a game."""

    def check(self, position: Position) -> None:
        """Raises what `think` would raise on that account."""


@runtime_checkable
class Timed(Choosy, Protocol):
    """A search of ours, which a clock may hurry."""

    def with_time(self, seconds: float) -> Self:
        """The same player, with that long for a move."""


@dataclass(frozen=True)
class PlayerKind:
    """A player's name, the keys of its spec, and how to make one."""

    name: str
    options: tuple[Option, ...]
    make: Callable[[Spec, Rng], Player] | None
    """None for a person, whose moves come from the window. It starts no program."""
    can_hurry: bool = True
    """Whether it has a move to give when it is stopped. If not, it raises EngineError."""
    games: tuple[str, ...] | None = None
    """The names of those that it plays, if not all."""
    has_opinions: bool = False
    """Whether it gives values and candidates with its moves."""

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games
