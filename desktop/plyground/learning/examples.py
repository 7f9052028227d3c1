"""Turns recorded games into training examples, whose endgames the solver labels."""

import itertools
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from plyground import search
from plyground.errors import RecordError
from plyground.games import Position, new_game
from plyground.games.knowledge import knowledge_of, moves_left
from plyground.games.rng import Rng
from plyground.learning.variations import play_variations
from plyground.models.choice import evaluator_of
from plyground.models.model_file import Model
from plyground.records import reading
from plyground.records.moves import play_moves
from plyground.system.pool import WorkerPool

SOLVED_NODES = 25_000
"""The size of proof, about a millisecond's work, up to which the solver labels a position."""
GAMES_PER_JOB = 250


class Example(NamedTuple):
    """One training example: a finished game from its usual start."""

    game: str
    moves: "array[int]"
    """The moves, passes included."""
    scores: "array[int]"
    """The first side's exact score before each of the last moves, and after the very last."""


class Variation(NamedTuple):
    """A game that has left a recorded one, with a label for each position from there on."""

    game: str
    moves: "array[int]"
    scores: "array[float]"


def variations_of(games: list[Example], model: Model, depth: int, seed: int) -> list[Variation]:
    found, rng = [], Rng(seed)
    for game, some in itertools.groupby(sorted(games), lambda each: each.game):
        start, moves = start_of(game), (each.moves for each in some)
        played = play_variations(start, moves, evaluator_of(model, start), depth, SOLVED_NODES, rng)
        found += [Variation(game, *each) for each in played]
    return found


def examples_from(texts: Iterable[bytes], family: str, pool: WorkerPool) -> Iterator[list[Example]]:
    """Yields lists of examples, without unfinished or set-up games or other families."""
    texts = iter(texts)
    chunks = iter(lambda: list(itertools.islice(texts, GAMES_PER_JOB)), [])
    return pool.run(partial(_examples, chunk, family) for chunk in chunks)


def _examples(texts: list[bytes], family: str) -> list[Example]:
    found = []
    for text in texts:
        try:
            record = reading.read_one(text)
            position = start_of(record.game).copy()
            feature_spec = knowledge_of(position).feature_spec
            if feature_spec is None or feature_spec.family != family:
                continue
            play_moves(position, record.moves)
        except RecordError:
            continue
        if position.to_move is None and position.cells() == record.board and position.moves:
            found.append(label_game(position))
    return found


def final_score(end: Position) -> int:
    """The first side's score: its margin where the solver counts that, or else 1, 0 or -1."""
    outcome = end.outcome()
    assert outcome is not None
    if knowledge_of(end).max_score > 1:
        return int(outcome.margin or 0)
    return outcome.winner.sign if outcome.winner else 0


def label_game(end: Position) -> Example:
    final, position, rest = final_score(end), end.copy(), []
    for _ in end.moves:
        rest.append(position.undo())
        if knowledge_of(position).proof_growth ** (moves_left(position) or 0) > SOLVED_NODES:
            position.play(rest.pop())
            break
    scores: list[int] = []
    while rest and (side := position.to_move):
        # Once the score is the one that the game ended with, nobody is taken to have erred.
        scores.append(final if scores[-1:] == [final] else side.sign * search.solve(position).low)
        position.play(rest.pop())
    return Example(end.spec, array("h", end.moves), array("h", [*scores, final]))


@lru_cache(maxsize=64)
def start_of(game: str) -> Position:
    return new_game(game)
