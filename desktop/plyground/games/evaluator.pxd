"""The interface through which every search asks about a leaf.

A subclass gives `score`, which runs without the GIL, or else sets `needs_gil` and gives `lead`. The
other methods follow from that by default. Threads share an evaluator. Its `cdef` methods trust that
the position is of the spec for which it was made, and leave it as it was.
"""

from plyground.games.knowledge cimport Knowledge, Playout
from plyground.games.position cimport MAX_MOVES, Move, Position
from plyground.games.rng cimport Rng

cdef enum:
    MAX_EVALUATION = 100000  # no score is further from zero
    CUT_STAGES = 11  # of multi-ProbCut, by the moves that remain
    CUT_STAGE_MOVES = 6
    CUT_DEPTHS = 16  # a deeper search has the spread of the last

cdef struct Leaf:  # all that PUCT asks about one position, for the side to move
    float value  # from -1 to 1
    float lead
    float logits[MAX_MOVES]  # by move


cdef class Evaluator:
    cdef Knowledge knowledge
    cdef readonly int scale  # the score of a clear lead
    cdef readonly int unit  # the score that a search reports as 1
    # How far a deep search is likely to differ from ProbCut's shallow one: by stage and depth, or
    # else one figure for every four plies between them. With neither, there is no ProbCut.
    cdef const int* spreads
    cdef int spread
    cdef double exploration  # the `c` that suits MCTS
    cdef bint orders_moves  # it is accurate enough to be asked about each move of a node
    cdef bint is_slow  # its scores are worth a cache
    cdef bint is_random  # it has a `sample` but no `score`, so it suits only MCTS
    cdef bint needs_gil
    cdef object error  # raised by `lead`, and kept until the search has unwound

    # Minimax, alpha-beta and the solver ask for the score of the side to move.
    cdef int score(self, Position position) noexcept nogil
    cdef double lead(self, Position position) except? -1

    # UCT and RAVE ask for the result of one simulation, and for priors.
    cdef int sample(self, Position position, Rng rng, Playout* playout) noexcept nogil
    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil

    # PUCT asks about several leaves, and reads the answers only after `finish_batch`.
    cdef object add_to_batch(self, Position position, Rng rng, Leaf* leaf)
    cdef void finish_batch(self, list inputs, Leaf* leaves)

    cdef void raise_error(self)


cdef inline int clamped(long long score) noexcept nogil:
    return min(max(score, -MAX_EVALUATION), <int>MAX_EVALUATION)
