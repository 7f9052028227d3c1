"""The N-queens problem: parsing a board, and the table of its successors' h."""

import re

from plyground.climbing.problem import Queens
from plyground.errors import ArrangementError

PRESET = (4, 5, 6, 3, 4, 5, 6, 5)
"""The textbook's board with h = 17."""


def parse_rows(text: str) -> tuple[int, ...]:
    """Parses the row of each column's queen, counted from 1 at the top."""
    words = text.replace(",", " ").split()
    rows = tuple(int(word) - 1 for word in words if re.fullmatch("[0-9]{1,9}", word))
    if not rows or len(rows) < len(words) or not all(0 <= row < len(rows) for row in rows):
        raise ArrangementError("a start is each column's row, from 1 to the number of columns")
    return rows


def table(queens: Queens) -> list[list[int | None]]:
    """The h after moving a queen within its column to each square, or None where it stands."""
    n = queens.size
    return [[queens.neighbour_h(col * n + row) for col in range(n)] for row in range(n)]
