"""Searches the root one ply deeper at a time, and turns its scores into a SearchResult."""

from libc.math cimport hypot
from libc.stdlib cimport abs

from plyground.games.evaluator cimport Evaluator
from plyground.games.position cimport pop, push
from plyground.search.control cimport check_can_move, checked_count

from dataclasses import replace

from plyground.errors import PlygroundError
from plyground.search.result import Candidate, SearchResult

cdef int STABLE_DEPTHS = 5  # with one best move, after which a move on the clock counts as easy
cdef double EASY_SHARE = 0.4  # of its usual time, after which it starts no further iteration

MAX_DEPTH = MAX_PLY - 1
WIN_SCORE = WIN


def value_of(int score, int scale):
    if not -SLOWEST_WIN < score < SLOWEST_WIN:
        return 1.0 if score > 0 else -1.0
    return score / hypot(score, scale) if score else 0.0


cdef class IterativeDeepening(Search):
    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        """The score of the position, or a bound on it if that is outside `alpha`..`beta`.

        Once `stopped` is set, the answer means nothing.
        """
        return 0

    cdef int search_root_move(self, int depth, int alpha) noexcept nogil:
        """The score, for the root, of the move just made there."""
        return -self.search(depth, 1, -UNBOUNDED, -alpha)

    cdef void reorder_root(self, int best) noexcept nogil:
        pass

    cdef int search_root(self, int depth) noexcept nogil:
        """Scores every root move, and gives the index of the first of the best."""
        cdef int i, alpha, score, best = 0, highest = -UNBOUNDED
        cdef int64_t before, evaluations
        cdef RootMove* root_move
        count_node(self, 0)
        for i in range(self.move_count):
            root_move, self.searched, self.rising_score = &self.current[i], i, -UNBOUNDED
            before, evaluations = self.nodes, self.evaluations
            alpha = -UNBOUNDED if self.full_window else highest
            push(self.position, root_move.move)
            score = self.search_root_move(depth - 1, alpha)
            pop(self.position)
            if self.stopped:
                break
            root_move.score = score
            root_move.nodes += self.nodes - before
            root_move.line = self.pv[1]
            root_move.exact = root_move.score > alpha or not self.prunes or depth == 1
            root_move.is_certain = self.evaluations == evaluations
            if root_move.score > highest:
                best, highest = i, root_move.score
                if i and root_move.move != self.best_move:
                    self.changed_at = depth
        return best

    cdef void keep_unfinished(self, int best) noexcept nogil:
        """Takes the best move of a stopped iteration, which began with the last one's best."""
        cdef RootMove* rising = &self.current[self.searched]
        cdef int i
        if self.rising_score > -UNBOUNDED:
            rising.score, rising.exact, rising.is_certain = self.rising_score, True, False
            best, rising.line.length = self.searched, 0
        cdef int highest = self.current[best].score
        for i in range(self.searched, self.move_count if highest > -SLOWEST_WIN else 0):
            if i != best and self.current[i].score >= highest:
                self.current[i].score, self.current[i].exact = highest, False
        memcpy(self.finished, self.current, self.move_count * sizeof(RootMove))

    cdef bint is_decided(self, int best) noexcept nogil:
        """Whether each move that matters has a result within the depth that is finished."""
        cdef int i
        for i in range(self.move_count if self.full_window else 0):
            if abs(self.current[i].score) < WIN - self.depth and not self.current[i].is_certain:
                return False
        return self.full_window or abs(self.current[best].score) >= WIN - self.depth

    cdef void work(self) noexcept nogil:
        self.deepen()
        self.done.raised |= self.is_main

    cdef void deepen(self) noexcept nogil:
        cdef int i, depth, best
        cdef int64_t evaluations
        self.move_count = self.copy_root_moves(self.moves[0], self.position.generate(self.moves[0]))
        for i in range(self.move_count):
            self.current[i].move = self.moves[0][i]
        for depth in range(self.first_depth, self.last_depth + 1):
            evaluations = self.evaluations
            best = self.search_root(depth)
            if self.stopped:
                if self.keeps_unfinished and self.depth and self.searched:
                    self.keep_unfinished(best)
                return
            memcpy(self.finished, self.current, self.move_count * sizeof(RootMove))
            self.depth = depth
            if self.evaluations == evaluations or self.is_decided(best):
                return  # no deeper search could change the answer
            self.best_move = self.current[best].move
            if depth - self.changed_at >= STABLE_DEPTHS:
                if self.seconds() > EASY_SHARE * (self.target - self.started):
                    return
            self.reorder_root(best)

    cdef bint is_hard(self) noexcept nogil:
        return self.changed_at >= self.depth

    cdef void set_limits(self, limits):
        if self.evaluator.is_random:
            raise PlygroundError("playouts give no score, so only MCTS can use them")
        self.poll_mask = 0 if self.evaluator.needs_gil else POLL_NODES - 1
        self.max_nodes = 0 if limits.nodes is None else min(limits.nodes, 1 << 62)
        self.first_depth, depth = 1, MAX_DEPTH if limits.depth is None else limits.depth
        self.last_depth = checked_count("depth", depth, 1, MAX_DEPTH)
        check_can_move(self.position)

    cdef object report(self):
        if self.depth == 0:
            if self.fallback is None:
                self.fallback = self.run_fallback()
            return replace(self.fallback, nodes=self.nodes, seconds=self.seconds())
        ranked = sorted([(-self.finished[i].score, i) for i in range(self.move_count)])
        candidates = tuple([describe(&self.finished[i], self) for _, i in ranked])
        best = candidates[0]
        return SearchResult(
            best.move, best.value, self.all_nodes(), self.seconds(), self.depth, candidates
        )


cdef object describe(const RootMove* root_move, Search search):
    cdef Evaluator evaluator = search.evaluator
    cdef double score = root_move.score
    cdef bint is_estimate = abs(root_move.score) < SLOWEST_WIN
    cdef bint is_loss = root_move.score <= -SLOWEST_WIN  # No bound is below that.
    cdef bint is_proven = is_loss or root_move.exact and (root_move.is_certain or not is_estimate)
    # What a Python function returns need not be in the game's unit.
    has_lead = is_estimate and search.position.game.grading and not evaluator.needs_gil
    return Candidate(
        root_move.move,
        value_of(root_move.score, evaluator.scale),
        root_move.nodes,
        root_move.exact,
        tuple([root_move.line.moves[i] for i in range(root_move.line.length)]),
        score / evaluator.unit if is_estimate else None,
        score / search.knowledge.score_unit if has_lead else None,
        is_proven,
        WIN - abs(root_move.score) if is_proven and not is_estimate else None,
    )
