"""Reads a board of queens, and works out its table."""

import re

from plyground.climbing.problem import Queens
from plyground.errors import ArrangementError

PRESET = (4, 5, 6, 3, 4, 5, 6, 5)
"""The textbook's board with h = 17."""


def parse_rows(text: str) -> tuple[int, ...]:
    """Each column's row, written from 1 at the top."""
    words = text.replace(",", " ").split()
    if not words or not all(
        re.fullmatch("[0-9]{1,9}", w) and 1 <= int(w) <= len(words) for w in words
    ):
        raise ArrangementError("a start is each column's row, from 1 to the number of columns")
    return tuple(int(word) - 1 for word in words)


def table(queens: Queens) -> list[list[int | None]]:
    """By row: the h after a column's queen moves there, and None where it stands."""
    n = queens.size
    return [[queens.after(col * n + row) for col in range(n)] for row in range(n)]
