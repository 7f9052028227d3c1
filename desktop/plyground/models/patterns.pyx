"""The evaluator that adds up learned weights for a position's patterns or other features."""

from libc.stdint cimport int16_t

from plyground.games.evaluator cimport MAX_EVALUATION, Evaluator, clamped
from plyground.games.knowledge cimport Features
from plyground.games.position cimport Position

cdef enum:
    FINENESS = 8

WEIGHT_FINENESS = FINENESS


cdef class PatternEvaluator(Evaluator):
    cdef bytes data
    cdef const int16_t* weights  # in `data`
    cdef int stage_size

    def __cinit__(self, position, bytes weights not None, int spread=0):
        spec = self.knowledge.feature_spec
        if spec is None or len(weights) != spec.stages * spec.size * sizeof(int16_t):
            raise ValueError("these are not weights for this game")
        if not 0 <= spread <= MAX_EVALUATION:
            raise ValueError("the spread is out of range")
        self.data, self.weights = weights, <const int16_t*><const char*>weights
        self.stage_size, self.spread, self.orders_moves = spec.size, spread, True
        self.unit = self.scale = self.knowledge.score_unit
        if self.knowledge.max_score > 1:
            self.scale = position.game.evaluator(position).scale

    cdef int score(self, Position position) noexcept nogil:
        cdef Features features
        self.knowledge.features(position, &features)
        cdef const int16_t* weights = self.weights + features.stage * self.stage_size
        cdef int i, total = 0
        for i in range(features.count):
            total += weights[features.indices[i]] * features.amounts[i]
        return clamped(total // FINENESS)
