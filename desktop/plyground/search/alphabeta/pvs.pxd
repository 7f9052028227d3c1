from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move
from plyground.search.alphabeta.deepening cimport IterativeDeepening
from plyground.search.alphabeta.tt cimport TranspositionTable

cdef struct CachedScore:
    unsigned int check  # the top of the position's hash
    int score


cdef class PVS(IterativeDeepening):
    cdef CachedScore* scores  # made when a slow evaluator is first asked
    cdef TranspositionTable tt
    cdef Move killers[MAX_PLY]  # the last move that cut off at each ply
    cdef int history[2][MAX_MOVES]  # by side and move: how well it has been cutting off lately
    cdef int keys[MAX_MOVES]
    cdef int root_index  # of the move that is being searched there

    cdef int evaluate(self) noexcept nogil
    cdef int spread(self, int depth) noexcept nogil
    cdef int single_probcut(self, int depth, int ply, int beta) noexcept nogil
    cdef int probcut(self, int depth, int ply, int beta, double margin, int lead) noexcept nogil
    cdef int search_moves(
        self, int depth, int ply, int alpha, int beta, int tt_move
    ) noexcept nogil
    cdef int scout(self, int depth, int index, int ply, int alpha) noexcept nogil
    cdef void sort(self, Move* moves, int count, int depth) noexcept nogil
    cdef void update_history(self, const Move* moves, int last, int depth, int ply) noexcept nogil
