"""Routes: the values by which one screen opens another, without importing it.

To add a screen, write it in `screens/`, give it a route here, a place in `Route` and a case in
`App._build`, and open it with `navigator.push(route)`. mypy reports a route that has no case.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from plyground.games import Position
from plyground.play.session import Session
from plyground.records.library.filters import Filter
from plyground.records.library.store import StoredGame
from plyground.records.record import Record
from plyground.records.tree import GameTree


@dataclass(frozen=True)
class Home:
    """The first screen, at the bottom of the stack."""


@dataclass(frozen=True)
class Setup:
    """The choice of a game's board and players."""

    game: str
    watching: bool = False


@dataclass(frozen=True)
class Table:
    """The game that is played or watched. `GameLauncher` opens it, so that it is saved."""

    session: Session


@dataclass(frozen=True)
class Why:
    """A machine's reasons for the move that follows the cursor."""

    tree: GameTree
    player: str


@dataclass(frozen=True)
class Library:
    """The list of stored games, with the user's last filter unless another is given."""

    filter: Filter | None = None
    delete: int | None = None
    """The id of a game to delete there, where the deletion can be undone."""


@dataclass(frozen=True)
class Study:
    """The study board, with a game or else with the start of the first one."""

    record: Record | None = None
    tab: str = ""
    """The English name of the tab to show. Without one, it suits the record."""
    path: Sequence[int] | None = None
    """The `GameTree.path` to the position to show."""
    stored: StoredGame | None = None
    """Its place in the library."""
    is_own: bool = False
    """Whether it was played at the table."""
    has_specs: bool = False
    """Whether its players are specs, which are shown by their translated names."""
    files: tuple[Path, ...] = ()
    """Where it has just been imported from, if another charset could change its names."""


def study_of(tree: GameTree, has_specs: bool = False) -> Study:
    """The analysis of a tree that is not in the library, at its cursor."""
    return Study(tree.to_record(), "Analysis", tree.path, has_specs=has_specs)


@dataclass(frozen=True)
class Puzzles:
    """Exercises on the board: of a kind in a game, or else those in some files."""

    kind: str = "Puzzles"
    """The English name of the set: Puzzles, My mistakes or First steps."""
    game: str = ""
    files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Profile:
    """A person's ranks, results and mistakes."""


@dataclass(frozen=True)
class Explorer:
    """A search step by step, by default in the first lesson."""

    position: Position | None = None
    network: str = ""
    """The file of a network, whose PUCT search it is to show."""


@dataclass(frozen=True)
class Compare:
    """The searches side by side."""

    position: Position


@dataclass(frozen=True)
class Arena:
    """The screen that holds tournaments."""

    entrant: tuple[str, str] | None = None
    """A game, and a player to enter in the next tournament of it."""


@dataclass(frozen=True)
class Sweep:
    """The screen that plays the variants of one player against the same opponents."""


@dataclass(frozen=True)
class Practice:
    """Alpha-beta or MCTS, worked by hand."""


@dataclass(frozen=True)
class Train:
    """The screen on which a player learns by self-play."""


@dataclass(frozen=True)
class Lab:
    """The hill-climbing lab."""


Route: TypeAlias = (
    Home | Setup | Table | Why | Library | Study | Puzzles | Profile | Explorer | Compare
    | Arena | Sweep | Practice | Train | Lab
)  # fmt: skip
