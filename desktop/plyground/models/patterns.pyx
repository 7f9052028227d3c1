"""The evaluator that adds up learned weights for a position's patterns or other features."""

from libc.stdint cimport int16_t

from plyground.games.evaluator cimport clamped
from plyground.games.position cimport Position
from plyground.models.learned cimport LearnedEvaluator

cdef enum:
    FINENESS = 8

WEIGHT_FINENESS = FINENESS


cdef class PatternEvaluator(LearnedEvaluator):
    def __cinit__(self, *arguments, **keywords):
        spec = self.knowledge.feature_spec
        if spec is None or len(self.data) != spec.stages * spec.size * sizeof(int16_t):
            raise ValueError("these are not weights for this game")
        self.knowledge.stage_size = spec.size

    cdef int score(self, Position position) noexcept nogil:
        return clamped(self.knowledge.weighted_sum(position, self.weights) // FINENESS)
