"""Fills a workshop with lessons from the library's games, on all cores."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from plyground.games import new_game
from plyground.games.go.position import SENSES
from plyground.learning.crew import Crew
from plyground.learning.errors import no_games
from plyground.learning.network.lessons import Lessons
from plyground.learning.network.ranks import in_turns, levels_in
from plyground.learning.network.recorded import recorded_lessons
from plyground.learning.network.teacher import taught_lessons
from plyground.learning.network.workshop import Workshop
from plyground.records.filters import Filter
from plyground.records.library import Entry, Library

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
        raise no_games(SENSES.family)
    return games[::-1]


def teacher_jobs(
    library: Library, games: list[Entry], command: str, workshop: Workshop
) -> Iterator[Job]:
    for number in itertools.count(workshop.jobs):
        seed = f"{workshop.seed} {number}"
        chosen = random.Random(seed).choices(games, k=WALKS_A_JOB)
        texts = [stored.text for game in chosen if (stored := library.load(game.id))]
        yield partial(taught_lessons, texts, command, f"walks {seed}")


def record_jobs(
    library: Library, games: list[Entry], is_reversed: bool, workshop: Workshop
) -> Iterator[Job]:
    order = list(in_turns(games, is_reversed, workshop.seed))
    for first in range(workshop.jobs * GAMES_A_JOB, len(order), GAMES_A_JOB):
        share = [
            (stored.text, game.facts.result, levels_in(game, is_reversed))
            for game in order[first : first + GAMES_A_JOB]
            if (stored := library.load(game.id))
        ]
        yield partial(recorded_lessons, share)


def gather(
    workshop: Workshop,
    jobs: Iterable[Job],
    wanted: int,
    crew: Crew,
    report: Callable[[int], object],
) -> None:
    """Until the workshop has `wanted` lessons, or the jobs end. `report` hears how many it has."""
    results, barren = crew.in_order(jobs), 0
    while workshop.count < wanted and barren < MOST_BARREN_JOBS:
        report(workshop.count)
        if (lessons := next(results, None)) is None:
            return
        workshop.add(lessons)
        barren = 0 if len(lessons) else barren + 1


@lru_cache(maxsize=1024)
def _is_seen(game: str) -> bool:
    return new_game(game).senses() == SENSES
