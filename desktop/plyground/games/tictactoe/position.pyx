"""The m,n,k game. A line is any `k` cells in a row, and each keeps a count of both sides' marks."""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t

from plyground.games.bits cimport zobrist
from plyground.games.position cimport EMPTY, FIRST, Move, Position, sign_of

from plyground.errors import Illegal

cdef enum:
    SIZE_LIMIT = 15
    CELLS = SIZE_LIMIT * SIZE_LIMIT
    LINES = 4 * CELLS
    LINES_THROUGH_CELL = 4 * 8  # in each direction at most 8, when k is 8

    # Move order: winning comes before blocking, and blocking before any amount of building.
    WIN_PRIORITY = 1000
    BLOCK_PRIORITY = 999

    AMAF_WORTH = 100  # a good cell stays good, but a threat cannot wait

MAX_SIZE = SIZE_LIMIT
cdef tuple DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@cython.final
cdef class TicTacToe(Position):
    cdef int k
    cdef int line_count
    cdef int16_t lines[CELLS][LINES_THROUGH_CELL]  # the lines through each cell
    cdef uint8_t lines_through[CELLS]  # and how many they are
    cdef uint8_t board[CELLS]
    cdef uint8_t marks[2][LINES]
    cdef int entered[2]  # how many lines each side has a mark in, and so has closed to the other
    cdef bint won  # by the last move
    cdef uint64_t board_key

    def __cinit__(self, str spec not None, int rows, int cols, int k):
        cdef int down, across, start
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and 2 <= k <= SIZE_LIMIT):
            raise ValueError("the board or the line is too large or too small")
        self.set_up((spec, rows, cols, k), rows, cols)
        self.k = k
        self.amaf_worth = AMAF_WORTH
        for down, across in DIRECTIONS:
            for start in range(rows * cols):
                if self.holds(start // cols + down * (k - 1), start % cols + across * (k - 1)):
                    self.add_line(start, down * cols + across)
        self.evaluation_scale = 2 * max([self.lines_through[i] for i in range(rows * cols)]) + 1

    cdef bint holds(self, int row, int col) noexcept:
        return 0 <= row < self.rows and 0 <= col < self.cols

    cdef void add_line(self, int cell, int step) noexcept:
        for _ in range(self.k):
            self.lines[cell][self.lines_through[cell]] = self.line_count
            self.lines_through[cell] += 1
            cell += step
        self.line_count += 1

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if self.won:
            return 0
        for cell in range(self.pass_move):
            moves[count] = cell
            count += self.board[cell] == EMPTY
        return count

    cdef void make(self, int move) noexcept nogil:
        cdef uint8_t* marks = self.marks[self.side]
        cdef int i, count, entered = 0
        cdef bint won = False
        for i in range(self.lines_through[move]):
            count = marks[self.lines[move][i]] + 1
            marks[self.lines[move][i]] = count
            entered += count == 1
            won |= count == self.k
        self.won = won
        self.entered[self.side] += entered
        self.board[move] = FIRST + self.side
        self.board_key ^= zobrist(move, FIRST + self.side)

    cdef void unmake(self, int move) noexcept nogil:
        cdef uint8_t* marks = self.marks[self.side]
        cdef int i, count, left = 0
        for i in range(self.lines_through[move]):
            count = marks[self.lines[move][i]] - 1
            marks[self.lines[move][i]] = count
            left += count == 0
        self.won = False
        self.entered[self.side] -= left
        self.board[move] = EMPTY
        self.board_key ^= zobrist(move, FIRST + self.side)

    cdef bint is_over(self) noexcept nogil:
        return self.won or self.ply == self.pass_move

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side) if self.won else 0

    cdef uint64_t hash(self) noexcept nogil:
        return self.board_key  # the number of marks says whose turn it is

    cdef int content(self, int cell) noexcept nogil:
        return self.board[cell]

    cdef object objection(self, int move):
        if move == self.pass_move:
            return Illegal.NO_PASS
        return None if self.board[move] == EMPTY else Illegal.OCCUPIED

    cdef int evaluate(self) noexcept nogil:
        """The lines open to the first side minus those open to the second."""
        if self.won:
            return self.result() * (self.line_count + 1)
        return self.entered[0] - self.entered[1]

    cdef int priority(self, int move) noexcept nogil:
        """Prefers cells on many lines that one side has to itself, the fuller the better."""
        cdef int i, own, other, total = 0
        for i in range(self.lines_through[move]):
            own = self.marks[self.side][self.lines[move][i]]
            other = self.marks[self.side ^ 1][self.lines[move][i]]
            if own == self.k - 1:
                return WIN_PRIORITY
            if other == self.k - 1:
                total = BLOCK_PRIORITY
            elif own == 0 or other == 0:
                total += (own + other + 1) * (own + other + 1)
        return min(total, <int>BLOCK_PRIORITY)

    def winning_cells(self):
        if not self.won:
            return []
        last = self.history[self.ply - 1]
        runs = [
            self.run_from(last, -down, -across)[::-1] + [last] + self.run_from(last, down, across)
            for down, across in DIRECTIONS
        ]
        return max(runs, key=len)

    cdef list run_from(self, int cell, int down, int across):
        """The cells beyond `cell` in one direction, for as long as they hold the same mark."""
        cdef int row = cell // self.cols + down, col = cell % self.cols + across
        run = []
        while self.holds(row, col) and self.board[row * self.cols + col] == self.board[cell]:
            run.append(row * self.cols + col)
            row += down
            col += across
        return run
