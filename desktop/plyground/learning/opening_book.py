"""Builds an opening book from how the games through each position ended."""

import math
from collections import defaultdict
from collections.abc import Sequence

from plyground.games import Position
from plyground.learning.examples import Example
from plyground.models.book import ENTRY, Book, digest
from plyground.system.tasks import Checkpoint

MAX_PLIES = 20
MIN_GAMES = 30
STANDARD_DEVIATION = 20
"""Roughly that of a game's score. One standard error is taken off each position's mean."""
MIN_MOVE_GAMES = 4
"""A move that was played in fewer games is not followed."""


def build_book(start: Position, examples: Sequence[Example], checkpoint: Checkpoint) -> Book:
    scores: defaultdict[bytes, list[int]] = defaultdict(list)
    position = start.initial()

    def follow(games: Sequence[Example], ply: int) -> None:
        checkpoint()
        by_move = defaultdict(list)
        for game in games:
            if ply < min(len(game.moves), MAX_PLIES):
                by_move[game.moves[ply]].append(game)
        for move, some in by_move.items():
            if len(some) >= MIN_MOVE_GAMES and (mover := position.to_move):
                position.play(move)
                scores[digest(position)] += [mover.sign * game.scores[0] for game in some]
                follow(some, ply + 1)
                position.undo()

    follow(examples, 0)
    return Book(
        b"".join(
            ENTRY.pack(key, sum(found) / len(found) - STANDARD_DEVIATION / math.sqrt(len(found)))
            for key, found in sorted(scores.items())
            if len(found) >= MIN_GAMES
        )
    )
