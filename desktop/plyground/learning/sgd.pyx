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

from plyground.games.knowledge cimport Features, Knowledge, knowledge_of
from plyground.games.position cimport MAX_PLY, Move, Position, pop, push, sign_of
from plyground.games.rng cimport Rng, next_below

from array import array

from plyground.models.patterns import WEIGHT_FINENESS

cdef int FINENESS = WEIGHT_FINENESS


@cython.final
cdef class Trajectory:
    """The checked moves of one game, with a target value for the position before each."""

    cdef Position start  # shared with other trajectories, and never played on
    cdef int length, exact_from
    cdef int first  # the ply of the first position to learn from
    cdef Move* moves
    cdef float* targets  # the first side's scores
    cdef float outcome  # the exact one at `exact_from`

    def __cinit__(self, Position start not None, moves, scores, bint is_variation=False):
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
        self.outcome, self.first = scores[0], self.exact_from * is_variation
        for ply, move in enumerate(position.moves):
            self.moves[ply] = move
            self.targets[ply] = scores[max(ply - self.exact_from, 0)]

    def __dealloc__(self):
        free(self.moves)
        free(self.targets)

    def __len__(self):
        return self.length - self.first


cdef enum:
    MAX_STAGE_SIZE = 1 << 22

cdef enum Task:
    UPDATE, SET_TARGETS, MEASURE


@cython.final
cdef class SGD:
    cdef Knowledge knowledge
    cdef int stages, size, width, unit
    cdef bint uses_tanh
    cdef bytes block
    cdef const int32_t* canonical
    cdef float* parts  # `width` for each feature: the shared one, and then the stages' in order
    cdef Rng rng

    def __cinit__(self, Position start not None, Rng rng not None, bytes weights=None):
        self.knowledge = knowledge_of(start)
        if (spec := self.knowledge.feature_spec) is None:
            raise ValueError("this game has no weights")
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
        self.rng = rng.split()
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

    def update(self, trajectories, float rate, int stride):
        self.sweep(trajectories, UPDATE, rate, max(stride, 1))

    def set_td_targets(self, trajectories, float decay):
        self.sweep(trajectories, SET_TARGETS, decay, 1)

    def squared_error(self, trajectories):
        return self.sweep(trajectories, MEASURE, 0, 1)

    cdef double sweep(self, trajectories, Task task, float amount, int stride) except? -1:
        cdef Trajectory game
        cdef Position board
        cdef double total = 0
        boards, spec = {}, self.knowledge.feature_spec
        for game in trajectories:
            if game is None or game.start not in boards:
                if game is None or knowledge_of(game.start).feature_spec != spec:
                    raise ValueError("this is no trajectory for these weights")
                boards[game.start] = Position.initial(game.start)
            board = boards[game.start]
            with nogil:
                for _ in range(game.length):
                    push(board, game.moves[board.ply])
                total += self.sweep_game(board, game, task, amount, stride)
        return total

    cdef double sweep_game(
        self, Position board, Trajectory game, Task task, float amount, int stride
    ) noexcept nogil:
        """Takes `board` from the end of the game to its start, doing `task` on the way."""
        cdef Features features
        cdef int ply, sign, offset = next_below(self.rng, stride)
        cdef float value, error, td_return = game.outcome
        cdef double total = 0
        for ply in range(game.length - 1, -1, -1):
            pop(board)
            if ply < game.first or ply % stride != offset:
                continue
            if task == SET_TARGETS and ply >= game.exact_from:
                continue
            self.knowledge.features(board, &features)
            sign = sign_of(board.side)
            value = sign * self.value_of(&features)
            if task == UPDATE:
                self.gradient_step(&features, amount * sign * (game.targets[ply] - value))
            elif task == SET_TARGETS:
                game.targets[ply] = td_return
                td_return = amount * td_return + (1 - amount) * value
            else:
                error = (game.targets[ply] if ply >= game.exact_from else td_return) - value
                total += error * error
        return total

    cdef inline float weight(self, int index, int stage) noexcept nogil:
        cdef const float* parts = self.parts + self.canonical[index] * self.width
        return parts[0] + parts[stage + 1] + parts[stage + 2]

    cdef inline float value_of(self, const Features* features) noexcept nogil:
        cdef int i
        cdef float total = 0
        for i in range(features.count):
            total += self.weight(features.indices[i], features.stage) * features.amounts[i]
        return tanhf(total) if self.uses_tanh else total

    cdef inline void gradient_step(self, const Features* features, float change) noexcept nogil:
        """Moves this position's sum by about `change`."""
        cdef int i, size = 1
        cdef float* parts
        cdef float step
        for i in range(features.count):
            size += 3 * features.amounts[i] * features.amounts[i]
        for i in range(features.count):
            parts = self.parts + self.canonical[features.indices[i]] * self.width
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
