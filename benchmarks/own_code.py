"""Measures a user's code on our searches.

    python benchmarks/own_code.py

The peer is textbook alpha-beta on an Isolation that is all in Python, as in a course.
"""

import math
import statistics
import tempfile
import time
from pathlib import Path

from plyground import Position, Side, new_game, new_player
from plyground.system.paths import ASSETS

SIZE, DEPTH, ROUNDS, MOVES = 7, 5, 5, 2000
GAME, OPENING = f"isolation:rows={SIZE},cols={SIZE}", "d4 b2"
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
Square = tuple[int, int]


def moves_from(piece: Square, free: frozenset[Square]) -> list[Square]:
    moves = []
    for down, right in STEPS:
        row, col = piece
        while (row + down, col + right) in free:
            row, col = row + down, col + right
            moves.append((row, col))
    return moves


def in_python(position: Position) -> int:
    """Searches the position, and returns the nodes."""
    nodes = 0

    def search(
        own: Square, other: Square, free: frozenset[Square], depth: int, alpha: float, beta: float
    ) -> float:
        nonlocal nodes
        nodes += 1
        if not (moves := moves_from(own, free)):
            return -1000 - depth
        if not depth:
            return len(moves) - len(moves_from(other, free))
        for move in sorted(moves):
            alpha = max(alpha, -search(other, move, free - {move}, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    own, other = (divmod(position.pieces(side)[0], SIZE) for side in Side)
    free = frozenset(divmod(cell, SIZE) for cell, held in enumerate(position.cells()) if not held)
    search(own, other, free, DEPTH, -math.inf, math.inf)
    return nodes


def mobility(position: Position) -> int:
    return len(position.moves_of(Side.FIRST)) - len(position.moves_of(Side.SECOND))


def main() -> None:
    position, spec = new_game(GAME, OPENING), f"alphabeta:depth={DEPTH},plain=true"
    players = {
        "built in": new_player(spec),
        "a function": new_player(spec, evaluate=mobility),
        "a file": new_player(f"{spec},eval={ASSETS / 'examples/evaluation.py'}"),
    }
    searches = {name: lambda at, p=p: p.think(at).nodes for name, p in players.items()}
    searches["all in Python"] = in_python
    nodes = {name: search(position) for name, search in searches.items()}
    times = {name: list[float]() for name in searches}
    for _ in range(ROUNDS):
        for name, search in searches.items():
            started = time.perf_counter()
            search(position)
            times[name].append(time.perf_counter() - started)
    for name, count in nodes.items():
        print(f"{name}: {count:,} nodes, {count / statistics.median(times[name]):,.0f} a second")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "bot.py")).write_text("choose_move = lambda at: at.legal_moves()[0]")
        bot, position = new_player(f"bot:{path}"), new_game("othello")
        for _ in range(30):
            position.play(bot.think(position).move)
        started = time.perf_counter()
        for _ in range(MOVES):
            bot.think(position)
        print(f"a bot's overhead: {1000 * (time.perf_counter() - started) / MOVES:.2f} ms a move")


if __name__ == "__main__":
    main()
