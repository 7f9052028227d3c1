"""The description of a game that the registry lists, and its parsed spec."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name

from plyground.games.coaching import Tutor
from plyground.games.evaluator import Evaluator
from plyground.games.grading import Grading, Opening
from plyground.games.knowledge import Knowledge
from plyground.games.levels import LevelSet
from plyground.games.position import Position
from plyground.games.scoring import Scorer
from plyground.games.values import Side
from plyground.spec import Option, Spec, Value


@dataclass(frozen=True)
class Game:
    """A game's name, the keys of its spec, and how to start it."""

    name: str
    options: tuple[Option, ...]
    start: Callable[["GameSpec"], Position]
    """Makes the starting position, or raises SpecError for values that do not fit together."""
    evaluator: Callable[[Position], Evaluator]
    """Makes the textbook evaluator, which minimax and the explorer use."""
    tuned_evaluator: Callable[[Position], Evaluator] | None = None
    """Makes a better one for alpha-beta and the solver, if the game has one."""
    knowledge: Callable[[Position], Knowledge] = Knowledge
    from_board: Callable[["GameSpec", str], Position] | None = None
    """Starts from a board written as text, where the game has a notation for that."""
    omits_forced_passes: bool = False
    """Whether a written list of moves may leave out a pass that was the only move."""
    sgf_number: int | None = None
    """Its number in SGF's property GM. A game without one is stored in the .plyg format."""
    scorer: Scorer | None = None
    """Counts a finished game, where the players must agree on the count."""
    default_search: str = "alphabeta"
    """The search that plays it best, which hints and reviews use."""
    arrange: Callable[[Position, bytes, Side], Position] | None = None
    """Sets up the same game with those cells and, if they leave a choice, that side to move."""
    is_even: Callable[[Spec], bool] = lambda spec: True
    """Whether a result under that spec says enough about the players to be rated."""
    level_sets: tuple[LevelSet, ...] = ()
    """Its own levels. The first set that suits a board is taken."""
    grading: Grading | None = None
    """Its unit for leads and losses. Without one, moves are judged by the chance of winning."""
    openings: tuple[Opening, ...] = ()
    """The named openings on its default board."""
    tutor: Tutor = field(default_factory=Tutor)
    """Its reasons for the coach, and its lesson."""
    is_stored: bool = True
    """Whether its games go into the library. To read a user's own game would run its file."""

    def spec(self, **values: Value) -> "GameSpec":
        """The spec with those values, which are not checked, and defaults for the rest."""
        defaults = {option.key: option.default for option in self.options}
        return GameSpec(self.name, self.options, defaults | values, self)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles by name, as a class does."""
        return resolve_name, (f"{self.start.__module__}:GAME",)


@dataclass(frozen=True)
class GameSpec(Spec):
    """A parsed spec of a game, which knows that game."""

    game: Game = field(repr=False, compare=False)

    @cached_property
    def text(self) -> str:
        return str(self)
