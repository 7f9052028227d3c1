"""An opening book: the scores of the positions that good openings lead to."""

import hashlib
import struct
from dataclasses import dataclass
from functools import cached_property

from plyground.games import Position
from plyground.games.symmetry import mirror_images

ENTRY = struct.Struct("<8sf")
"""A position's digest, and its score for the side that has moved into it."""
TOLERANCE = 1.5
"""The points below the best within which a move is left for the search to choose or not."""
MIN_SCORE = -4
"""The score at or below which a book move is ignored, as a search may well do better."""


@dataclass(frozen=True)
class Book:
    data: bytes = b""

    @cached_property
    def scores(self) -> dict[bytes, float]:
        return dict(ENTRY.iter_unpack(self.data))

    def choices(self, position: Position) -> list[int]:
        """The moves that the book recommends, if any."""
        known, board = {}, position.copy()
        for move in board.legal_moves() if self.data else ():
            board.play(move)
            if (score := self.scores.get(digest(board), MIN_SCORE)) > MIN_SCORE:
                known[move] = score
            board.undo()
        return [move for move, score in known.items() if score >= max(known.values()) - TOLERANCE]


def digest(position: Position) -> bytes:
    """A position's key in a book, which is the same for mirror images and in every release."""
    board = min(mirror_images(position)) + str(position.to_move).encode()
    return hashlib.blake2b(board, digest_size=8).digest()
