"""Confirms the shipped puzzles by other means than those that proved them.

    python benchmarks/puzzles.py GAME
    python benchmarks/puzzles.py go --katago FOLDER REFEREE

Textbook alpha-beta searches every move to the end. In Go, KataGo's network REFEREE must give the
chain to the solver after each answer, and to the opponent after a pass.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from katago import KataGo

from plyground import new_player
from plyground.games.coaching import after
from plyground.teaching.puzzles.puzzle import Aim, Puzzle, shipped

SAMPLE = 100


def by_search(puzzle: Puzzle) -> bool:
    position, player, results = puzzle.position(), new_player("alphabeta:plain=true,depth=40"), {}
    for move in position.legal_moves():
        board = after(position, move)
        if outcome := board.outcome():
            results[move] = outcome.winner.sign * position.to_move.sign if outcome.winner else 0
        else:
            results[move] = -player.think(board).value
    best = max(results.values())
    right = {position.format_move(move) for move in results if results[move] == best}
    return right == set(puzzle.answers) and best == (puzzle.aim is Aim.WIN)


def by_katago(katago: KataGo, puzzle: Puzzle) -> bool:
    position = puzzle.position()
    target = position.parse_move(puzzle.target)
    labels = [
        katago.label(after(position, position.parse_move(m))) for m in ("pass", *puzzle.answers)
    ]
    return all(labels) and [each.ownership[target] < 0 for each in labels] == [False] + [
        True
    ] * len(puzzle.answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--katago", type=Path, nargs=2)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    puzzles = shipped(arguments.game)
    print(f"{len(puzzles)} puzzles, rated {puzzles[0].rating} to {puzzles[-1].rating}")
    print(dict(Counter(each.theme.value for each in puzzles)))
    if arguments.katago:
        puzzles = random.Random(arguments.seed).sample(puzzles, SAMPLE)
        with KataGo(*arguments.katago) as katago:
            doubted = [each.id for each in puzzles if not by_katago(katago, each)]
    else:
        doubted = [each.id for each in puzzles if not by_search(each)]
    print(f"{len(puzzles) - len(doubted)} of {len(puzzles)} are confirmed", *doubted)


if __name__ == "__main__":
    main()
