"""The shape of an MLP: a multilayer perceptron that is small enough for alpha-beta's leaves.

Few of its inputs are on, so its first layer only adds up their rows. Its weights are in this order:
a row of FIRST for each input, the first layer's biases, a row of FIRST for each unit of the second
layer, and the output's row of SECOND.
"""

from plyground.games.knowledge cimport Knowledge

cdef enum:
    FIRST = 32  # the units of the first hidden layer, which fill two vectors
    SECOND = 16
    DENSE_WEIGHTS = FIRST * SECOND + SECOND  # those after the first layer
    ONE = 256  # in a stored weight, and in an activation
    MAX_ACTIVATION = 8 * ONE - 1  # so that no sum overflows


cdef inline int output_points(Knowledge knowledge) noexcept nogil:
    # What an output of 1 stands for.
    return 8 if knowledge.max_score > 1 else 1
