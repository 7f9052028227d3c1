"""Builds the network's dataset from the library's games, on all cores."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from plyground.games import new_game
from plyground.games.go.knowledge import INPUT_SPEC
from plyground.games.knowledge import knowledge_of
from plyground.learning.network.ranks import interleave_by_rank, levels_in
from plyground.learning.network.record_samples import record_samples
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import Samples
from plyground.learning.network.teacher import teacher_samples
from plyground.learning.training import no_games
from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.system.pool import WorkerPool

WALKS_PER_JOB = 100
GAMES_PER_JOB = 250
MAX_EMPTY_JOBS = 5
"""Jobs in a row with no sample that end the collection, as a teacher may refuse every position."""

Job: TypeAlias = Callable[[], Samples]


def usable_games(library: Library, wanted: Filter) -> list[Entry]:
    """The library's games that suit the network's input, oldest first."""
    usable = (game for game in library.find(wanted) if game.moves and _suits_network(game.game))
    games = [game._replace(board=b"") for game in usable]
    if not games:
        raise no_games(INPUT_SPEC.family)
    return games[::-1]


def teacher_jobs(
    library: Library, games: list[Entry], command: str, directory: RunDirectory
) -> Iterator[Job]:
    for number in itertools.count(directory.jobs):
        seed = f"{directory.seed} {number}"
        chosen = random.Random(seed).choices(games, k=WALKS_PER_JOB)
        texts = [stored.text for game in chosen if (stored := library.load(game.id))]
        yield partial(teacher_samples, texts, command, f"walks {seed}")


def record_jobs(
    library: Library, games: list[Entry], is_reversed: bool, directory: RunDirectory
) -> Iterator[Job]:
    order = list(interleave_by_rank(games, is_reversed, directory.seed))
    for first in range(directory.jobs * GAMES_PER_JOB, len(order), GAMES_PER_JOB):
        share = [
            (stored.text, game.info.result, levels_in(game, is_reversed))
            for game in order[first : first + GAMES_PER_JOB]
            if (stored := library.load(game.id))
        ]
        yield partial(record_samples, share)


def collect_samples(
    directory: RunDirectory, jobs: Iterable[Job], wanted: int, pool: WorkerPool
) -> None:
    """Runs `jobs` until the directory has `wanted` samples, or the jobs end."""
    empty = 0
    for samples in pool.run(jobs):
        directory.add(samples)
        empty = 0 if len(samples) else empty + 1
        if directory.count >= wanted or empty == MAX_EMPTY_JOBS:
            return


@lru_cache(maxsize=1024)
def _suits_network(game: str) -> bool:
    return knowledge_of(new_game(game)).input_spec == INPUT_SPEC
