"""Reads the one game that a command is to work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from plyground.cli.output import warn
from plyground.errors import PlygroundError, RecordError, printable
from plyground.records.record import Record
from plyground.records.scanner import Scanner
from plyground.records.tree import GameTree


def no_games(path: Path) -> PlygroundError:
    return PlygroundError(printable(f"{path}: it holds no games"))


@contextmanager
def first_game(path: Path, charset: str | None) -> Iterator[Record]:
    """Reads the first game of a file. An error in the block is given the file's name."""
    games = iter(Scanner([path], charset=charset))
    if (found := next(games, None)) is None:
        raise no_games(path)
    if isinstance(found.item, RecordError):
        raise PlygroundError(str(found))
    try:
        yield found.item
    except PlygroundError as error:
        raise PlygroundError(printable(f"{path}: {error}")) from None
    if next(games, None):
        warn(f"{path}: it holds several games, and only the first is read")


def tree_at(path: Path, moves: int | None, charset: str | None = None) -> GameTree:
    """The first game of a file, with the cursor after that many moves, or else after all."""
    with first_game(path, charset) as record:
        tree = GameTree.from_record(record)
        if moves is not None:
            if moves > (last := tree.node.number):
                raise PlygroundError(f"--at {moves} is beyond its last move, which is {last}")
            tree.seek(max(i for i, node in enumerate(tree.line) if node.number == moves))
    for note in record.notes:
        warn(f"{path}: {note}")
    return tree
