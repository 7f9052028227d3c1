"""The evaluator that runs an MLP, in 16-bit integers."""

cimport cython
from libc.stdint cimport int16_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from plyground.games.bits cimport Vector
from plyground.games.evaluator cimport clamped
from plyground.games.knowledge cimport MAX_FEATURES
from plyground.games.position cimport Position
from plyground.models.learned cimport LearnedEvaluator
from plyground.models.mlp_shape cimport (
    DENSE_WEIGHTS, FIRST, MAX_ACTIVATION, ONE, SECOND, output_points
)
from plyground.search.allocation cimport LARGE_PAGE, use_large_pages

from functools import lru_cache


@cython.final
cdef class AlignedWeights:
    """A copy in which a row is one cache line. Most of an evaluation is the wait for its rows."""

    cdef void* block
    cdef int16_t* start

    def __cinit__(self, bytes weights not None):
        cdef size_t size = len(weights), step = FIRST * sizeof(int16_t)
        step = <size_t>LARGE_PAGE if size > LARGE_PAGE else step
        if (block := malloc(size + 2 * step)) == NULL:
            raise MemoryError
        self.block, self.start = block, <int16_t*>((<uintptr_t>block // step + 1) * step)
        if step == LARGE_PAGE:
            use_large_pages(self.start, size // step * step + step)
        memcpy(self.start, <const char*>weights, size)

    def __dealloc__(self):
        free(self.block)


aligned = lru_cache(maxsize=4)(AlignedWeights)


cdef class MlpEvaluator(LearnedEvaluator):
    cdef AlignedWeights copy
    cdef const int16_t* dense
    cdef int output_score

    def __cinit__(self, *arguments, **keywords):
        spec = self.knowledge.feature_spec
        if not (spec and spec.mlp_inputs and len(self.data) == 2 * mlp_weights(spec.mlp_inputs)):
            raise ValueError("these are not weights for this game")
        self.copy = aligned(self.data)
        self.weights = self.copy.start
        self.dense = self.weights + len(self.data) // 2 - DENSE_WEIGHTS
        self.is_slow = True
        self.output_score = self.unit * output_points(self.knowledge)

    cdef int score(self, Position position) noexcept nogil:
        cdef int[MAX_FEATURES] inputs
        cdef int16_t[FIRST] first
        cdef int[SECOND] second
        cdef const int16_t* row = self.dense - FIRST
        cdef int i, unit, total, output = 0, count = self.knowledge.mlp_inputs(position, inputs)
        cdef Vector low = (<const Vector*>row)[0], high = (<const Vector*>row)[1]
        for i in range(count):
            row = self.weights + inputs[i] * FIRST
            low, high = low + (<const Vector*>row)[0], high + (<const Vector*>row)[1]
        (<Vector*>first)[0], (<Vector*>first)[1] = low, high
        for unit in range(FIRST):
            first[unit] = min(max(first[unit], <int16_t>0), <int16_t>MAX_ACTIVATION)
        for unit in range(SECOND):
            row, total = self.dense + unit * FIRST, 0
            for i in range(FIRST):
                total += row[i] * first[i]
            second[unit] = total
        for unit in range(SECOND):
            total = min(max(second[unit], 0) // ONE, <int>MAX_ACTIVATION)
            output += self.dense[SECOND * FIRST + unit] * total
        return clamped(<long long>output * self.output_score // (ONE * ONE))


def mlp_weights(int inputs):
    return (inputs + 1) * FIRST + DENSE_WEIGHTS
