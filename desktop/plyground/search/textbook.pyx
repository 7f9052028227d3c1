"""Minimax, and alpha-beta with no table, ordering or selectivity, both in negamax form."""

cimport cython

from plyground.games.position cimport Move, learned, pop, push, sign_of
from plyground.search.deepening cimport UNBOUNDED, Deepening, expect, final_score, visit

from functools import partial

GLANCE_SECONDS = 0.01


@cython.final
@cython.auto_pickle(False)
cdef class Textbook(Deepening):
    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        visit(self, ply)
        if depth == 0:
            if self.position.is_over():
                return final_score(self, ply)
            self.guesses += 1
            if self.position.weights != NULL:
                return learned(self.position)
            return sign_of(self.position.side) * self.position.evaluate()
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
                expect(self, ply, moves[i])
            if self.stopped or self.prunes and best >= beta:
                break
        return best


def minimax(position, *, depth=None, time=None, moves=None, stop=None, progress=None):
    return _search(False, position, depth, time, moves, stop, progress)


def plain_alphabeta(position, *, depth=None, time=None, stop=None, progress=None):
    return _search(True, position, depth, time, None, stop, progress)


def _search(bint prunes, position, depth, time, moves, stop, progress):
    cdef Textbook search = Textbook()
    search.prunes = prunes
    search.begin(position, time, stop, progress)
    search.confine(moves)
    search.limit_depth(depth)
    if depth is not None and time is None:
        # A single pass, as a textbook counts it. That knows nothing until it ends, so if it is
        # asked sooner, a short search answers.
        search.first_depth = search.last_depth
        search.take_glance = partial(
            _search, prunes, search.position.copy(), depth, GLANCE_SECONDS, moves, None, None
        )
    return search.run()
