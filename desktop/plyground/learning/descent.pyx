"""Fits a game's weights to examples by stochastic gradient descent.

The weight of a feature at one stage is the sum of three parts: one that all stages share, one
shared with the stage before, and one with the stage after. So a rare pattern learns from its
neighbours. Where only winning counts, the sum goes through tanh.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport lrintf, tanhf
from libc.stdint cimport INT16_MAX, int16_t, int32_t
from libc.stdlib cimport calloc, free

from plyground.games.position cimport (
    FINENESS,
    MAX_PLY,
    Features,
    Move,
    Position,
    pop,
    push,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below

from array import array


@cython.final
@cython.auto_pickle(False)
cdef class Lesson:
    """A game whose moves have been checked, with a target for the position before each."""

    cdef Position start  # shared with other lessons, and never played on
    cdef int length, exact_from
    cdef Move* moves
    cdef float* targets  # the first side's scores
    cdef float outcome  # the exact one at `exact_from`

    def __cinit__(self, Position start not None, moves, scores):
        position = Position.initial(start)
        for move in moves:
            position.play(move)
        self.start, self.length = start, len(position.moves)
        self.exact_from = self.length + 1 - len(scores)
        if not 0 <= self.exact_from <= self.length < MAX_PLY:
            raise ValueError("the game is too long, or has too many scores")
        self.moves = <Move*>calloc(self.length + 1, sizeof(Move))
        self.targets = <float*>calloc(self.length + 1, sizeof(float))
        if self.moves == NULL or self.targets == NULL:
            raise MemoryError
        self.outcome = scores[0]
        for ply, move in enumerate(position.moves):
            self.moves[ply] = move
            self.targets[ply] = scores[max(ply - self.exact_from, 0)]

    def __dealloc__(self):
        free(self.moves)
        free(self.targets)

    def __len__(self):
        return self.length


cdef enum:
    LARGEST_STAGE = 1 << 22

cdef enum Task:
    LEARN, RETARGET, MEASURE


@cython.final
@cython.auto_pickle(False)
cdef class Descent:
    cdef object spec
    cdef int stages, size, width, unit
    cdef bint squashes
    cdef bytes twin_block
    cdef const int32_t* twins
    cdef float* parts  # `width` for each feature: the shared one, and then the stages' in order
    cdef Rng rng

    def __cinit__(self, Position start not None, Rng rng not None):
        self.spec = start.feature_spec()
        if self.spec is None:
            raise ValueError("this game has no weights")
        self.stages, self.size, self.unit = self.spec.stages, self.spec.size, start.score_unit
        self.width = self.stages + 2
        self.squashes = start.top_score == 1
        self.twin_block = start.twins() or array("i", range(self.size)).tobytes()
        twins = array("i", self.twin_block)
        if not (0 < self.stages < MAX_PLY and len(twins) == self.size <= LARGEST_STAGE):
            raise ValueError("there is no such layout")
        if not 0 <= min(twins) <= max(twins) < self.size:
            raise ValueError("a twin is not among the weights")
        self.twins = <const int32_t*><const char*>self.twin_block
        self.rng = rng.split()
        self.parts = <float*>calloc(self.size * self.width, sizeof(float))
        if self.parts == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.parts)

    def learn(self, lessons, float rate, int stride):
        self.go_through(lessons, LEARN, rate, max(stride, 1))

    def retarget(self, lessons, float decay):
        self.go_through(lessons, RETARGET, decay, 1)

    def squared_error(self, lessons):
        return self.go_through(lessons, MEASURE, 0, 1)

    cdef double go_through(self, lessons, Task task, float amount, int stride) except? -1:
        cdef Lesson lesson
        cdef Position board
        cdef double total = 0
        boards = {}
        for lesson in lessons:
            if lesson is None or lesson.start not in boards:
                if lesson is None or lesson.start.feature_spec() != self.spec:
                    raise ValueError("this is no lesson for these weights")
                boards[lesson.start] = Position.initial(lesson.start)
            board = boards[lesson.start]
            with nogil:
                for _ in range(lesson.length):
                    push(board, lesson.moves[board.ply])
                total += self.go_back(board, lesson, task, amount, stride)
        return total

    cdef double go_back(
        self, Position board, Lesson lesson, Task task, float amount, int stride
    ) noexcept nogil:
        """Takes `board` from the end of the game to its start, doing `task` on the way."""
        cdef Features features
        cdef int ply, sign, offset = next_below(self.rng, stride)
        cdef float value, error, onward = lesson.outcome
        cdef double total = 0
        for ply in range(lesson.length - 1, -1, -1):
            pop(board)
            if ply % stride != offset or task == RETARGET and ply >= lesson.exact_from:
                continue
            board.describe(&features)
            sign = sign_of(board.side)
            value = sign * self.value_of(&features)
            if task == LEARN:
                self.nudge(&features, amount * sign * (lesson.targets[ply] - value))
            elif task == RETARGET:
                lesson.targets[ply] = onward
                onward = amount * onward + (1 - amount) * value
            else:
                error = (lesson.targets[ply] if ply >= lesson.exact_from else onward) - value
                total += error * error
        return total

    cdef inline float weight(self, int index, int stage) noexcept nogil:
        cdef const float* parts = self.parts + self.twins[index] * self.width
        return parts[0] + parts[stage + 1] + parts[stage + 2]

    cdef inline float value_of(self, const Features* features) noexcept nogil:
        cdef int i
        cdef float total = 0
        for i in range(features.count):
            total += self.weight(features.indices[i], features.stage) * features.amounts[i]
        return tanhf(total) if self.squashes else total

    cdef inline void nudge(self, const Features* features, float change) noexcept nogil:
        """Moves this position's sum by about `change`."""
        cdef int i, size = 1
        cdef float* parts
        cdef float step
        for i in range(features.count):
            size += 3 * features.amounts[i] * features.amounts[i]
        for i in range(features.count):
            parts = self.parts + self.twins[features.indices[i]] * self.width
            step = change / size * features.amounts[i]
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
