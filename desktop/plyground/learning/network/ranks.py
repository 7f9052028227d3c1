"""Which ranks the players of some games really have."""

import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from plyground.games import Side
from plyground.records.game_info import FIRST_DAN, rank_level
from plyground.records.library.store import Entry

WEAKEST = -29
"""The level of 30 kyu."""
TELLING_GAP = 3
"""Ranks; the stronger side wins two even games in three."""
DOUBT = 4
"""Standard errors by which the results must contradict the ranks."""
BAND = 5
"""Ranks that are drawn from as one."""

Levels: TypeAlias = tuple[int | None, int | None]
_BOT = re.compile(r"(?<![a-z])bot(?![a-z])", re.IGNORECASE)


def are_reversed(games: list[Entry]) -> bool:
    """Whether the higher kyu number is the one that wins.

    OGS numbers its ranks upwards from 30 kyu, and some collections call that number a kyu.
    """
    upsets = []
    for game in games:
        first, second = levels_in(game, False)
        if first is None or second is None or "handicap" in game.game or not game.info.winner:
            continue
        if max(first, second) < FIRST_DAN and abs(first - second) >= TELLING_GAP:
            upsets.append((first > second) != (game.info.winner is Side.FIRST))
    return 2 * sum(upsets) - len(upsets) > DOUBT * math.sqrt(len(upsets))


def levels_in(game: Entry, is_reversed: bool) -> Levels:
    """A program has none, since it does not play as a person of its rank does."""

    def level(name: str, rank: str) -> int | None:
        found = None if game.is_own or _BOT.search(name) else rank_level(rank)
        if found is None or found >= FIRST_DAN or not is_reversed:
            return found
        return min(WEAKEST + FIRST_DAN - found, FIRST_DAN - 1)

    facts = game.info
    return level(facts.first, facts.first_rank), level(facts.second, facts.second_rank)


def in_turns(games: list[Entry], is_reversed: bool, seed: int) -> Iterator[Entry]:
    """All of them, with each band of ranks taking its turn, so that rare ranks come early."""
    bands: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for game in random.Random(seed).sample(games, len(games)):
        levels = [level for level in levels_in(game, is_reversed) if level is not None]
        band = (min(min(levels), FIRST_DAN) - WEAKEST) // BAND if levels else None
        bands[band].append(game)
    return (game for turn in itertools.zip_longest(*bands.values()) for game in turn if game)
