"""Nim. Each row is a heap, and whoever takes the last stick wins.

Choose a stick to take it and all to its right. Solve it with: plyground solve custom:nim.py
"""

from plyground import Cell, CustomGame

HEAPS = (3, 4, 5)


class Nim(CustomGame):
    rows, cols = len(HEAPS), max(HEAPS)

    def start(self):
        return [
            Cell.BLOCKED if col < heap else Cell.EMPTY for heap in HEAPS for col in range(self.cols)
        ]

    def legal_moves(self, board, side):
        return [cell for cell, content in enumerate(board) if content]

    def play(self, board, side, move):
        end = (move // self.cols + 1) * self.cols
        board[move:end] = [Cell.EMPTY] * (end - move)

    def winner(self, board, side):
        return None if any(board) else side.other
