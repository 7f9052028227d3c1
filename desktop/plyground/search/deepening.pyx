"""Searches the root one ply deeper at a time, and turns its scores into a SearchResult."""

cimport cython
from libc.math cimport hypot
from libc.stdlib cimport abs

from plyground.games.position cimport learned_scale, pop, push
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

    cdef int search_branch(self, int depth, int alpha) noexcept nogil:
        """The score, for the root, of the move just made there."""
        return -self.search(depth, 1, -UNBOUNDED, -alpha)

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
            branch.score = self.search_branch(depth - 1, alpha)
            pop(self.position)
            if self.stopped:
                break
            branch.nodes += self.nodes - before
            branch.line = self.lines[1]
            branch.exact = branch.score > alpha or not self.prunes or depth == 1
            if branch.score > alpha:
                best, alpha = i, branch.score
        return best

    cdef void work(self) noexcept nogil:
        self.deepen()
        self.done.raised |= self.leads

    cdef void deepen(self) noexcept nogil:
        cdef int i, depth, best
        cdef int64_t guesses
        self.branch_count = self.narrow_root(self.moves[0], self.position.generate(self.moves[0]))
        for i in range(self.branch_count):
            self.branches[i].move = self.moves[0][i]
        for depth in range(self.first_depth, self.last_depth + 1):
            guesses = self.guesses
            best = self.search_root(depth)
            if self.stopped:
                return
            memcpy(self.finished, self.branches, self.branch_count * sizeof(Branch))
            self.depth = depth
            if self.guesses == guesses or abs(self.branches[best].score) >= WIN - depth:
                return  # no deeper search could change the answer
            self.reorder_root(best)

    cdef int limit_depth(self, depth) except -1:
        if self.position.weights != NULL:
            self.scale = learned_scale(self.position)
        self.scale = self.scale or self.position.evaluation_scale
        self.first_depth = 1
        depth = MAX_DEPTH if depth is None else depth
        self.last_depth = checked_count("depth", depth, 1, MAX_DEPTH)
        check_can_move(self.position)
        return 0

    cdef object run(self):
        self.work_together()
        return self.finish()

    cdef object report(self):
        if self.depth == 0:
            if self.glance is None:
                self.glance = self.take_glance()
            return replace(self.glance, nodes=self.nodes, seconds=self.seconds())
        ranked = sorted([(-self.finished[i].score, i) for i in range(self.branch_count)])
        unit = self.position.score_unit if self.position.weights != NULL else 1
        candidates = tuple([describe(&self.finished[i], self.scale, unit) for _, i in ranked])
        best = candidates[0]
        return SearchResult(
            best.move, best.value, self.all_nodes(), self.seconds(), self.depth, candidates
        )


cdef object describe(const Branch* branch, int scale, double unit):
    line = tuple([branch.line.moves[i] for i in range(branch.line.length)])
    value = value_of(branch.score, scale)
    score = branch.score / unit if abs(branch.score) < SLOWEST_WIN else None
    return Candidate(branch.move, value, branch.nodes, branch.exact, line, score)
