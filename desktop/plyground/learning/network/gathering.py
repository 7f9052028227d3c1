"""Fills a workshop with lessons from the library's games, on all cores."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from plyground.games import new_game
from plyground.games.go.position import INPUT_SPEC
from plyground.learning.errors import no_games
from plyground.learning.network.ranks import in_turns, levels_in
from plyground.learning.network.recorded import recorded_lessons
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import Lessons
from plyground.learning.network.teacher import taught_lessons
from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.system.pool import WorkerPool

WALKS_A_JOB = 100
GAMES_A_JOB = 250
MOST_BARREN_JOBS = 5
"""In a row. A teacher who refuses every position would else be asked for ever."""

Job: TypeAlias = Callable[[], Lessons]


def games_in(library: Library, wanted: Filter) -> list[Entry]:
    """Those that the network can see, oldest first."""
    games = [
        entry._replace(board=b"")
        for entry in library.find(wanted)
        if entry.moves and _is_seen(entry.game)
    ]
    if not games:
        raise no_games(INPUT_SPEC.family)
    return games[::-1]


def teacher_jobs(
    library: Library, games: list[Entry], command: str, directory: RunDirectory
) -> Iterator[Job]:
    for number in itertools.count(directory.jobs):
        seed = f"{directory.seed} {number}"
        chosen = random.Random(seed).choices(games, k=WALKS_A_JOB)
        texts = [stored.text for game in chosen if (stored := library.load(game.id))]
        yield partial(taught_lessons, texts, command, f"walks {seed}")


def record_jobs(
    library: Library, games: list[Entry], is_reversed: bool, directory: RunDirectory
) -> Iterator[Job]:
    order = list(in_turns(games, is_reversed, directory.seed))
    for first in range(directory.jobs * GAMES_A_JOB, len(order), GAMES_A_JOB):
        share = [
            (stored.text, game.info.result, levels_in(game, is_reversed))
            for game in order[first : first + GAMES_A_JOB]
            if (stored := library.load(game.id))
        ]
        yield partial(recorded_lessons, share)


def gather(
    directory: RunDirectory,
    jobs: Iterable[Job],
    wanted: int,
    pool: WorkerPool,
    report: Callable[[int], object],
) -> None:
    """Until the workshop has `wanted` lessons, or the jobs end. `report` hears how many it has."""
    results, barren = pool.run(jobs), 0
    while directory.count < wanted and barren < MOST_BARREN_JOBS:
        report(directory.count)
        if (lessons := next(results, None)) is None:
            return
        directory.add(lessons)
        barren = 0 if len(lessons) else barren + 1


@lru_cache(maxsize=1024)
def _is_seen(game: str) -> bool:
    return new_game(game).input_spec() == INPUT_SPEC
