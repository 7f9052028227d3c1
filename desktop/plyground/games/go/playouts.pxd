from plyground.games.go.board cimport Board
from plyground.games.knowledge cimport Playout
from plyground.games.rng cimport Rng


# `last` is the point of the stone just played, or NO_POINT. The game is cut short once a side has
# over `mercy` stones more than the other.
cdef void play_heavy(
    Board* board, int colour, int passes, int last, int mercy, Rng rng, Playout* playout
) noexcept nogil
