"""Fits an MLP by backpropagation, one position at a time.

Where only winning counts, its output goes through tanh.
"""

cimport cython
from libc.math cimport lrintf, tanhf
from libc.stdint cimport INT16_MAX, int16_t

from plyground.games.knowledge cimport MAX_FEATURES
from plyground.games.position cimport Position
from plyground.games.rng cimport next_below
from plyground.learning.learner cimport Learner
from plyground.models.mlp_shape cimport (
    DENSE_WEIGHTS, FIRST, MAX_ACTIVATION, ONE, SECOND, output_points
)

from array import array

from plyground.models.mlp import mlp_weights


cdef extern from *:
    "typedef float ply_floats __attribute__((vector_size(16), aligned(4), may_alias));"
    ctypedef float Floats "ply_floats"  # four of them

# The learning rates, at a rate of 1. A dense layer takes part in every step, so it takes less.
cdef float INPUT_RATE = 0.04, SECOND_RATE = 0.006, OUTPUT_RATE = 0.001
cdef float FIRST_SPREAD = 0.25  # of the weights that start at random. The inputs' rows start at 0.
cdef float CEILING = <float>MAX_ACTIVATION / ONE


@cython.final
cdef class MlpSGD(Learner):
    cdef float[::1] values  # the weights
    cdef float* dense  # in `values`
    cdef bint has_margin
    cdef int[::1] rows  # by input; those of mirror images share one

    # Of the position last valued.
    cdef int count
    cdef int[MAX_FEATURES] active  # where the rows of the inputs that are on start
    cdef float[FIRST] first
    cdef float[SECOND] second

    def __cinit__(self, start, rng, bytes weights=None):
        cdef int i, inputs = self.knowledge.feature_spec.mlp_inputs, size = mlp_weights(inputs)
        if inputs == 0 or weights is not None and len(weights) != 2 * size:
            raise ValueError("these are not weights for this game")
        rows = array("i", self.knowledge.canonical_features() or b"")
        self.learns_mirror_images, self.has_margin = not rows, self.knowledge.max_score > 1
        self.rows = rows + array("i", range(len(rows), inputs))
        self.values = array("f", [0]) * size
        self.dense = &self.values[size - DENSE_WEIGHTS]
        if weights is None:
            for i in range(-FIRST, DENSE_WEIGHTS):
                share = <float>next_below(self.rng, ONE + 1) / ONE
                # The biases are positive, as a unit that starts off would never learn.
                self.dense[i] = FIRST_SPREAD * (share if i < 0 else 2 * share - 1)
            return
        cdef const int16_t* stored = <const int16_t*><const char*>weights
        with nogil:
            for i in range(size):
                self.values[i] = <float>stored[i] / ONE

    cdef float value_of(self, Position position) noexcept nogil:
        cdef float[FIRST] first
        cdef float[SECOND] second
        cdef float output = 0
        cdef int i, unit
        self.count = self.knowledge.mlp_inputs(position, self.active)
        for i in range(self.count):
            self.active[i] = self.rows[self.active[i]] * FIRST
        for unit in range(FIRST):
            first[unit] = self.dense[unit - FIRST]
        for i in range(self.count):
            add_row(first, &self.values[self.active[i]])
        for unit in range(SECOND):
            second[unit] = 0
        for i in range(FIRST):
            self.first[i] = activation(first[i])
            for unit in range(SECOND if self.first[i] else 0):
                second[unit] += self.dense[unit * FIRST + i] * self.first[i]
        for unit in range(SECOND):
            self.second[unit] = activation(second[unit])
            output += self.dense[SECOND * FIRST + unit] * self.second[unit]
        return output * output_points(self.knowledge) if self.has_margin else tanhf(output)

    cdef void gradient_step(self, float error, float rate) noexcept nogil:
        """The loss is Huber's for a margin, and else the cross-entropy."""
        if self.has_margin:
            error = min(max(error / output_points(self.knowledge), -1), 1)
        cdef float change = rate * error
        cdef float[FIRST] slopes
        cdef float* row
        cdef float slope
        cdef int i, unit
        for i in range(FIRST):
            slopes[i] = 0
        for unit in range(SECOND):
            row, slope = self.dense + unit * FIRST, change * self.dense[SECOND * FIRST + unit]
            self.dense[SECOND * FIRST + unit] += OUTPUT_RATE * change * self.second[unit]
            if is_linear(self.second[unit]):
                for i in range(FIRST):
                    slopes[i] += slope * row[i]
                    row[i] += SECOND_RATE * slope * self.first[i]
        for i in range(FIRST):
            slopes[i] *= INPUT_RATE * is_linear(self.first[i])
        add_row(self.dense - FIRST, slopes)
        for i in range(self.count):
            add_row(&self.values[self.active[i]], slopes)

    def weights(self):
        cdef int16_t[::1] weights = array("h", [0]) * len(self.values)
        cdef int i, row, source
        with nogil:
            for i in range(weights.shape[0]):
                row = i // FIRST
                source = self.rows[row] * FIRST + i % FIRST if row < self.rows.shape[0] else i
                weights[i] = min(max(lrintf(self.values[source] * ONE), -INT16_MAX), INT16_MAX)
        return bytes(weights)


cdef inline void add_row(float* total, const float* row) noexcept nogil:
    cdef int i
    for i in range(FIRST // 4):
        (<Floats*>total)[i] += (<const Floats*>row)[i]


cdef inline float activation(float total) noexcept nogil:
    return min(max(total, <float>0), CEILING)


cdef inline bint is_linear(float activation) noexcept nogil:
    return (activation > 0) & (activation < CEILING)
