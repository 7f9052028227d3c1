"""What a game knows about good play, apart from evaluating a position.

Every method has a default that suits any game. A Knowledge never changes, so threads share it. Its
`cdef` methods trust that the position is of the spec for which it was made.
"""

from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

from plyground.games.position cimport MAX_MOVES, MAX_PLAYOUT, MAX_PLY, Move, Position
from plyground.games.rng cimport Rng

cdef enum:
    MAX_FEATURES = 49
    MAX_SCALARS = 4
    ENDLESS = MAX_PLY  # the moves that remain in a game that can go round in circles

cdef struct Playout:
    int length
    Move moves[MAX_PLAYOUT]

cdef struct Bounds:  # on the final score of the side to move, if both play their best
    int low
    int high

cdef struct Features:  # of a position, from the view of the side to move; see `FeatureSpec`
    int stage
    int count
    int indices[MAX_FEATURES]
    int amounts[MAX_FEATURES]

cdef struct Observation:  # the input planes and scalars of one position; see `InputSpec`
    uint32_t planes[MAX_MOVES]  # by cell: a bit for each plane
    float scalars[MAX_SCALARS]


cdef class Knowledge:
    cdef readonly int max_score  # 1; more for the solver to count the margin, 0 if it cannot count
    cdef readonly int score_unit  # the evaluation of one point of a final score
    cdef readonly double proof_growth  # how many times harder a proof is for each move remaining
    cdef double stored_share  # of the nodes of a proof, those that are worth a place in its table
    cdef double evaluated_size  # log2 of the nodes of a proof whose moves an evaluation orders
    cdef int killer_priority  # in a proof, for the move that has last cut off at its ply
    cdef int rave_equivalence  # the simulations that a move's AMAF value is worth; often none
    cdef double exploration  # the `c` that suits MCTS with playouts
    cdef bint reduces_late_moves  # most of its many moves are poor, and its priorities tell which
    cdef readonly object feature_spec  # None where there are no weights to learn
    cdef object own_input_spec  # None where `observe` is the default
    cdef int stage_size  # the `size` of the first
    cdef tuple made_for

    cdef void check(self, Position position)

    # Move selection and ordering.
    cdef int generate_sensible(self, Position position, Move* moves) noexcept nogil
    cdef int generate_promising(self, Position position, Move* moves) noexcept nogil
    cdef int prune(self, Position position, Move* moves, int count) noexcept nogil
    cdef int priority(self, Position position, int move) noexcept nogil
    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil
    cdef bint is_quiet(self, Position position) noexcept nogil

    # Playouts. Each gives the first side's result, and leaves the position as it was.
    cdef int light_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil
    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil

    # The inputs of learned evaluators.
    cdef void features(self, Position position, Features* features) noexcept nogil
    cdef int weighted_sum(self, Position position, const int16_t* weights) noexcept nogil
    cdef int mlp_inputs(self, Position position, int* inputs) noexcept nogil
    cdef void observe(self, Position position, Observation* observation) noexcept nogil
    cdef bint is_decided(self, Position position) noexcept nogil

    # The endgame, for the solver. All of it is exact, but for the priority.
    cdef int remaining(self, Position position) noexcept nogil
    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil
    cdef uint64_t proof_key(self, Position position) noexcept nogil
    cdef int proof_priority(self, Position position, int move) noexcept nogil


cpdef Knowledge knowledge_of(Position position)
cdef Observation observation_of(Knowledge knowledge, Position position)
