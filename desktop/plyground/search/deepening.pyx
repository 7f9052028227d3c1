"""Searches the root one ply deeper at a time, and turns its scores into a SearchResult."""

cimport cython
from libc.math cimport hypot
from libc.stdlib cimport abs

from plyground.games.position cimport pop, push
from plyground.search.control cimport check_can_move, checked_count

from dataclasses import replace

from plyground.search.result import Candidate, SearchResult

MAX_DEPTH = MAX_PLY - 1
WIN_SCORE = WIN


def value_of(int score, int scale):
    """Squeezes a score into -1..1. Only a certain win or loss reaches either end."""
    if not -SLOWEST_WIN < score < SLOWEST_WIN:
        return 1.0 if score > 0 else -1.0
    return score / hypot(score, scale) if score else 0.0


@cython.auto_pickle(False)
cdef class Deepening(Search):
    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        """The score of the position, or a bound on it if that is outside `alpha`..`beta`.

        Once `stopped` is set, the answer means nothing.
        """
        return 0

    cdef int list_root(self, Move* moves) noexcept nogil:
        return self.narrow_root(moves, self.position.generate(moves))

    cdef void reorder_root(self, int best) noexcept nogil:
        pass

    cdef int search_root(self, int depth) noexcept nogil:
        """Scores every branch, and gives the index of the first of the best."""
        cdef int i, best = 0, alpha = -UNBOUNDED
        cdef int64_t before
        cdef Branch* branch
        visit(self, 0)
        for i in range(self.branch_count):
            branch = &self.branches[i]
            before = self.nodes
            push(self.position, branch.move)
            branch.score = -self.search(depth - 1, 1, -UNBOUNDED, -alpha)
            pop(self.position)
            if self.stopped:
                break
            branch.nodes += self.nodes - before
            branch.line = self.lines[1]
            branch.exact = branch.score > alpha or not self.prunes or depth == 1
            if branch.score > alpha:
                best, alpha = i, branch.score
        return best

    cdef void deepen(self, int first, int last) noexcept nogil:
        cdef int i, depth, best
        cdef int64_t guesses
        self.branch_count = self.list_root(self.moves[0])
        for i in range(self.branch_count):
            self.branches[i].move = self.moves[0][i]
        for depth in range(first, last + 1):
            guesses = self.guesses
            best = self.search_root(depth)
            if self.stopped:
                return
            memcpy(self.finished, self.branches, self.branch_count * sizeof(Branch))
            self.depth = depth
            if self.guesses == guesses or abs(self.branches[best].score) >= WIN - depth:
                return  # no deeper search could change the answer
            self.reorder_root(best)

    cdef object run(self, depth, take_glance):
        """With `take_glance` this is a single pass to `depth`, as a textbook counts it."""
        cdef int last = MAX_DEPTH if depth is None else checked_count("depth", depth, 1, MAX_DEPTH)
        cdef int first = 1 if take_glance is None else last
        check_can_move(self.position)
        self.take_glance = take_glance
        with nogil:
            self.deepen(first, last)
        return self.finish()

    cdef object report(self):
        if self.depth == 0:
            if self.glance is None:
                self.glance = self.take_glance()
            return replace(self.glance, nodes=self.nodes, seconds=self.seconds())
        ranked = sorted([(-self.finished[i].score, i) for i in range(self.branch_count)])
        scale = self.position.evaluation_scale
        candidates = tuple([describe(&self.finished[i], scale) for _, i in ranked])
        best = candidates[0]
        return SearchResult(
            best.move, best.value, self.nodes, self.seconds(), self.depth, candidates
        )


cdef object describe(const Branch* branch, int scale):
    line = tuple([branch.line.moves[i] for i in range(branch.line.length)])
    return Candidate(branch.move, value_of(branch.score, scale), branch.nodes, branch.exact, line)
