"""The evaluator that adds up learned weights for a position's patterns or other features."""

from libc.stdint cimport int16_t

from plyground.games.evaluator cimport (
    CUT_DEPTHS, CUT_STAGE_MOVES, CUT_STAGES, MAX_EVALUATION, Evaluator, clamped
)
from plyground.games.position cimport Position

cdef enum:
    FINENESS = 8

WEIGHT_FINENESS = FINENESS
PROBCUT_STAGES, PROBCUT_STAGE_MOVES = CUT_STAGES, CUT_STAGE_MOVES


cdef class PatternEvaluator(Evaluator):
    cdef bytes data
    cdef const int16_t* weights  # in `data`
    cdef int table[CUT_STAGES][CUT_DEPTHS]

    def __cinit__(self, position, bytes weights not None, int spread=0, spreads=()):
        cdef int stage, depth
        spec = self.knowledge.feature_spec
        if spec is None or len(weights) != spec.stages * spec.size * sizeof(int16_t):
            raise ValueError("these are not weights for this game")
        self.data, self.weights = weights, <const int16_t*><const char*>weights
        self.knowledge.stage_size, self.spread, self.orders_moves = spec.size, spread, True
        for stage in range(CUT_STAGES if spreads else 0):
            row = spreads[min(stage, len(spreads) - 1)]
            for depth in range(CUT_DEPTHS):
                self.table[stage][depth] = checked_spread(row[min(depth, len(row) - 1)])
            self.spreads = self.table[0]
        self.unit = self.scale = self.knowledge.score_unit
        if self.knowledge.max_score > 1:
            self.scale = position.game.evaluator(position).scale
        checked_spread(spread)

    cdef int score(self, Position position) noexcept nogil:
        return clamped(self.knowledge.weighted_sum(position, self.weights) // FINENESS)


cdef int checked_spread(int spread) except -1:
    if not 0 <= spread <= MAX_EVALUATION:
        raise ValueError("the spread is out of range")
    return spread
