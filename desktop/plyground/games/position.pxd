"""The contract between the games and the searches.

Every `cdef` method trusts its caller. A side is 0 (first) or 1 (second); the sides take turns, and
a pass is a move. Results and evaluations are for the first side.
"""

from libc.stdint cimport int16_t, uint64_t

from plyground.games.rng cimport Rng

ctypedef int16_t Move

cdef enum:
    NO_MOVE = -1
    MAX_MOVES = 19 * 19 + 1  # in one position
    MAX_PLY = 256  # how far below its root a search may go
    MAX_PLAYOUT = 3 * MAX_MOVES  # the moves in one playout
    MAX_EVALUATION = 100000

cdef enum:  # the values of `Cell`; a side's own is `FIRST + side`
    EMPTY = 0
    FIRST = 1
    SECOND = 2
    BLOCKED = 3


cdef struct Playout:
    int length
    Move moves[MAX_PLAYOUT]


cdef class Position:
    cdef readonly str spec
    cdef readonly int rows, cols, pass_move
    cdef readonly int evaluation_scale
    cdef int amaf_worth  # simulations that a move's record when played later is worth; often none
    cdef tuple arguments  # the constructor's, from which copies and pickles start
    cdef int side
    cdef int ply
    cdef int capacity  # of `history`; always enough for a search and a playout on top of `ply`
    cdef Move* history

    cdef int set_up(self, tuple arguments, int rows, int cols) except -1
    cdef int reserve(self, int plies) except -1

    # Rules. Searches call `push` and `pop`, which keep `side`, `ply` and `history`.
    cdef int generate(self, Move* moves) noexcept nogil  # ascending; none only when over
    cdef void make(self, int move) noexcept nogil
    cdef void unmake(self, int move) noexcept nogil  # sees `side` and `ply` as `make` did
    cdef bint is_over(self) noexcept nogil
    cdef int result(self) noexcept nogil  # of a finished game: 1, 0 or -1
    cdef uint64_t hash(self) noexcept nogil
    cdef int content(self, int cell) noexcept nogil
    cdef object objection(self, int move)  # an `Illegal`, or None; the game is not over
    cdef object margin(self)
    cdef int grow(self, int capacity) except -1  # for a game that keeps records of any length

    # Knowledge. Only `evaluate` has no useful default.
    cdef int evaluate(self) noexcept nogil  # within MAX_EVALUATION of zero
    cdef int priority(self, int move) noexcept nogil  # higher is tried sooner; within 1000 of zero
    cdef int generate_sensible(self, Move* moves) noexcept nogil  # some of the legal moves
    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil  # gives the result
    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil  # not uniformly

    # Notation.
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
