cimport cython
from libc.stdint cimport int16_t, uint64_t

from plyground.games.go.board cimport Board, area_lead
from plyground.games.position cimport Position

cdef enum:
    BUCKETS = 2048  # of the table of earlier boards; more speed up long games, and slow copying

cdef struct State:  # the state after some number of plies
    uint64_t stones_key
    uint64_t past_key  # of the boards so far, in any order
    int earlier  # the last ply before this one whose board fell in the same bucket
    int captures[2]  # made so far by each side
    int surplus  # the stones that Black has put on the board, less White's
    int ko
    int passes  # in a row
    bint cycled


@cython.final
cdef class Go(Position):
    cdef Board board
    cdef double komi
    cdef int handicap
    cdef double bonus  # all that White adds to its area
    cdef readonly object rules
    cdef bint by_area, has_superko, is_situational, allows_suicide, has_pass_stones
    cdef frozenset disputed
    cdef tuple counted  # the last game that was counted, and its outcome
    cdef State* states  # by ply
    cdef int16_t* captured  # the point of every stone captured so far, in order
    cdef int buckets[BUCKETS]  # the last ply whose board fell in each

    cdef void set_up_stone(self, int cell, int colour)
    cdef inline void index_board(self, int ply) noexcept nogil
    cdef inline bint repeats(self, uint64_t stones_key, bint same_turn) noexcept nogil
    cdef uint64_t key_after(self, int point) noexcept nogil
    cdef inline uint64_t key_of_ataris(self, int point, int colour) noexcept nogil
    cdef inline bint must_pass(self) noexcept nogil
    cdef inline bint allows(self, int point) noexcept nogil
    cdef inline int16_t* next_captured(self) noexcept nogil


cdef inline int winner_on(Go position, const Board* board) noexcept nogil:
    cdef int lead = area_lead(board)
    return (lead > position.bonus) - (lead < position.bonus)
