"""The variants that tests run over, and ways to reach positions in them."""

import random
from collections.abc import Iterator

from plyground.games import GAMES, Position, new_game
from plyground.games.knowledge import sensible_moves

VARIANTS = (
    *GAMES,
    "go:size=5,komi=0",
    "go:size=5,rules=japanese",
    "go:size=6,rules=korean,komi=-3.5",
    "go:size=7,handicap=3",
    "go:size=5,rules=tromp-taylor",
    "go:size=19,handicap=9",
    "othello:size=6",
    "othello:size=4",
    "isolation:rows=2,cols=2",
    "isolation:rows=2,cols=3,blocked=c2",
    "isolation:rows=10,cols=10",
    "isolation:variant=crater",
    "isolation:rows=10,cols=7,variant=crater,blocked=a1+d5",
    "isolation:variant=knight",
    "isolation:rows=10,cols=10,variant=knight",
    "gomoku:size=7,rule=standard",
    "gomoku:size=8,rule=renju",
    "tictactoe:rows=2,cols=5,k=4",
    "tictactoe:rows=4,cols=4,k=4",
    "tictactoe:rows=15,cols=15,k=5",
    "tictactoe:rows=15,cols=15,k=8",
    "tictactoe:rows=15,cols=15,k=2",
)
SMALL_VARIANTS = tuple(spec for spec in VARIANTS if new_game(spec).pass_move <= 64)
"""Those in which a plain Python search gets a few plies deep in no time."""


def random_game(spec: str, seed: int) -> Iterator[Position]:
    """One position, yielded before each random move and once more at the end."""
    chance = random.Random(seed)
    position = new_game(spec)
    yield position
    while position.to_move:
        position.play(chance.choice(sensible_moves(position)))
        yield position


def random_positions(spec: str, count: int) -> list[Position]:
    """Unfinished positions from different games. Every other one is close to the end."""
    positions = []
    for seed in range(count):
        *_, position = random_game(spec, seed)
        length = len(position.moves)
        for _ in range(random.Random(seed).randint(1, min(length, 4) if seed % 2 else length)):
            position.undo()
        positions.append(position)
    return positions


def names(position: Position, moves: list[int]) -> set[str]:
    return {position.format_move(move) for move in moves}
