"""Confirms the shipped puzzles by other means than those that proved them.

    python benchmarks/puzzles.py GAME
    python benchmarks/puzzles.py go --katago FOLDER REFEREE

Textbook alpha-beta searches every move to the end. In Go, KataGo's network REFEREE must give the
chain to the solver after each answer, and to the opponent after a pass. In Gomoku, plain Python
tries every series of fours.
"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path

from katago import KataGo

from plyground import Cell, new_player
from plyground.games.coaching import after
from plyground.teaching.puzzles.puzzle import Aim, Puzzle, shipped

Stones = frozenset[int]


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


def by_fours(puzzle: Puzzle) -> bool:
    position = puzzle.position()
    size, cells = position.cols, position.cells()
    lines = [
        frozenset((row + down * i) * size + col + right * i for i in range(5))
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(size - 4 * down)
        for col in range(size)
        if 0 <= col + 4 * right < size
    ]

    def gaps(own: Stones, other: Stones, count: int) -> set[int]:
        """The empty points of the lines that lack so many of a side's stones."""
        open_lines = (line - own for line in lines if line.isdisjoint(other))
        return {point for rest in open_lines if len(rest) == count for point in rest}

    @cache
    def wins(own: Stones, other: Stones, move: int) -> bool:
        if move in gaps(own, other, 1):
            return True
        fives = gaps(own := own | {move}, other, 1)
        if not fives or gaps(other, own, 1):
            return False
        other |= fives
        return len(fives) > 1 or any(wins(own, other, each) for each in gaps(own, other, 2))

    own, other = (
        frozenset(point for point, held in enumerate(cells) if held == Cell.of(side))
        for side in (position.to_move, position.to_move.other)
    )
    right = (move for move in position.legal_moves() if wins(own, other, move))
    return {*map(position.format_move, right)} == set(puzzle.answers)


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
    arguments = parser.parse_args()
    puzzles = shipped(arguments.game)
    print(f"{len(puzzles)} puzzles, rated {puzzles[0].rating} to {puzzles[-1].rating}")
    print(dict(Counter(each.theme.value for each in puzzles)))
    if arguments.katago:
        with KataGo(*arguments.katago) as katago:
            doubted = [each.id for each in puzzles if not by_katago(katago, each)]
    else:
        check = by_fours if arguments.game == "gomoku" else by_search
        doubted = [each.id for each in puzzles if not check(each)]
    print(f"{len(puzzles) - len(doubted)} of {len(puzzles)} are confirmed", *doubted)


if __name__ == "__main__":
    main()
