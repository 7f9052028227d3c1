"""Builds an opening book from how the games through each position ended."""

import math
from collections import defaultdict
from collections.abc import Sequence

from plyground.games import Position
from plyground.learning.examples import Example
from plyground.models.book import ENTRY, Book, digest
from plyground.system.tasks import Checkpoint

PLIES = 20
FEWEST_GAMES = 30
CAUTION = 20
"""Points taken off a mean, over the root of its number of games: about one standard error."""
ROUTE_GAMES = 4
"""A way into a position that fewer games took is not followed."""


def build_book(start: Position, examples: Sequence[Example], checkpoint: Checkpoint) -> Book:
    scores: defaultdict[bytes, list[int]] = defaultdict(list)
    position = start.initial()

    def follow(games: Sequence[Example], ply: int) -> None:
        checkpoint()
        by_move = defaultdict(list)
        for game in games:
            if ply < min(len(game.moves), PLIES):
                by_move[game.moves[ply]].append(game)
        for move, some in by_move.items():
            if len(some) >= ROUTE_GAMES and (mover := position.to_move):
                position.play(move)
                scores[digest(position)] += [mover.sign * game.scores[0] for game in some]
                follow(some, ply + 1)
                position.undo()

    follow(examples, 0)
    return Book(
        b"".join(
            ENTRY.pack(key, sum(found) / len(found) - CAUTION / math.sqrt(len(found)))
            for key, found in sorted(scores.items())
            if len(found) >= FEWEST_GAMES
        )
    )
