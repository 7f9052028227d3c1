from plyground.games.go.board cimport Board
from plyground.games.position cimport Move


# `last` and `before` are the points of the last two moves, or NO_POINT.
cdef void rate_moves(
    Board* board, int colour, int last, int before, const Move* moves, int count, float* priors
) noexcept nogil
