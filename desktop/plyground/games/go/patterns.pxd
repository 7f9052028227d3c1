from plyground.games.go.board cimport Board


cdef bint is_good_shape(const Board* board, int point) noexcept nogil
