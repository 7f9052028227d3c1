"""Turns recorded games into examples to learn from, with their endgames labelled by the solver."""

import itertools
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from plyground import search
from plyground.games import Position, new_game
from plyground.records import reading
from plyground.records.errors import RecordError
from plyground.records.moves import play_moves
from plyground.system.pool import WorkerPool

SOLVED_NODES = 25_000
"""The solver takes over where a proof is about this large: a millisecond's work."""
GAMES_A_JOB = 250


class Example(NamedTuple):
    """A finished game from its usual start."""

    game: str
    moves: "array[int]"
    """Passes included."""
    scores: "array[int]"
    """The first side's under best play, before each of the last moves, and after the very last."""


def examples_from(texts: Iterable[bytes], family: str, pool: WorkerPool) -> Iterator[list[Example]]:
    """Leaves out the games that are unfinished, set up, or of another family."""
    texts = iter(texts)
    shares = iter(lambda: list(itertools.islice(texts, GAMES_A_JOB)), [])
    return pool.run(partial(_examples, share, family) for share in shares)


def _examples(texts: list[bytes], family: str) -> list[Example]:
    found = []
    for text in texts:
        try:
            record = reading.read_one(text)
            position = _start(record.game).copy()
            if (feature_spec := position.feature_spec()) is None or feature_spec.family != family:
                continue
            play_moves(position, record.moves)
        except RecordError:
            continue
        if position.to_move is None and position.cells() == record.board and position.moves:
            found.append(labelled(position))
    return found


def final_score(end: Position) -> int:
    """The first side's: its margin where the solver counts that, or else 1, 0 or -1."""
    outcome = end.outcome()
    assert outcome is not None
    if end.top_score > 1:
        return int(outcome.margin or 0)
    return outcome.winner.sign if outcome.winner else 0


def labelled(end: Position) -> Example:
    final, position, rest = final_score(end), end.copy(), []
    for _ in end.moves:
        rest.append(position.undo())
        if position.proof_growth ** (position.moves_left() or 0) > SOLVED_NODES:
            position.play(rest.pop())
            break
    scores: list[int] = []
    while rest and (side := position.to_move):
        # Once the score is the one that the game ended with, nobody is taken to have erred.
        is_settled = scores[-1:] == [final]
        scores.append(final if is_settled else side.sign * search.solve(position).low)
        position.play(rest.pop())
    return Example(end.spec, array("h", end.moves), array("h", [*scores, final]))


@lru_cache(maxsize=64)
def _start(game: str) -> Position:
    return new_game(game)
