"""Builds the network's dataset from the library's games, on all cores."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from plyground.games import parse_game
from plyground.learning.network.ranks import are_reversed, interleave_by_rank, levels_in
from plyground.learning.network.record_samples import record_samples
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import Samples
from plyground.learning.network.teacher import label_size, teacher_samples
from plyground.learning.training import no_games
from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.system.pool import WorkerPool
from plyground.system.tasks import Checkpoint

WALKS_PER_JOB = 100
GAMES_PER_JOB = 250
MAX_EMPTY_JOBS = 5
"""Jobs in a row with no sample that end the collection, as a teacher may refuse every position."""

Job: TypeAlias = Callable[[], Samples]


def usable_games(library: Library, wanted: Filter) -> list[Entry]:
    """The library's games that have moves, oldest first."""
    games = [game._replace(board=b"") for game in library.find(wanted) if game.moves]
    if not games:
        raise no_games("Go")
    return games[::-1]


def teacher_jobs(
    library: Library, games: list[Entry], command: str, directory: RunDirectory
) -> Iterator[Job]:
    by_size = _by_size(games)
    for number in itertools.count(directory.jobs):
        rng = random.Random(seed := f"{directory.seed} {number}")
        size = board_size(rng.choice(games).game)
        chosen = rng.choices(by_size[size], k=WALKS_PER_JOB)
        texts = [stored.text for game in chosen if (stored := library.load(game.id))]
        yield partial(teacher_samples, texts, label_size(size, rng), command, f"walks {seed}")


def reversed_sizes(games: list[Entry]) -> set[int]:
    """The sizes whose games have reversed kyu ranks. Each size is taken to be one collection."""
    return {size for size, group in _by_size(games).items() if are_reversed(group)}


def record_jobs(
    library: Library, games: list[Entry], reversed_in: set[int], directory: RunDirectory
) -> Iterator[Job]:
    """The jobs for the games' own moves. The sizes take turns, so that none crowds another out."""

    def chunks(size: int, group: list[Entry]) -> Iterator[tuple[list[Entry], bool]]:
        order = list(interleave_by_rank(group, size in reversed_in, directory.seed))
        for first in range(0, len(order), GAMES_PER_JOB):
            yield order[first : first + GAMES_PER_JOB], size in reversed_in

    turns = itertools.zip_longest(*itertools.starmap(chunks, _by_size(games).items()))
    every_chunk = (chunk for turn in turns for chunk in turn if chunk)
    for group, is_reversed in itertools.islice(every_chunk, directory.jobs, None):
        share = [
            (stored.text, game.info.result, levels_in(game, is_reversed))
            for game in group
            if (stored := library.load(game.id))
        ]
        yield partial(record_samples, share)


def collect_samples(
    directory: RunDirectory, jobs: Iterable[Job], wanted: int, pool: WorkerPool, show: Checkpoint
) -> None:
    """Runs `jobs` until the directory has `wanted` samples, or the jobs end."""
    empty = 0
    for samples in pool.run(jobs):
        directory.add(samples)
        show()
        empty = 0 if len(samples) else empty + 1
        if directory.count >= wanted or empty == MAX_EMPTY_JOBS:
            return


@lru_cache(maxsize=1024)
def board_size(game: str) -> int:
    return int(parse_game(game).values["size"])


def _by_size(games: list[Entry]) -> dict[int, list[Entry]]:
    groups: dict[int, list[Entry]] = {}
    for game in games:
        groups.setdefault(board_size(game.game), []).append(game)
    return groups
