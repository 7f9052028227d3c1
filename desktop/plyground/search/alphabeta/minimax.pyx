"""Minimax, and alpha-beta with no table, ordering or selectivity, both in negamax form."""

cimport cython

from plyground.games.position cimport Move, pop, push
from plyground.search.alphabeta.deepening cimport (
    UNBOUNDED, IterativeDeepening, count_node, final_score, update_pv
)

from functools import partial

FALLBACK_SECONDS = 0.01


@cython.final
cdef class Minimax(IterativeDeepening):
    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        count_node(self, ply)
        if depth == 0:
            if self.position.is_over():
                return final_score(self, ply)
            self.evaluations += 1
            return self.evaluator.score(self.position)
        cdef Move* moves = self.moves[ply]
        cdef int i, score, best = -UNBOUNDED, count = self.position.generate(moves)
        if count == 0:
            return final_score(self, ply)
        for i in range(count):
            push(self.position, moves[i])
            score = -self.search(depth - 1, ply + 1, -beta, -max(alpha, best))
            pop(self.position)
            if score > best:
                best = score
                update_pv(self, ply, moves[i])
            if self.stopped or self.prunes and best >= beta:
                break
        return best


def minimax(position, limits, **options):
    return _search(False, position, limits, options)


def plain_alphabeta(position, limits, **options):
    return _search(True, position, limits, options)


def _search(bint prunes, position, limits, dict options not None):
    cdef Minimax search = Minimax()
    search.prunes = prunes
    search.begin(position, limits, options)
    search.set_limits(limits)
    if limits.depth and not (limits.nodes or limits.time or limits.clock):
        # A single pass, as a textbook counts it. That knows nothing until it ends, so if it is
        # asked sooner, a short search answers.
        search.first_depth = search.last_depth
        position, limits = search.position.copy(), limits.with_time(FALLBACK_SECONDS)
        options = options | {"stop": None, "progress": None}
        search.run_fallback = partial(_search, prunes, position, limits, options)
    return search.run()
