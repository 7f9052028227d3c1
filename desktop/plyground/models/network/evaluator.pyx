"""The evaluator that asks a neural network."""

from libc.math cimport isfinite, tanh, tanhf

from plyground.games.evaluator cimport Evaluator, Leaf
from plyground.games.knowledge cimport Knowledge, Observation, knowledge_of, observation_of
from plyground.games.position cimport Position
from plyground.games.rng cimport Rng, next_below
from plyground.games.symmetry cimport SYMMETRIES, transform

from collections import namedtuple

from plyground.errors import PlygroundError
from plyground.games.symmetry import MOST_DIFFERENT_FIRST, permutation

cdef int POINT = 16  # the score of a lead of one point

Prediction = namedtuple("Prediction", "logits value lead ownership")


cdef class NetworkEvaluator(Evaluator):
    cdef object run
    cdef int size, width

    def __cinit__(self, Position position, run):
        if self.knowledge.input_spec is None:
            raise PlygroundError(f"there is no network for {position.spec}")
        self.run, self.size, self.needs_gil = run, position.rows, True
        self.width, self.unit, self.scale = 2 * position.pass_move + 3, POINT, POINT * position.rows

    cdef double lead(self, Position position) except? -1:
        rows = self.outputs([encoded(self.knowledge, position, 0)])
        return finite(rows[0, position.pass_move + 2])

    cdef object add_to_batch(self, Position position, Rng rng, Leaf* leaf):
        """Encodes the position under a random symmetry, so that the errors tend to cancel."""
        return encoded(self.knowledge, position, next_below(rng, SYMMETRIES))

    cdef void finish_batch(self, list inputs, Leaf* leaves):
        cdef const float[:, ::1] rows = self.outputs(inputs)
        cdef int i, cell, symmetry, size = self.size, cells = size * size
        for i in range(len(inputs)):
            symmetry = inputs[i][2]
            for cell in range(cells):
                leaves[i].logits[cell] = finite(rows[i, transform(cell, size, size, symmetry)])
            leaves[i].logits[cells] = finite(rows[i, cells])
            leaves[i].value = tanhf(finite(rows[i, cells + 1]) / 2)
            leaves[i].lead = finite(rows[i, cells + 2])

    cdef const float[:, ::1] outputs(self, list inputs):
        planes, scalars, _ = zip(*inputs)
        cdef const float[:, ::1] rows = self.run(b"".join(planes), b"".join(scalars))
        if rows is None or (rows.shape[0], rows.shape[1]) != (len(inputs), self.width):
            raise ValueError("the network's answer has the wrong shape")
        return rows

    def predict(self, Position position not None, int symmetries=SYMMETRIES):
        self.knowledge.check(position)
        cdef Py_ssize_t i, at
        order, moves = MOST_DIFFERENT_FIRST[:symmetries], position.pass_move + 1
        rows = self.outputs([encoded(self.knowledge, position, each) for each in order])
        totals = [0.0] * rows.shape[1]
        for i, symmetry in enumerate(order):
            image = permutation(self.size, symmetry)
            columns = [*image, moves, moves + 1, *[moves + 2 + cell for cell in image[:moves - 1]]]
            totals = [total + finite(rows[i, at]) for total, at in zip(totals, columns)]
        row = [total / len(order) for total in totals]
        return Prediction(row[:moves], tanh(row[moves] / 2), row[moves + 1], row[moves + 2:])


def encode(Position position not None):
    return encoded(knowledge_of(position), position, 0)[:2]


cdef tuple encoded(Knowledge knowledge, Position position, int symmetry):
    """The planes and the scalars as floats, and the symmetry."""
    cdef Observation observation = observation_of(knowledge, position)
    cdef int plane, cell, image, cells = position.pass_move
    cdef int planes = knowledge.input_spec.planes, scalars = knowledge.input_spec.scalars
    cdef bytearray block = bytearray(planes * cells * sizeof(float))
    cdef float* floats = <float*><char*>block
    for cell in range(cells):
        image = transform(cell, position.rows, position.cols, symmetry)
        for plane in range(planes):
            floats[plane * cells + image] = <int>(observation.planes[cell] >> plane & 1)
    return block, (<char*>observation.scalars)[:scalars * sizeof(float)], symmetry


cdef inline float finite(float number) noexcept nogil:
    """A number brought into range, since weights from a file may give anything."""
    return min(max(number, -10000), 10000) if isfinite(number) else 0
