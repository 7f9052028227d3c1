"""Measures Gomoku.

    python benchmarks/gomoku.py rules [--count N]      against the package `renju`
    python benchmarks/gomoku.py match [--count N] [--python PROGRAM] [--time SECONDS]

The match is against alpha-beta in 15x15 Tic-tac-toe, of the Plyground that PROGRAM has.
"""

import argparse
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from plyground import Position, Side, new_game, new_player
from plyground.errors import Illegal
from plyground.play.matches.series import Series

OPPONENT = """
import sys, plyground
for line in sys.stdin:
    position = plyground.new_game("tictactoe:rows=15,cols=15,k=5")
    for move in line.split():
        position.play(int(move))
    print(plyground.new_player(sys.argv[1]).think(position).move, flush=True)
"""
CENTRE = [row * 15 + col for row in range(4, 11) for col in range(4, 11)]


FOULS = {None: 0, Illegal.DOUBLE_THREE: 1, Illegal.DOUBLE_FOUR: 2, Illegal.OVERLINE: 3}


def crowded_positions(rng: random.Random) -> Iterator[Position]:
    """Positions with Black to move and its stones close together, in the middle or at an edge."""
    while True:
        position, side = new_game("gomoku:rule=renju"), rng.randint(6, 10)
        top, left = (rng.choice((0, 3, 15 - side)) for _ in range(2))
        area = {(top + row) * 15 + left + col for row in range(side) for col in range(side)}
        while position.to_move and (inside := sorted(area & {*position.legal_moves()})):
            is_black = position.to_move is Side.FIRST
            if is_black and len(position.moves) >= 16:
                yield position
            position.play(
                rng.choice(inside if is_black or rng.random() < 0.2 else position.legal_moves())
            )


def rules(arguments: argparse.Namespace) -> None:
    """In each position it compares a forbidden point, if there is one, and a crowded other."""
    from renju.check_forbid import get_foul_type

    rng, seen, count = random.Random(1), Counter(), arguments.count or 100_000
    for position in islice(crowded_positions(rng), count):
        cells, legal = position.cells(), position.legal_moves()
        board = [list(cells[row : row + 15]) for row in range(0, 225, 15)]
        forbidden = [c for c in {*range(225)}.difference(legal) if not cells[c]]
        black = [cell for cell in range(225) if cells[cell] == 1]
        near = Counter(
            cell + step * n for cell in black for step in (1, 14, 15, 16) for n in (-2, -1, 1, 2)
        )
        crowded = sorted(legal, key=near.__getitem__)[-4:]
        for cell in (rng.choice(each) for each in (forbidden, crowded) if each):
            ours, theirs = (
                FOULS[position.why_illegal(cell)],
                get_foul_type(board, *divmod(cell, 15)),
            )
            seen[ours, theirs] += 1
            if ours != theirs:
                print(
                    ours,
                    theirs,
                    position.format_move(cell),
                    "after",
                    *map(position.format_move, position.moves),
                )
    differences = sum(number for (ours, theirs), number in seen.items() if ours != theirs)
    print(f"{count} positions, {seen.total()} points, {differences} differences: {dict(seen)}")


def match(arguments: argparse.Namespace) -> None:
    """Each opening is four random stones near the centre, and is played from both sides."""
    series, spec = (
        Series(new_game("gomoku"), arguments.count or 200, 1),
        f"alphabeta:time={arguments.time}",
    )
    environment = {**os.environ, "PYTHONPATH": ""} if arguments.python != sys.executable else None
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": environment}
    with subprocess.Popen([arguments.python, "-c", OPPONENT, spec], **pipes) as opponent:
        for pairing in map(series.pairing, range(series.games)):
            position = new_game("gomoku")
            for move in random.Random(pairing.index // 2).sample(CENTRE, 4):
                position.play(move)
            while position.to_move:
                if position.to_move is pairing.a_side:
                    position.play(new_player(spec).think(position).move)
                else:
                    print(*position.moves, file=opponent.stdin, flush=True)
                    position.play(int(opponent.stdout.readline()))
            series.record(pairing, position.outcome().winner)
    score = series.score
    share, low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (score.elo, *score.interval))
    print(f"{score}: {share:.1%} (95% interval {low:.1%} to {high:.1%})")


def main() -> None:
    parts = {part.__name__: part for part in (rules, match)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--count", type=int)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--time", type=float, default=0.1)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
