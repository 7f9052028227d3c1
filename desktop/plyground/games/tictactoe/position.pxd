from libc.stdint cimport uint8_t, uint32_t, uint64_t

from plyground.games.position cimport EMPTY, Position
from plyground.games.tictactoe.lines cimport CELLS, RENJU, SIZE_LIMIT, Lines, held
from plyground.games.tictactoe.renju cimport is_forbidden

cdef enum:
    PADDING = 2  # spare rows above and below the board, so that no look at them needs a check


cdef class TicTacToe(Position):
    cdef Lines lines
    cdef uint32_t taken[SIZE_LIMIT + 2 * PADDING]  # a bit for each mark, by row
    cdef uint8_t row_of[CELLS]
    cdef uint64_t board_key
    cdef bint is_gomoku


cdef inline const Lines* lines_of(Position position) noexcept nogil:
    return &(<TicTacToe>position).lines


cdef inline bint is_won(Position position) noexcept nogil:
    return lines_of(position).tally[held(position.side ^ 1, lines_of(position).k)] > 0


cdef inline bint is_finished(Position position) noexcept nogil:
    cdef const Lines* lines = lines_of(position)
    cdef int cell
    if lines.rule != RENJU or is_won(position):
        return is_won(position) or position.ply == position.pass_move
    for cell in range(position.pass_move):  # With only forbidden points left, it is a draw.
        if lines.board[cell] == EMPTY and not is_forbidden(lines, cell, position.side):
            return False
    return True
