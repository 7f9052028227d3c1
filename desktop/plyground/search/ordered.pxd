from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move
from plyground.search.deepening cimport Deepening
from plyground.search.table cimport Table


cdef class Ordered(Deepening):
    cdef Table table
    cdef Move killers[MAX_PLY]  # the last move that cut off at each ply
    cdef int history[2][MAX_MOVES]  # by side and move: how well it has been cutting off lately
    cdef int merits[MAX_MOVES]

    cdef int probable_cut(self, int depth, int ply, int beta) noexcept nogil
    cdef int search_moves(
        self, int depth, int ply, int alpha, int beta, int known_move
    ) noexcept nogil
    cdef void sort(self, Move* moves, int count, int depth) noexcept nogil
    cdef void reward(self, const Move* moves, int last, int depth, int ply) noexcept nogil
