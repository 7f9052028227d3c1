"""Connect Four. Play it with: plyground play custom:connect_four.py"""

from plyground import Cell, CustomGame, Side

ROWS, COLS = 6, 7
LINES = [
    [(row + down * i) * COLS + col + right * i for i in range(4)]
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    for row in range(ROWS)
    for col in range(COLS)
    if row + 3 * down < ROWS and 0 <= col + 3 * right < COLS
]
WORTH = (0, 0.1, 0.5, 2)
"""That of a line which one side has to itself, by its number of discs."""


class ConnectFour(CustomGame):
    rows, cols = ROWS, COLS

    def legal_moves(self, board, side):
        """The lowest empty cell of each column."""
        return [
            cell
            for cell in range(ROWS * COLS)
            if not board[cell] and (cell + COLS >= len(board) or board[cell + COLS])
        ]

    def play(self, board, side, move):
        board[move] = Cell.of(side)

    def winner(self, board, side):
        """Only the side that has just moved can have won."""
        disc = Cell.of(side.other)
        if any(disc == board[a] == board[b] == board[c] == board[d] for a, b, c, d in LINES):
            return side.other
        return None

    def evaluate(self, board, side):
        lead = 0
        for line in LINES:
            discs = [board[cell] for cell in line]
            for each in Side:
                if Cell.of(each.other) not in discs:
                    lead += each.sign * WORTH[discs.count(Cell.of(each))]
        return lead
