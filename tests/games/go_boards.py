"""Positions of Go that are drawn as text. X is Black; a small letter is a stone that is dead."""

from functools import cache

from plyground import Position
from plyground.games.go import GAME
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
    picture: str, *, rules: str = "chinese", komi: float = 0, white_starts: bool = False
) -> Position:
    cells = picture.upper().split()
    black, white = (tuple(i for i, cell in enumerate(cells) if cell == own) for own in "XO")
    size = round(len(cells) ** 0.5)
    return Go(GAME.spec(size=size, rules=rules), size, komi, black, white, white_starts)


def in_corner(rows: str, size: int) -> str:
    """The picture of a board whose top left has those rows, which `/` divides."""
    lines = [row.split() for row in rows.split("/")]
    lines += [[]] * (size - len(lines))
    return "\n".join(" ".join(line + ["."] * (size - len(line))) for line in lines)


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


def after_stone(
    board: bytes, size: int, point: int, colour: int, suicide: bool = False
) -> bytes | None:
    """The rules by flood fill, with nothing incremental. None for a suicide that is not allowed."""
    around = _neighbours(size)

    def smothered(start: int) -> list[int]:
        chain = [start]
        for stone in chain:
            for other in around[stone]:
                if not cells[other]:
                    return []
                if cells[other] == cells[start] and other not in chain:
                    chain.append(other)
        return chain

    cells = bytearray(board)
    cells[point] = colour
    for other in around[point]:
        if cells[other] not in (0, colour):
            for stone in smothered(other):
                cells[stone] = 0
    if (lost := smothered(point)) and not (suicide and lost[1:]):
        return None
    for stone in lost:
        cells[stone] = 0
    return bytes(cells)


@cache
def _neighbours(size: int) -> list[list[int]]:
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1))
    return [
        [(r + i) * size + c + j for i, j in steps if 0 <= r + i < size and 0 <= c + j < size]
        for r in range(size)
        for c in range(size)
    ]
