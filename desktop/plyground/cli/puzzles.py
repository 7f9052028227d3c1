"""The `puzzles` commands, which list puzzles and make new ones."""

import itertools
import random
import time
from pathlib import Path
from typing import Annotated

from plyground.cli.command import subcommands
from plyground.cli.options import Game, Seed, count, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.errors import PlygroundError, printable
from plyground.games import GAMES, new_game
from plyground.records.library.store import Library
from plyground.system.paths import user_folder
from plyground.system.tasks import Task, run_task
from plyground.teaching.puzzles import puzzle
from plyground.teaching.puzzles.puzzle import Puzzle

MAX_COUNT = 100_000
LIBRARY_GAMES = 3
"""How many of the library's games are searched for each puzzle that is wanted, before self-play."""


def list_(
    game: Game,
    file: Annotated[
        Path | None, option("FILE", "A file of puzzles; else the shipped ones.", "--file")
    ] = None,
) -> Report:
    """List the puzzles of a game, with their answers."""
    start = new_game(game)
    found = puzzle.shipped(start.game.name) if file is None else puzzle.load(file)
    found = [each for each in found if _suits(each, game)]
    rows = [(p.id, str(p.rating), p.theme, p.aim, " ".join(p.answers)) for p in found]
    headers = "id", "rating", "theme", "aim", "answers"
    fields = [{key: value for key, value in p._asdict().items() if key != "safe"} for p in found]
    return Report(
        Table(headers, rows, {*headers} - {"rating"}) if rows else "No puzzles.", puzzles=fields
    )


def _suits(each: Puzzle, game: str) -> bool:
    """Whether a puzzle is of a game. A spec with keys asks for just that board."""
    return (
        each.game.partition(":")[0] == game if game in GAMES else each.game == new_game(game).spec
    )


def make(
    game: Game,
    wanted: Annotated[int, count(MAX_COUNT, "How many to make.", "--count")],
    out: Annotated[Path, option("FILE", "Where to write them.", "--out")],
    seed: Seed = None,
) -> Report:
    """Find puzzles in the library's games and in self-play, and prove them."""
    from plyground.teaching.puzzles.making import library_games, make_puzzles, self_play

    started, start, rng = time.perf_counter(), new_game(game), random.Random(seed)
    if out.is_file() and out.stat().st_size:
        puzzle.load(out)  # A damaged file, or one of another kind, is never written over.
    if out.is_dir() or not out.parent.is_dir():
        raise PlygroundError(printable(f"{out}: it must be a file in a folder that exists"))
    boards = list(start.game.tutor.puzzle_boards if game in GAMES else ()) or [start.spec]

    def job(task: Task) -> list[Puzzle]:
        with Library(user_folder()) as library:
            stored = itertools.islice(library_games(library, start, rng), LIBRARY_GAMES * wanted)
            games = itertools.chain(stored, self_play(boards, rng))
            return make_puzzles(games, wanted, rng, task.stop, task.report)

    def note(found: Puzzle) -> None:
        so_far.append(found)
        puzzle.save(out, sorted(so_far, key=lambda each: each.rating))  # So that a stop loses none.
        update(f"{len(so_far)} puzzles", len(so_far))

    so_far: list[Puzzle] = []
    with progress_bar(wanted, persist=False) as update:
        made = run_task(job, note)
    if not made:
        raise PlygroundError(f"no puzzle was found in {start.spec}")
    if len(made) < wanted:
        warn(f"only {len(made)} puzzles were found in {start.spec}")
    puzzle.save(out, made)
    text = printable(f"Wrote {len(made)} puzzles to {out}")
    return Report(text, puzzles=len(made), seconds=time.perf_counter() - started)


puzzles = subcommands("List puzzles, or make new ones.", list_, make)
