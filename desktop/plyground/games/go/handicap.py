"""Handicap stones. The fixed ones stand where GTP's `fixed_handicap` puts them."""

import math

from plyground.errors import SpecError

MAX_HANDICAP = 9


def max_handicap(size: int) -> int:
    """The largest fixed handicap. A small board has no star points, and an even one no middle."""
    if size < 7:
        return 1
    return 4 if size == 7 or size % 2 == 0 else MAX_HANDICAP


def handicap_stones(size: int, handicap: int) -> tuple[int, ...]:
    """The cells of a fixed handicap. A handicap of 1 has none: Black only moves first."""
    if handicap > max_handicap(size):
        raise SpecError(
            f"go: handicap must be at most {max_handicap(size)} "
            f"on a {size}x{size} board, not {handicap}"
        )
    if handicap < 2:
        return ()
    near = 3 if size >= 13 else 2
    middle, far = size // 2, size - 1 - near
    corners = [(far, near), (near, far), (near, near), (far, far)]
    sides = [(middle, near), (middle, far), (far, middle), (near, middle)]
    points = (corners + sides)[:handicap]
    if handicap > len(corners) and handicap % 2:
        points[handicap - 1 :] = [(middle, middle)]
    return tuple(row * size + col for row, col in points)


def free_handicap_stones(size: int, handicap: int) -> tuple[int, ...]:
    """The cells of a free handicap: the fixed ones, then the emptiest off the edge, if enough."""
    stones = list(handicap_stones(size, min(handicap, max_handicap(size))))
    spare = [row * size + col for row in range(1, size - 1) for col in range(1, size - 1)]

    def room(cell: int) -> float:
        row, col = divmod(cell, size)
        to_edge = min(row, col, size - 1 - row, size - 1 - col) + 1
        return min([to_edge, *(math.dist((row, col), divmod(stone, size)) for stone in stones)])

    while len(stones) < min(handicap, len(spare)):
        stones.append(max(spare, key=room))
    return tuple(stones)
