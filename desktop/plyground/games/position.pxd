"""The rules of a game, as the searches see them.

Every `cdef` method trusts its caller. A side is 0 (first) or 1 (second); the sides take turns, and
a pass is a move. What makes a position good or bad is in evaluator.pxd and knowledge.pxd.
"""

from libc.stdint cimport int16_t, uint64_t

ctypedef int16_t Move

cdef enum:
    NO_MOVE = -1
    MAX_MOVES = 19 * 19 + 1  # in one position
    MAX_PLY = 256  # how far below its root a search may go
    MAX_PLAYOUT = 3 * MAX_MOVES  # the moves in one playout

cdef enum:  # the values of `Cell`; a side's own is `FIRST + side`
    EMPTY = 0
    FIRST = 1
    SECOND = 2
    BLOCKED = 3

cdef dict WINNERS  # the `Side`, or None, for each result


cdef class Position:
    cdef readonly object parsed_spec  # a GameSpec
    cdef readonly int rows, cols, pass_move
    cdef tuple arguments  # the constructor's, from which copies and pickles start
    cdef object textbook_evaluator  # made by the first call of `evaluation`
    cdef int side
    cdef int ply
    cdef int capacity  # of `history`; always enough for a search and a playout on top of `ply`
    cdef Move* history

    cdef void set_up(self, tuple arguments, int rows, int cols)
    cdef void reserve(self, int plies)

    # Searches call `push` and `pop`, which keep `side`, `ply` and `history`.
    cdef int generate(self, Move* moves) noexcept nogil  # ascending; none only when over
    cdef void make(self, int move) noexcept nogil
    cdef void unmake(self, int move) noexcept nogil  # sees `side` and `ply` as `make` did
    cdef bint is_over(self) noexcept nogil
    cdef int result(self) noexcept nogil  # of a finished game, for the first side: 1, 0 or -1
    cdef uint64_t hash(self) noexcept nogil
    cdef int content(self, int cell) noexcept nogil
    cdef object illegal_reason(self, int move)  # an `Illegal`, or None; the game is not over
    cdef object margin(self)
    cdef void grow(self, int capacity)  # for a game whose history has no bound

    cdef str column_name(self, int col)
    cdef int row_number(self, int row) noexcept


cdef inline void push(Position position, int move) noexcept nogil:
    position.make(move)
    position.history[position.ply] = move
    position.ply += 1
    position.side ^= 1


cdef inline void pop(Position position) noexcept nogil:
    position.side ^= 1
    position.ply -= 1
    position.unmake(position.history[position.ply])


cdef inline int sign_of(int side) noexcept nogil:
    # Turns a value for the first side into one for `side`, and back.
    return 1 - 2 * side
