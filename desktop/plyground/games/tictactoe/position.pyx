"""The rules of the m,n,k game: whoever first has `k` marks in a row wins.

With a `rule` it is Gomoku, whose cells are named as in Go.
"""

cimport cython

from plyground.games.bits cimport zobrist
from plyground.games.position cimport EMPTY, FIRST, Move, sign_of
from plyground.games.tictactoe.lines cimport (
    FREESTYLE, RENJU, STANDARD, add_flank, add_line, erase, mark
)
from plyground.games.tictactoe.renju cimport foul_of, is_forbidden

from plyground.errors import Illegal

MAX_SIZE = SIZE_LIMIT
RULES = ("freestyle", "standard", "renju")
cdef tuple FOULS = (None, Illegal.OVERLINE, Illegal.DOUBLE_FOUR, Illegal.DOUBLE_THREE)
cdef tuple DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
cdef uint64_t[CELLS][2] KEYS
for _cell in range(CELLS):
    KEYS[_cell][0], KEYS[_cell][1] = zobrist(_cell, FIRST), zobrist(_cell, FIRST + 1)


@cython.final
cdef class TicTacToe(Position):
    def __cinit__(self, spec, int rows, int cols, int k, str rule=None):
        cdef int down, across, start, distance, row, col
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and 2 <= k <= SIZE_LIMIT):
            raise ValueError("the board or the line is too large or too small")
        if rule is not None and not (rule in RULES and rows == cols and k == 5):
            raise ValueError("a rule is for five in a row on a square board")
        self.set_up((spec, rows, cols, k, rule), rows, cols)
        self.lines.k, self.lines.size, self.is_gomoku = k, rows, rule is not None
        self.lines.rule = RULES.index(rule) if self.is_gomoku else FREESTYLE
        for start in range(rows * cols):
            self.row_of[start] = start // cols
        for down, across in DIRECTIONS:
            for start in range(rows * cols):
                if is_cell(self, start // cols + down * (k - 1), start % cols + across * (k - 1)):
                    add_line(&self.lines, start, down * cols + across)
                    for distance in (-1, k):
                        row, col = start // cols + down * distance, start % cols + across * distance
                        if is_cell(self, row, col):
                            add_flank(&self.lines, row * cols + col)

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if is_won(self):
            return 0
        for cell in range(self.pass_move):
            moves[count] = cell
            if self.lines.board[cell] == EMPTY:
                count += not is_forbidden(&self.lines, cell, self.side)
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
        if self.lines.board[move] != EMPTY:
            return Illegal.OCCUPIED
        if is_forbidden(&self.lines, move, self.side):
            return FOULS[<int>foul_of(&self.lines, move)]
        return None

    cdef str column_name(self, int col):
        return chr(ord("A" if self.is_gomoku else "a") + col)

    cdef int row_number(self, int row) noexcept:
        return self.rows - row if self.is_gomoku else row + 1

    def winning_cells(self):
        if not is_won(self):
            return []
        last = self.history[self.ply - 1]
        runs = [
            run_from(self, last, -down, -across)[::-1] + [last] + run_from(self, last, down, across)
            for down, across in DIRECTIONS
        ]
        is_exact = self.lines.rule == STANDARD or (self.lines.rule == RENJU and self.side)
        return max([run for run in runs if len(run) == self.lines.k or not is_exact], key=len)


cdef inline void toggle(TicTacToe position, int move) noexcept nogil:
    cdef int row = position.row_of[move]
    position.taken[PADDING + row] ^= 1 << move - row * position.cols
    position.board_key ^= KEYS[move][position.side]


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
