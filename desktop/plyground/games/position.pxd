"""The contract between the games and the searches.

Every `cdef` method trusts its caller. A side is 0 (first) or 1 (second); the sides take turns, and
a pass is a move. Results and evaluations are for the first side.
"""

from libc.math cimport sqrt
from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

from plyground.games.rng cimport Rng

ctypedef int16_t Move

cdef enum:
    NO_MOVE = -1
    MAX_MOVES = 19 * 19 + 1  # in one position
    MAX_PLY = 256  # how far below its root a search may go
    MAX_PLAYOUT = 3 * MAX_MOVES  # the moves in one playout
    MAX_EVALUATION = 100000
    MAX_FEATURES = 48
    MAX_TERMS = 4
    FINENESS = 8  # a learned weight is in these parts of the evaluation's unit
    ENDLESS = MAX_PLY  # what remains of a game that can go round in circles

cdef enum:  # the values of `Cell`; a side's own is `FIRST + side`
    EMPTY = 0
    FIRST = 1
    SECOND = 2
    BLOCKED = 3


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


cdef struct Observation:  # what a network is shown; see `InputSpec`
    uint32_t marks[MAX_MOVES]  # by cell: a bit for each plane
    float terms[MAX_TERMS]


cdef class Position:
    cdef readonly object parsed_spec  # a GameSpec
    cdef readonly int rows, cols, pass_move
    cdef readonly int evaluation_scale
    cdef int judgement_scale  # the same for `judge`, if its unit is another
    cdef int amaf_worth  # simulations that a move's record when played later is worth; often none
    cdef double exploration  # the `c` that suits MCTS
    cdef readonly int top_score  # 1; more for the solver to count the margin, 0 if it cannot count
    cdef readonly int score_unit  # the evaluation of one point of a score
    cdef int64_t looked_at  # positions that `bounds` has gone through
    cdef readonly double proof_growth  # how many times harder a proof is for each move remaining
    cdef tuple arguments  # the constructor's, from which copies and pickles start
    cdef bytes model  # the learned weights, if it has been given any
    cdef const int16_t* weights  # in `model`, or NULL
    cdef int stage_size
    cdef int spread  # how far a search four plies deeper is likely to be from their value, or 0
    cdef int side
    cdef int ply
    cdef int capacity  # of `history`; always enough for a search and a playout on top of `ply`
    cdef Move* history

    cdef int set_up(self, tuple arguments, int rows, int cols) except -1
    cdef int reserve(self, int plies) except -1

    # Rules. Searches call `push` and `pop`, which keep `side`, `ply` and `history`.
    cdef int generate(self, Move* moves) noexcept nogil  # ascending; none only when over
    cdef void make(self, int move) noexcept nogil
    cdef void unmake(self, int move) noexcept nogil  # sees `side` and `ply` as `make` did
    cdef bint is_over(self) noexcept nogil
    cdef int result(self) noexcept nogil  # of a finished game: 1, 0 or -1
    cdef uint64_t hash(self) noexcept nogil
    cdef int content(self, int cell) noexcept nogil
    cdef object objection(self, int move)  # an `Illegal`, or None; the game is not over
    cdef object margin(self)
    cdef int grow(self, int capacity) except -1  # for a game that keeps records of any length

    # Knowledge. Only `evaluate` has no useful default.
    cdef int evaluate(self) noexcept nogil  # within MAX_EVALUATION of zero
    cdef int judge(self) noexcept nogil  # the same, where the game knows better than the textbook
    cdef bint is_quiet(self) noexcept nogil  # or else too sharp to be judged
    cdef int priority(self, int move) noexcept nogil  # higher is tried sooner; within 1000 of zero
    cdef void assess(self, const Move* moves, int count, float* priors) noexcept nogil
    cdef int generate_sensible(self, Move* moves) noexcept nogil  # some of the legal moves
    cdef int generate_promising(self, Move* moves) noexcept nogil  # some of the sensible ones
    cdef int keep_needed(self, Move* moves, int count) noexcept nogil  # loses nothing
    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil  # gives the result
    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil  # not uniformly
    cdef void describe(self, Features* features) noexcept nogil  # if it has a `feature_spec`
    cdef void show(self, Observation* sight) noexcept nogil  # in a game that has `input_spec`
    cdef bint is_decided(self) noexcept nogil  # over, with nothing left for a judge to say

    # Knowledge of the end, for the side to move. All of it is exact, but for the order.
    cdef int remaining(self) noexcept nogil  # the most moves, passes aside, that can still come
    cdef Bounds bounds(self, int goal) noexcept nogil  # need only tell whether `goal` is reached
    cdef uint64_t proof_key(self) noexcept nogil  # shared only by positions with the same future
    cdef int proof_priority(self, int move) noexcept nogil

    # Notation.
    cdef str column_name(self, int col)
    cdef int row_number(self, int row) noexcept


cdef inline void push(Position position, int move) noexcept nogil:
    position.make(move)
    position.history[position.ply] = move
    position.ply += 1
    position.side ^= 1


cdef inline void pop(Position position) noexcept nogil:
    position.side ^= 1
    position.ply -= 1
    position.unmake(position.history[position.ply])


cdef inline int learned(Position position) noexcept nogil:
    # The model's evaluation, for the side to move.
    cdef Features features
    position.describe(&features)
    cdef const int16_t* weights = position.weights + features.stage * position.stage_size
    cdef int i, total = 0
    for i in range(features.count):
        total += weights[features.indices[i]] * features.amounts[i]
    return min(max(total // FINENESS, -MAX_EVALUATION), <int>MAX_EVALUATION)


cdef inline int learned_scale(Position position) noexcept nogil:
    # The size of that which amounts to a clear lead.
    return position.evaluation_scale if position.top_score > 1 else position.score_unit


cdef inline double learned_value(Position position) noexcept nogil:
    # The same from -1 to 1.
    cdef double score = learned(position), scale = learned_scale(position)
    return score / sqrt(score * score + scale * scale)


cdef inline int sign_of(int side) noexcept nogil:
    # Turns a value for the first side into one for `side`, and back.
    return 1 - 2 * side
