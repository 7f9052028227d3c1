"""The base class of every search: a position of its own, limits, threads and progress reports."""

from libc.stdint cimport int64_t

from plyground.games.evaluator cimport Evaluator
from plyground.games.knowledge cimport Knowledge
from plyground.games.position cimport MAX_MOVES, Move, Position
from plyground.system.stop cimport StopFlag


cdef class Search:
    # A search has no Python methods and never leaves the function that makes it, so only its own
    # helpers can touch it while it runs without the GIL.
    cdef Position position
    cdef Evaluator evaluator
    cdef Knowledge knowledge
    cdef int64_t nodes
    cdef bint stopped
    cdef StopFlag stop
    cdef object progress
    cdef object error  # raised by `progress` or a signal handler; kept until the search unwinds
    cdef double started, deadline, next_report
    cdef double target  # when a move of usual difficulty is due; a hard one may go on
    cdef Move root_moves[MAX_MOVES]  # the only ones to consider there, if there are any
    cdef int root_count
    cdef bint full_window  # at the root
    cdef list helpers  # searches of the same kind, each on a thread of its own
    cdef bint is_main  # it is nobody's helper
    cdef StopFlag done  # shared with them; ends them all

    cdef void begin(self, position, limits, dict options)  # see `SearchOptions`
    cdef Evaluator default_evaluator(self)
    cdef void restrict_root(self, moves)
    cdef int copy_root_moves(self, Move* moves, int count) noexcept nogil
    cdef void make_helpers(self, threads)
    cdef object run(self)  # runs all the threads, and gives what `finish` does
    cdef void work(self) noexcept nogil  # what each thread does
    cdef int64_t all_nodes(self) noexcept
    cdef void poll(self) noexcept nogil  # sets `stopped`; to be called every few milliseconds
    cdef bint is_hard(self) noexcept nogil  # whether the choice of move is still in doubt
    cdef void report_progress(self) noexcept
    cdef double seconds(self) noexcept nogil
    cdef object report(self)  # the answer so far
    cdef object finish(self)  # the answer, unless there is an error to raise


cdef int checked_count(str name, value, int low, int high) except -1
cpdef check_can_move(position)
