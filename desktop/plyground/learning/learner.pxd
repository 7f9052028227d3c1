from plyground.games.knowledge cimport Knowledge
from plyground.games.position cimport Move, Position
from plyground.games.rng cimport Rng

cdef enum Task:
    UPDATE, SET_TARGETS, MEASURE


cdef class Trajectory:
    cdef Position start  # shared with other trajectories, and never played on
    cdef int length, exact_from
    cdef int first  # the ply of the first position to learn from
    cdef Move* moves
    cdef float* targets  # the first side's scores
    cdef float outcome  # the exact one at `exact_from`


cdef class Learner:
    cdef Knowledge knowledge
    cdef Rng rng
    cdef bint learns_mirror_images  # It does not value them alike by itself.

    cdef float value_of(self, Position position) noexcept nogil  # for the side to move
    cdef void gradient_step(self, float error, float rate) noexcept nogil  # on the last one

    cdef double sweep(self, trajectories, Task task, float amount, int stride) except? -1
    cdef double sweep_game(
        self, Position board, Trajectory game, Task task, float amount, int stride
    ) noexcept nogil
