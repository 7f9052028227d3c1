"""The base class of our players, and what the registry knows about a kind of player."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Candidate, Limits, Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move
from plyground.search.limits import allot_time
from plyground.spec import Option, Spec

SEEDS = 1 << 30


class BasePlayer(ABC):
    """A `Player` that settles the limits of each move, and leaves the choice to a subclass."""

    limits = Limits()
    """The default limits, from the spec."""
    cleans_up = True
    """Whether it captures the dead stones that would count as alive, before it passes."""
    may_stretch = False
    """Whether it can tell a hard move, and take more of its clock for that."""

    def think(
        self,
        position: Position,
        *,
        stop: StopFlag | None = None,
        progress: Progress | None = None,
        limits: Limits | None = None,
    ) -> SearchResult:
        stop = stop or StopFlag()
        result = self.choose(position, self.limits_for(position, limits), stop, progress)
        scorer = position.game.scorer
        if scorer and self.cleans_up and result.move == position.pass_move:
            return _with_move(result, scorer.cleanup_move(position, stop))
        return result

    def limits_for(self, position: Position, limits: Limits | None) -> Limits:
        """The limits of one call, with the spec's for those not given."""
        check_can_move(position)
        if limits is None:
            return self.limits
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be Limits, not {type(limits).__name__}")
        return allot_time(limits.with_defaults(self.limits), position, self.may_stretch)

    def analyze(
        self,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None = None,
        every_move: bool = False,
    ) -> SearchResult:
        """Judges the moves, where `choose` picks one: with no book, and in all of the time.

        With `every_move` it gives no candidate a mere bound, if it can help that.
        """
        return self.choose(position, limits, stop, progress)

    def close(self) -> None:  # noqa: B027 - most players start no program
        """Ends any program that it has started."""

    @abstractmethod
    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        """Chooses a move in a game that is not over. Any clock has become a time limit."""

    def check(self, position: Position) -> None:  # noqa: B027 - most players suit every game
        """Raises, before a game, if the player's model or file does not suit it."""

    def prepare(self, position: Position) -> None:  # noqa: B027 - most players load nothing
        """Loads what its first move on this board would wait for. It starts no program."""

    def start(self, position: Position, stop: StopFlag) -> None:
        """Does all that is not to be done on its clock: it prepares, and starts any program."""
        self.prepare(position)


def _with_move(result: SearchResult, move: int | None) -> SearchResult:
    if move is None:
        return result
    return replace(result, move=move, candidates=(Candidate(move, result.value, result.nodes),))


@dataclass(frozen=True)
class PlayerKind:
    """A player's name, the keys of its spec, and how to make one."""

    name: str
    options: tuple[Option, ...]
    make: Callable[[Spec, Rng], BasePlayer] | None
    """Makes the player, without starting any program. It is None for a person."""
    can_hurry: bool = True
    """Whether it has a move to give when it is stopped. If not, it raises EngineError."""
    games: tuple[str, ...] | None = None
    """The names of the games that it plays, if not all."""
    gives_candidates: bool = False
    """Whether it gives values and candidates with its moves."""
    analyzes: tuple[str, ...] = ()
    """The games in which it gives those when it is asked to analyse, though not with its moves."""

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games
