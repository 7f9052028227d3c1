"""The rules of the m,n,k game: whoever first has `k` marks in a row wins."""

cimport cython

from plyground.games.bits cimport zobrist
from plyground.games.position cimport EMPTY, FIRST, Move, sign_of
from plyground.games.tictactoe.lines cimport add_line, erase, mark

from plyground.errors import Illegal

MAX_SIZE = SIZE_LIMIT
cdef tuple DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@cython.final
cdef class TicTacToe(Position):
    def __cinit__(self, spec, int rows, int cols, int k):
        cdef int down, across, start
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and 2 <= k <= SIZE_LIMIT):
            raise ValueError("the board or the line is too large or too small")
        self.set_up((spec, rows, cols, k), rows, cols)
        self.lines.k = k
        for down, across in DIRECTIONS:
            for start in range(rows * cols):
                if is_cell(self, start // cols + down * (k - 1), start % cols + across * (k - 1)):
                    add_line(&self.lines, start, down * cols + across)

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if is_won(self):
            return 0
        for cell in range(self.pass_move):
            moves[count] = cell
            count += self.lines.board[cell] == EMPTY
        return count

    cdef void make(self, int move) noexcept nogil:
        mark(&self.lines, move, self.side)
        toggle(self, move)

    cdef void unmake(self, int move) noexcept nogil:
        erase(&self.lines, move, self.side)
        toggle(self, move)

    cdef bint is_over(self) noexcept nogil:
        return is_finished(self)

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side) if is_won(self) else 0

    cdef uint64_t hash(self) noexcept nogil:
        return self.board_key  # the number of marks says whose turn it is

    cdef int content(self, int cell) noexcept nogil:
        return self.lines.board[cell]

    cdef object illegal_reason(self, int move):
        if move == self.pass_move:
            return Illegal.NO_PASS
        return None if self.lines.board[move] == EMPTY else Illegal.OCCUPIED

    def winning_cells(self):
        if not is_won(self):
            return []
        last = self.history[self.ply - 1]
        runs = [
            run_from(self, last, -down, -across)[::-1] + [last] + run_from(self, last, down, across)
            for down, across in DIRECTIONS
        ]
        return max(runs, key=len)


cdef inline void toggle(TicTacToe position, int move) noexcept nogil:
    position.taken[PADDING + move // position.cols] ^= 1 << move % position.cols
    position.board_key ^= zobrist(move, FIRST + position.side)


cdef inline bint is_cell(Position position, int row, int col) noexcept:
    return 0 <= row < position.rows and 0 <= col < position.cols


cdef list run_from(Position position, int cell, int down, int across):
    """The cells beyond `cell` in one direction, for as long as they hold the same mark."""
    cdef int cols = position.cols, row = cell // cols + down, col = cell % cols + across
    run, owner = [], position.content(cell)
    while is_cell(position, row, col) and position.content(row * cols + col) == owner:
        run.append(row * cols + col)
        row, col = row + down, col + across
    return run
