from plyground.games.othello.features cimport FEATURES

cdef int WEIGHTS[64 + 1][<int>FEATURES]  # by the number of empty squares
