"""What every search has: a position of its own, a clock, a stop flag and a way to report."""

from libc.stdint cimport int64_t

from plyground.games.position cimport MAX_MOVES, Move, Position
from plyground.system.stop cimport StopFlag


cdef class Search:
    # A search has no Python methods and never leaves the function that makes it, so only its own
    # helpers can touch it while it runs without the GIL.
    cdef Position position
    cdef int64_t nodes
    cdef bint stopped
    cdef StopFlag stop
    cdef object progress
    cdef object error  # raised by `progress` or a signal handler; kept until the search unwinds
    cdef double started, deadline, next_report
    cdef Move root_moves[MAX_MOVES]  # the only ones to consider there, if there are any
    cdef int root_count
    cdef list helpers  # searches of the same kind, each on a thread of its own
    cdef bint leads  # it is nobody's helper
    cdef StopFlag done  # shared with them; ends them all

    cdef int begin(self, position, time, stop, progress) except -1
    cdef int confine(self, moves) except -1
    cdef int narrow_root(self, Move* moves, int count) noexcept nogil
    cdef int recruit(self, threads) except -1
    cdef int work_together(self) except -1
    cdef void work(self) noexcept nogil  # what each thread does
    cdef int64_t all_nodes(self) noexcept
    cdef void poll(self) noexcept nogil  # sets `stopped`; to be called every few milliseconds
    cdef void check_in(self) noexcept
    cdef double seconds(self) noexcept nogil
    cdef object report(self)  # the answer so far
    cdef object finish(self)  # the answer, unless there is an error to raise


cdef int checked_count(str name, value, int low, int high) except -1
cpdef check_can_move(position)
