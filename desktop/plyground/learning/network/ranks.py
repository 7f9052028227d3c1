"""Reads the players' ranks in a collection of games, and balances the dataset over them."""

import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from plyground.games import Side
from plyground.games.ranks import WEAKEST
from plyground.records.game_info import FIRST_DAN, rank_level
from plyground.records.library.store import Entry

MIN_RANK_GAP = 3
"""The gap in ranks at which the stronger side wins two even games in three."""
Z_THRESHOLD = 4
"""Standard errors by which the results must contradict the ranks."""
BAND = 5
"""The number of neighbouring ranks that are sampled as one group."""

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
        if max(first, second) < FIRST_DAN and abs(first - second) >= MIN_RANK_GAP:
            upsets.append((first > second) != (game.info.winner is Side.FIRST))
    return 2 * sum(upsets) - len(upsets) > Z_THRESHOLD * math.sqrt(len(upsets))


def levels_in(game: Entry, is_reversed: bool) -> Levels:
    """The two players' rank levels. A program has none, as it plays unlike a person of its rank."""

    def level(name: str, rank: str) -> int | None:
        found = None if game.is_own or _BOT.search(name) else rank_level(rank)
        if found is None or found >= FIRST_DAN or not is_reversed:
            return found
        return min(WEAKEST + FIRST_DAN - found, FIRST_DAN - 1)

    info = game.info
    return level(info.first, info.first_rank), level(info.second, info.second_rank)


def interleave_by_rank(games: list[Entry], is_reversed: bool, seed: int) -> Iterator[Entry]:
    """Orders the games so that the bands of ranks take turns, and rare ranks come early."""
    bands: defaultdict[int | None, list[Entry]] = defaultdict(list)
    for game in random.Random(seed).sample(games, len(games)):
        levels = [level for level in levels_in(game, is_reversed) if level is not None]
        band = (min(min(levels), FIRST_DAN) - WEAKEST) // BAND if levels else None
        bands[band].append(game)
    return (game for turn in itertools.zip_longest(*bands.values()) for game in turn if game)
