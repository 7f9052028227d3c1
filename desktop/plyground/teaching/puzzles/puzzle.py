"""A proven puzzle, and the file that holds a list of them."""

import hashlib
import json
import operator
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import PlygroundError, PuzzleError
from plyground.games import Position, new_game
from plyground.games.coaching import Goal, Theme
from plyground.games.symmetry import mirror_images
from plyground.system.files import AccessError, write_file
from plyground.system.paths import ASSETS
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json

VERSION = 1
SUFFIX = ".json"
MAX_RATING = 10_000


class Aim(StrEnum):
    """What the side to move is to do."""

    WIN = "win"
    DRAW = "draw"
    CAPTURE = "capture"
    SAVE = "save"
    FOURS = "fours"


class Puzzle(NamedTuple):
    id: str
    game: str
    moves: list[str]
    """From the start of the game."""
    answers: list[str]
    """Every right first move."""
    rating: int
    theme: Theme
    aim: Aim
    target: str | None = None
    """A piece of the chain that is to be captured or saved."""
    safe: str = ""
    """The pieces that its proof takes to be out of danger."""

    def position(self) -> Position:
        return new_game(self.game, " ".join(self.moves))

    def goal(self, board: Position) -> Goal | None:
        safe = frozenset(map(board.parse_move, self.safe.split()))
        if self.aim in (Aim.WIN, Aim.DRAW):
            return None
        return Goal(None if self.target is None else board.parse_move(self.target), safe)


def id_of(position: Position) -> str:
    """The same for a position and its mirror images."""
    text = f"{position.spec} {position.to_move}".encode() + min(mirror_images(position))
    return f"{position.game.name}-{hashlib.blake2b(text, digest_size=5).hexdigest()}"


def load(path: Path) -> list[Puzzle]:
    def parse(number: int, fields: dict[str, Any]) -> Puzzle:
        try:
            return _parse(fields)
        except (PlygroundError, ValueError, LookupError, TypeError, AttributeError):
            raise PuzzleError(
                "{path} is damaged, in puzzle {number}", path=path, number=number
            ) from None

    try:
        puzzles = load_json(
            path, VERSION, lambda file: [*starmap(parse, enumerate(file["puzzles"], 1))]
        )
    except (AccessError, DamagedFileError, NewerFileError) as error:
        raise PuzzleError("these puzzles cannot be used: {cause}", cause=error.note) from None
    if puzzles is None:
        raise PuzzleError("there is no file {path}", path=path)
    return puzzles


def save(path: Path, puzzles: Iterable[Puzzle]) -> None:
    """Writes a file with one puzzle on each line."""
    fields = (
        {key: v for key, v in each._asdict().items() if v not in (None, "")} for each in puzzles
    )
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in fields)
    write_file(path, f'{{"version": {VERSION}, "puzzles": [\n{lines}\n]}}\n'.encode())


@cache
def shipped(game: str) -> list[Puzzle]:
    path = ASSETS / "puzzles" / f"{game}{SUFFIX}"
    return load(path) if path.exists() else []


def _parse(fields: dict[str, Any]) -> Puzzle:
    puzzle = Puzzle(**fields)._replace(theme=Theme(fields["theme"]), aim=Aim(fields["aim"]))
    position = puzzle.position()
    is_legal = [not position.why_illegal(position.parse_move(m)) for m in puzzle.answers]
    goal = puzzle.goal(position)
    pieces = [] if goal is None or goal.target is None else [goal.target, *goal.safe]
    fits = (goal is not None) == position.game.tutor.has_goals
    fits &= bool(pieces) == (puzzle.aim in (Aim.CAPTURE, Aim.SAVE)) == bool(position.game.scorer)
    fits &= all(position.cells()[cell] for cell in pieces)
    is_rated = 0 < operator.index(puzzle.rating) < MAX_RATING
    if not (is_legal and all(is_legal) and fits and is_rated and puzzle.id.strip()):
        raise ValueError("that is no puzzle")
    return puzzle._replace(game=position.spec)
