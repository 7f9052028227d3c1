from libc.stdint cimport uint32_t, uint64_t

from plyground.games.position cimport Position
from plyground.games.tictactoe.lines cimport SIZE_LIMIT, Lines, held

cdef enum:
    PADDING = 2  # spare rows above and below the board, so that no look at them needs a check


cdef class TicTacToe(Position):
    cdef Lines lines
    cdef uint32_t taken[SIZE_LIMIT + 2 * PADDING]  # a bit for each mark, by row
    cdef uint64_t board_key


cdef inline const Lines* lines_of(Position position) noexcept nogil:
    return &(<TicTacToe>position).lines


cdef inline bint is_won(Position position) noexcept nogil:
    return lines_of(position).tally[held(position.side ^ 1, lines_of(position).k)] > 0


cdef inline bint is_finished(Position position) noexcept nogil:
    return is_won(position) or position.ply == position.pass_move
