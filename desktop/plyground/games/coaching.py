"""What a game tells a coach: why a move is bad or good, and what a puzzle's goal is."""

from enum import StrEnum
from typing import NamedTuple

from plyground.errors import Note
from plyground.games.position import Position
from plyground.system.stop import StopFlag


class Theme(StrEnum):
    """What a mistake or a puzzle is about."""

    CAPTURE = "capture"
    LADDER = "ladder"
    KILLING = "killing"
    RESCUE = "rescue"
    LIVING = "living"
    CUT = "cut"
    BORDER = "border"
    SLOW_MOVE = "slow move"
    CORNER = "corner"
    MOBILITY = "mobility"
    FRONTIER = "frontier"
    ENDGAME = "endgame"
    WALL = "wall"
    TRAP = "trap"
    ROW = "row"
    BLOCK = "block"
    FORK = "fork"
    FOUR_THREE = "four-three"
    THREATS = "threats"
    DEFENCE = "defence"


class Line(NamedTuple):
    """A move with the replies that a search expects, and what it has proven for the mover."""

    moves: tuple[int, ...]
    result: float | None = None
    """The margin under best play, or in a game without one 1, 0 or -1."""
    plies: int | None = None
    """The moves of both sides, this one included, within which a win or a loss comes."""


class Reason(NamedTuple):
    """A sentence about a move, which has been checked on the board."""

    theme: Theme
    note: Note
    line: tuple[int, ...] = ()
    """The moves that show it, from the position before the move."""
    cells: frozenset[int] = frozenset()
    """The cells that it speaks of."""


class Goal(NamedTuple):
    """A local aim, in a game that is too large to solve: to take a piece, or to keep it.

    With no piece, it is to win by threats alone.
    """

    target: int | None = None
    safe: frozenset[int] = frozenset()
    """The pieces that are taken to be out of danger."""


class Attempt(NamedTuple):
    """What has been proven about a goal after a move."""

    succeeds: bool | None
    """It is None if neither could be proven."""
    line: tuple[int, ...] = ()
    """The best resistance, or else the refutation."""
    failure: Note | None = None
    """What happens, if it fails."""


class Step(NamedTuple):
    """A step of the lesson for someone who has never seen a game."""

    game: str
    moves: str
    task: Note
    answers: str
    """The moves that do it. If there are none, any legal move does."""
    moral: Note
    replies: str = ""
    """The moves that follow a right answer."""


class Tutor:
    """A game's knowledge for teaching. This base class has none."""

    lesson: tuple[Step, ...] = ()
    puzzle_boards: tuple[str, ...] = ()
    """The specs on which self-play looks for puzzles, if not the default board alone."""
    has_goals = False
    """Whether its puzzles have a `Goal`, or else are proven by the solver."""
    max_proof_moves = 0
    """The most moves that may be left in a puzzle which the solver proves."""

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        """Why one move is worse than another, which a search has found. It takes 0.1 s or so."""
        return None

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        """What there is to be had in a position, in words that do not name the move."""
        return None

    def goals(self, position: Position, move: int) -> list[tuple[Goal, Theme]]:
        """The goals that a move seems to reach, and a pass would not."""
        return []

    def attempt(
        self, after: Position, goal: Goal, is_attack: bool, nodes: int, stop: StopFlag
    ) -> Attempt:
        """Whether the side that has just moved reaches its goal."""
        return Attempt(None)


def after(position: Position, *moves: int) -> Position:
    """A copy on which the moves have been played."""
    position = position.copy()
    for move in moves:
        position.play(move)
    return position


def legal_part(position: Position, line: tuple[int, ...]) -> tuple[int, ...]:
    """A line up to its first move that the rules do not allow."""
    position = position.copy()
    for count, move in enumerate(line):
        if position.why_illegal(move):
            return line[:count]
        position.play(move)
    return line
