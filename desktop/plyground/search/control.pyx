"""Starts, times and stops a search, and lets it report to Python ten times a second."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport perf_counter
from libc.math cimport INFINITY
from libc.string cimport memcpy

import operator
from threading import Thread

from plyground.errors import PlygroundError
from plyground.search.limits import Limits, allot_time

cdef double REPORT_SECONDS = 0.1
MAX_THREADS = 64
OPTIONS = ("evaluator", "moves", "full_window", "stop", "progress")


cdef class Search:
    cdef void begin(self, position, limits, dict options):
        evaluator, moves, self.full_window, stop, progress = map(options.get, OPTIONS)
        if unknown := options.keys() - OPTIONS:
            raise TypeError(f"a search has no option {min(unknown)}")
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be Limits, not {type(limits).__name__}")
        if stop is not None and not isinstance(stop, StopFlag):
            raise TypeError(f"stop must be a StopFlag, not {type(stop).__name__}")
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function, not {type(progress).__name__}")
        self.started = perf_counter()
        self.position = Position.copy(checked_position(position))
        self.evaluator = self.default_evaluator() if evaluator is None else evaluator
        self.knowledge = (<Evaluator?>self.evaluator).knowledge
        self.knowledge.check(self.position)
        limits = allot_time(limits, position)
        cdef double time = limits.time or INFINITY, share = limits.usual_share
        self.deadline = self.started + time
        self.target = self.started + share * time if 0 < share < 1 else INFINITY
        self.next_report = self.started + REPORT_SECONDS
        self.stop = StopFlag() if stop is None else stop
        self.progress = progress
        self.helpers = []
        self.is_main = True
        self.done = StopFlag()
        self.restrict_root(moves)

    cdef Evaluator default_evaluator(self):
        return self.position.game.evaluator(self.position)

    cdef void restrict_root(self, moves):
        if moves is None:
            return
        chosen = dict.fromkeys(map(operator.index, moves))
        if not chosen or not set(chosen).issubset(self.position.legal_moves()):
            raise PlygroundError("moves must be one or more legal moves")
        for move in chosen:
            self.root_moves[self.root_count] = move
            self.root_count += 1

    cdef int copy_root_moves(self, Move* moves, int count) noexcept nogil:
        """Replaces the root's `count` moves with those that the search is confined to, if any."""
        memcpy(moves, self.root_moves, self.root_count * sizeof(Move))
        return self.root_count or count

    cdef void make_helpers(self, threads):
        """Makes the helpers, with this search's position, evaluator, root moves and deadline."""
        cdef Search helper
        for _ in range(checked_count("threads", threads, 1, MAX_THREADS) - 1):
            helper = type(self)()
            helper.begin(self.position, Limits(), {"evaluator": self.evaluator, "stop": self.stop})
            helper.deadline, helper.next_report, helper.done = self.deadline, INFINITY, self.done
            helper.is_main, helper.full_window = False, self.full_window
            helper.root_count = self.copy_root_moves(helper.root_moves, 0)
            self.helpers.append(helper)

    cdef object run(self):
        cdef Search helper
        threads = []
        try:
            for helper in self.helpers:
                thread = Thread(target=_work, args=(helper,), name="search helper", daemon=True)
                thread.start()
                threads.append(thread)
            _work(self)
        except BaseException:
            self.stopped = True
            raise
        finally:
            self.done.raised |= self.stopped
            for thread in threads:
                _join(thread, self.done)
        for helper in self.helpers:
            self.error, helper.error = self.error or helper.error, None
        return self.finish()

    cdef void work(self) noexcept nogil:
        pass

    cdef int64_t all_nodes(self) noexcept:
        cdef Search helper
        cdef int64_t nodes = self.nodes
        for helper in self.helpers:
            nodes += helper.nodes
        return nodes

    cdef void poll(self) noexcept nogil:
        cdef double now = perf_counter()
        if self.stop.raised or self.done.raised or now >= self.deadline:
            self.stopped = True
        elif self.evaluator.error is not None or (now >= self.target and not self.is_hard()):
            self.stopped = True
        elif now >= self.next_report:
            with gil:
                self.report_progress()
            self.next_report = perf_counter() + REPORT_SECONDS

    cdef bint is_hard(self) noexcept nogil:
        return False

    cdef void report_progress(self) noexcept:
        try:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(self.report())
        except BaseException as error:
            self.error = error
            self.stopped = True

    cdef double seconds(self) noexcept nogil:
        return perf_counter() - self.started

    cdef object report(self):
        return self.nodes

    cdef object finish(self):
        self.position.raise_error()
        self.evaluator.raise_error()
        # Forgetting the error breaks a cycle through its traceback, which would hold our memory.
        if self.error is not None:
            try:
                raise self.error
            finally:
                self.error = None
        return self.report()


def _work(Search search not None):
    if search.position is not None:
        with nogil:
            search.work()


cdef void _join(thread, StopFlag done):
    try:
        thread.join()
    except BaseException:  # Ctrl-C; the helper must still end before its memory goes
        done.raised = True
        thread.join()
        raise


cdef int checked_count(str name, value, int low, int high) except -1:
    value = operator.index(value)
    if not low <= value <= high:
        raise PlygroundError(f"{name} must be from {low} to {high:,}")
    return value


cpdef check_can_move(position):
    if checked_position(position).is_over():
        raise PlygroundError("the game is over, so there is no move to choose")
    return position.to_move


cdef Position checked_position(position):
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    return position
