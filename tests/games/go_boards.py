"""Positions of Go that are drawn as text. X is Black; a small letter is a stone that is dead."""

from plyground import Position
from plyground.games import parse_game
from plyground.games.go.position import Go

SEKI = """
    . O . X . X O . .
    O O O X X X O . .
    X X X O O O O . .
    . . X X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
"""
LONE_STONE = """
    o . . . X O . . .
    . . . . X O . . .
    . . X . X O . . .
    . . . . X O . . .
    . . . . X O . . .
    . . . . X O . . .
    . . X . X O . . .
    . . . . X O . . .
    . . . . X O . . .
"""
FINISHED = """
    . o . . X O . . .
    . . . X X O . O .
    X X X . X O O . x
    . . X X X O . O .
    . X . . X O O . .
    . . X . X O . O O
    . X . X X O O . .
    . . X . X O . O .
    . . . . X O . . .
"""


def drawn(
    picture: str, *, chinese: bool = True, komi: float = 0, white_starts: bool = False
) -> Position:
    cells = picture.upper().split()
    black, white = (tuple(i for i, cell in enumerate(cells) if cell == own) for own in "XO")
    return Go(parse_game("go"), round(len(cells) ** 0.5), komi, chinese, black, white, white_starts)


def marked_dead(picture: str) -> frozenset[int]:
    return frozenset(i for i, cell in enumerate(picture.split()) if cell.islower())


def play(position: Position, moves: str) -> Position:
    for move in moves.split():
        position.play(position.parse_move(move))
    return position


def as_sgf(picture: str, facts: str) -> str:
    cells = picture.upper().split()
    size = round(len(cells) ** 0.5)
    black, white = (
        "".join(
            f"[{chr(97 + i % size)}{chr(97 + i // size)}]"
            for i, cell in enumerate(cells)
            if cell == own
        )
        for own in "XO"
    )
    return f"(;GM[1]SZ[{size}]{facts}AB{black}AW{white};B[];W[])"
