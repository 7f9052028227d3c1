"""The commands that read and convert files of games, without the library."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.first_game import no_games, tree_at
from plyground.cli.options import Charset, Json, argument, option
from plyground.cli.output import Report, warn
from plyground.errors import BAD_INPUT, PlygroundError, RecordError, printable
from plyground.games import new_game
from plyground.records import writing
from plyground.records.formats.registry import WRITERS
from plyground.records.record import DRAW, GameInfo, Record
from plyground.records.scanner import NoteSummary, Scanner
from plyground.records.tree import GameTree
from plyground.system.files import write_file

SOURCE_HELP = "A record, folder or archive."
TARGET_HELP = f"Its ending picks the format: {', '.join(WRITERS)} or .zip."
PICTURES = (".png", ".svg", ".gif")
PICTURE_HELP = "A .png or .svg is a numbered diagram, and a .gif an animation."
Target = Annotated[Path, argument("OUT", TARGET_HELP)]


class _ValidGames:
    """The readable games of a file. Each other one gets a line on standard error."""

    def __init__(self, path: Path, charset: str | None) -> None:
        self._path, self._scanner = path, Scanner([path], charset=charset)
        self.failed, self.notes = 0, NoteSummary()

    def __iter__(self) -> Iterator[Record]:
        count = 0
        for found in self._scanner:
            if isinstance(found.item, RecordError):
                self.failed += 1
                warn(str(found))
            else:
                count += 1
                self.notes.add(found, found.item.notes)
                yield found.item
        if not count:
            raise typer.Exit(BAD_INPUT) if self.failed else no_games(self._path)


def warn_of_notes(notes: NoteSummary) -> None:
    """Prints one line for each kind of note."""
    for note, found, count in notes.kinds():
        warn(f"{found.place}: {note}" + f" (and likewise {count - 1:,} more)" * (count > 1))


def fields_of(game: str, info: GameInfo) -> dict[str, object]:
    winner = info.winner or ("draw" if info.result == DRAW else None)
    known = {key: value or None for key, value in info._asdict().items()}
    return {"game": game, **known, "winner": winner}


def headline(game: str, info: GameInfo) -> str:
    first, second = (
        f"{name or '?'} ({rank})" if rank else name or "?"
        for name, rank in ((info.first, info.first_rank), (info.second, info.second_rank))
    )
    parts = f"{first} against {second}", info.result, info.date, info.event, game
    return printable(", ".join(filter(None, parts)))


@lru_cache(maxsize=256)
def _move_names(game: str) -> list[str]:
    position = new_game(game)
    return [position.format_move(move) for move in range(position.pass_move + 1)]


def read(
    file: Annotated[Path, argument("FILE", SOURCE_HELP)],
    charset: Charset = None,
    as_json: Json = False,
) -> int:
    """Print the players, the result and the moves of each game in a file."""
    games = _ValidGames(file, charset)
    for record in games:
        moves = [*map(_move_names(record.game).__getitem__, record.moves)]
        notes = [str(note) for note in record.notes]
        if as_json:
            Report(**fields_of(record.game, record.info), moves=moves, notes=notes).print(as_json)
        else:
            print(headline(record.game, record.info))
            print(*(f"Note: {note}\n" for note in notes), sep="", end="")
            print(f"{len(moves)} move{'s' * (len(moves) != 1)}:", *moves, end="\n\n")
    return BAD_INPUT if games.failed else 0


def convert(
    source: Annotated[Path, argument("IN", SOURCE_HELP)],
    target: Annotated[Path, argument("OUT", f"{TARGET_HELP} {PICTURE_HELP}")],
    at: Annotated[int | None, option("N", "End a picture after this move.", "--at", min=0)] = None,
    charset: Charset = None,
) -> Report:
    """Write the games of a file in another format, or its first game as a picture."""
    refuse_same_file(source, target)
    if target.suffix.lower() in PICTURES:
        return _draw(tree_at(source, at, charset), target)
    if at is not None:
        raise PlygroundError("--at is only for a picture")
    games = _ValidGames(source, charset)
    report = write_games(target, ((record.kind, record.text) for record in games))
    warn_of_notes(games.notes)
    report.status = BAD_INPUT if games.failed else 0
    return report


def _draw(tree: GameTree, target: Path) -> Report:
    from plyground.ui.boards.diagrams import picture_file
    from plyground.ui.platform.display import start_without_window

    start_without_window()
    write_file(target, picture_file(tree, target.suffix.lower()))
    return Report(printable(f"Wrote {games_text(1)} to {target}"), games=1, left_out=0)


def refuse_same_file(source: Path, target: Path) -> None:
    with suppress(OSError):
        if source.samefile(target):
            raise PlygroundError(printable(f"{target}: IN and OUT are the same file"))


def write_games(target: Path, games: Iterator[tuple[str, bytes]]) -> Report:
    try:
        written = writing.write(target, games)
    except RecordError as error:
        raise PlygroundError(printable(f"{target}: {error}")) from None
    for note, count in written.losses.items():
        warn(f"in {games_text(count)}: {note}")
    if written.left_out:
        warn(f"left out {games_text(written.left_out)} of other kinds; a .zip holds them all")
    text = printable(f"Wrote {games_text(written.games)} to {target}")
    return Report(text, games=written.games, left_out=written.left_out)


def games_text(games: int) -> str:
    return f"{games:,} game{'s' * (games != 1)}"
