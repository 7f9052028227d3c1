"""Fits a linear evaluator by stochastic gradient descent.

The weight of a feature at one stage is the sum of three parts: one that all stages share, one
shared with the stage before, and one with the stage after. So a rare pattern learns from its
neighbours. Where only winning counts, the sum goes through tanh.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport lrintf, tanhf
from libc.stdint cimport INT16_MAX, int16_t, int32_t
from libc.stdlib cimport calloc, free

from plyground.games.knowledge cimport Features
from plyground.games.position cimport MAX_PLY, Position
from plyground.learning.learner cimport Learner

from array import array

from plyground.models.patterns import WEIGHT_FINENESS

cdef int FINENESS = WEIGHT_FINENESS

cdef enum:
    MAX_STAGE_SIZE = 1 << 22


@cython.final
cdef class SGD(Learner):
    cdef int stages, size, width, unit
    cdef bint uses_tanh
    cdef bytes block
    cdef const int32_t* canonical
    cdef float* parts  # `width` for each feature: the shared one, and then the stages' in order
    cdef Features features  # of the position last valued

    def __cinit__(self, start, rng, bytes weights=None):
        spec = self.knowledge.feature_spec
        self.stages, self.size, self.unit = spec.stages, spec.size, self.knowledge.score_unit
        self.width = self.stages + 2
        self.uses_tanh = self.knowledge.max_score == 1
        self.block = self.knowledge.canonical_features()
        self.block = self.block or array("i", range(self.size)).tobytes()
        canonical = array("i", self.block)
        if not (0 < self.stages < MAX_PLY and len(canonical) == self.size <= MAX_STAGE_SIZE):
            raise ValueError("there is no such layout")
        if not 0 <= min(canonical) <= max(canonical) < self.size:
            raise ValueError("a canonical feature is not among the weights")
        self.canonical = <const int32_t*><const char*>self.block
        self.parts = <float*>calloc(self.size * self.width, sizeof(float))
        if self.parts == NULL:
            raise MemoryError
        if weights is not None:
            self.load(weights)

    def __dealloc__(self):
        free(self.parts)

    cdef load(self, bytes block):
        cdef const int16_t* weights = <const int16_t*><const char*>block
        cdef float* parts
        cdef float scale = self.unit * FINENESS
        cdef int stage, index
        if <size_t>len(block) != self.stages * self.size * sizeof(int16_t):
            raise ValueError("these are not weights for this game")
        for index in range(self.size):
            parts = self.parts + index * self.width
            for stage in range(self.stages):
                parts[stage + 2] = weights[stage * self.size + index] / scale - parts[stage + 1]

    cdef inline float weight(self, int index, int stage) noexcept nogil:
        cdef const float* parts = self.parts + self.canonical[index] * self.width
        return parts[0] + parts[stage + 1] + parts[stage + 2]

    cdef float value_of(self, Position position) noexcept nogil:
        cdef Features* features = &self.features
        cdef int i
        cdef float total = 0
        self.knowledge.features(position, features)
        for i in range(features.count):
            total += self.weight(features.indices[i], features.stage) * features.amounts[i]
        return tanhf(total) if self.uses_tanh else total

    cdef void gradient_step(self, float error, float rate) noexcept nogil:
        """Moves the position's sum about the share `rate` of the way."""
        cdef const Features* features = &self.features
        cdef int i, size = 1
        cdef float* parts
        cdef float step
        for i in range(features.count):
            size += 3 * features.amounts[i] * features.amounts[i]
        for i in range(features.count):
            parts = self.parts + self.canonical[features.indices[i]] * self.width
            step = rate * error / size * features.amounts[i]
            parts[0] += step
            parts[features.stage + 1] += step
            parts[features.stage + 2] += step

    def weights(self):
        cdef size_t length = self.stages * self.size * sizeof(int16_t)
        cdef bytes block = PyBytes_FromStringAndSize(NULL, length)
        cdef int16_t* weights = <int16_t*><char*>block
        cdef int stage, index
        cdef long weight
        with nogil:
            for index in range(self.size):
                for stage in range(self.stages):
                    weight = lrintf(self.weight(index, stage) * self.unit * FINENESS)
                    weights[stage * self.size + index] = min(max(weight, -INT16_MAX), INT16_MAX)
        return block
