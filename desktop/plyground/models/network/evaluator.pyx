"""The evaluator that asks a neural network."""

cimport cython
from libc.math cimport isfinite, tanh, tanhf
from libc.string cimport memcpy

from plyground.games.evaluator cimport Evaluator, Leaf
from plyground.games.knowledge cimport Knowledge, Observation, knowledge_of, observation_of
from plyground.games.position cimport Position
from plyground.games.rng cimport Rng, next_below
from plyground.games.symmetry cimport SYMMETRIES, transform

from collections import namedtuple

from plyground.games.symmetry import MOST_DIFFERENT_FIRST, permutation

cdef int POINT = 16  # the score of a lead of one point
cdef int CACHE_BYTES = 4 << 20  # for each of a cache's two generations
cdef int ENTRY_BYTES = 250  # that an entry takes beside its numbers

Prediction = namedtuple("Prediction", "logits value lead ownership")


@cython.final
cdef class EvaluationCache:
    cdef dict newer, older
    cdef int used  # bytes, by the newer
    cdef readonly long long hits, misses

    def __cinit__(self):
        self.newer, self.older = {}, {}

    cdef bint probe(self, key, Leaf* leaf) except -1:
        cdef bytes found = self.newer.get(key)
        if found is None and (found := self.older.get(key)) is not None:
            self.store(key, found)
        if found is None:
            self.misses += 1
            return False
        self.hits += 1
        memcpy(leaf, <const char*>found, len(found))
        return True

    cdef void store(self, key, bytes leaf):
        if self.used > CACHE_BYTES:
            self.newer, self.older, self.used = {}, self.newer, 0
        self.newer[key] = leaf
        self.used += len(leaf) + ENTRY_BYTES


cdef class NetworkEvaluator(Evaluator):
    cdef object run
    cdef EvaluationCache cache
    cdef int rows, cols, symmetries, width
    cdef bint has_lead  # Without a margin to learn from, that output means nothing.

    def __cinit__(self, Position position, run, EvaluationCache cache=None):
        self.run, self.cache, self.needs_gil = run, cache, True
        self.rows, self.cols = position.rows, position.cols
        self.symmetries = self.knowledge.input_spec.symmetries
        self.has_lead = position.game.grading is not None
        self.width, self.unit, self.scale = 2 * position.pass_move + 3, POINT, POINT * position.rows

    cdef double lead(self, Position position) except? -1:
        rows = self.outputs([encoded(self.knowledge, position, 0)])
        return finite(rows[0, position.pass_move + 2])

    cdef object add_to_batch(self, Position position, Rng rng, Leaf* leaf):
        """Encodes the position under a random symmetry, so that the errors tend to cancel."""
        inputs = encoded(self.knowledge, position, next_below(rng, self.symmetries))
        key = position.hash(), self.rows, inputs[1]
        return None if self.cache is not None and self.cache.probe(key, leaf) else (inputs, key)

    cdef void finish_batch(self, list inputs, Leaf* leaves):
        cdef list places = [place for place, each in enumerate(inputs) if each is not None]
        if not places:
            return
        cdef const float[:, ::1] rows = self.outputs([inputs[place][0] for place in places])
        cdef int i, cell, symmetry, cells = self.rows * self.cols
        cdef Leaf* leaf
        for i in range(len(places)):
            (_, _, symmetry), key = inputs[places[i]]
            leaf = &leaves[<int>places[i]]
            for cell in range(cells):
                leaf.logits[cell] = finite(rows[i, transform(cell, self.rows, self.cols, symmetry)])
            leaf.logits[cells] = finite(rows[i, cells])
            leaf.value = tanhf(finite(rows[i, cells + 1]) / 2)
            leaf.lead = self.has_lead * finite(rows[i, cells + 2])
            if self.cache is not None:
                self.cache.store(key, (<char*>leaf)[:<char*>&leaf.logits[cells + 1] - <char*>leaf])

    cdef const float[:, ::1] outputs(self, list inputs):
        planes, scalars, _ = zip(*inputs)
        cdef const float[:, ::1] rows = self.run(b"".join(planes), b"".join(scalars))
        if rows is None or (rows.shape[0], rows.shape[1]) != (len(inputs), self.width):
            raise ValueError("the network's answer has the wrong shape")
        return rows

    def predict(self, Position position not None, int symmetries=SYMMETRIES):
        self.knowledge.check(position)
        cdef Py_ssize_t i, at
        order = [each for each in MOST_DIFFERENT_FIRST if each < self.symmetries][:symmetries]
        moves = position.pass_move + 1
        rows = self.outputs([encoded(self.knowledge, position, each) for each in order])
        totals = [0.0] * rows.shape[1]
        for i, symmetry in enumerate(order):
            image = permutation(self.rows, symmetry, self.cols)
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
    spec = knowledge.input_spec
    cdef int planes = spec.planes, scalars = spec.scalars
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
