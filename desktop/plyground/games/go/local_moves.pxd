from libc.stdint cimport int8_t, int16_t

from plyground.games.go.board cimport POINTS, Board
from plyground.games.go.zones cimport ChainView, Zone


cdef struct History:  # what the search has seen of one side's moves
    int16_t wins[POINTS]
    int16_t tries[POINTS]
    int16_t replies[POINTS]  # the last move that refuted each of the other side's


cdef void add_likely_moves(Zone* moves, const Board* board, const ChainView* target) noexcept nogil
cdef int score_move(
    const Board* board, const int8_t* safe, const ChainView* target, const History* history,
    int colour, int point, int last
) noexcept nogil
cdef void learn(History* history, int last, int move, bint has_won) noexcept nogil
