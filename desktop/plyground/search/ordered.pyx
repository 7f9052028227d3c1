"""Alpha-beta with a transposition table and move ordering, over a game's sensible moves."""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free

from plyground.games.position cimport MAX_MOVES, MAX_PLY, NO_MOVE, Move, pop, push
from plyground.games.rng cimport Rng, shuffle
from plyground.search.deepening cimport (
    UNBOUNDED,
    Branch,
    Deepening,
    expect,
    leaf_score,
    visit,
)
from plyground.search.ordering cimport promote, sort_by_priority
from plyground.search.table cimport CERTAIN, ENTRIES, Entry, bounds_of, settles, shifted, slot


@cython.final
@cython.auto_pickle(False)
cdef class Ordered(Deepening):
    cdef Rng rng
    cdef Entry* table
    cdef Move killers[MAX_PLY]  # the last move that cut off at each ply
    cdef int priorities[MAX_MOVES]

    def __cinit__(self):
        cdef int ply
        self.prunes = True
        for ply in range(MAX_PLY):
            self.killers[ply] = NO_MOVE
        self.table = <Entry*>calloc(ENTRIES, sizeof(Entry))
        if self.table == NULL:
            raise MemoryError

    def __dealloc__(self):
        with nogil:
            free(self.table)

    cdef int list_root(self, Move* moves) noexcept nogil:
        """Chance decides between moves that look alike, so that games differ."""
        cdef int count = self.narrow_root(moves, self.position.generate_sensible(moves))
        shuffle(self.rng, moves, count)
        sort_by_priority(self.position, moves, count, self.priorities)
        return count

    cdef void reorder_root(self, int best) noexcept nogil:
        cdef Branch branch = self.branches[best]
        cdef int i
        for i in range(best, 0, -1):
            self.branches[i] = self.branches[i - 1]
        self.branches[0] = branch

    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        visit(self, ply)
        if depth == 0 or self.position.is_over():
            return leaf_score(self, ply)
        cdef uint64_t key = self.position.hash()
        cdef Entry* entry = slot(self.table, key)
        cdef int score, known_move = NO_MOVE
        if entry.bounds and entry.key == key:
            known_move = entry.move
            score = shifted(entry.score, -ply)
            if entry.depth >= depth and settles(entry, score, alpha, beta):
                self.guesses += entry.depth != CERTAIN
                return score
        cdef int64_t guesses = self.guesses
        score = self.search_moves(depth, ply, alpha, beta, known_move)
        entry[0] = Entry(
            key,
            shifted(score, ply),
            self.lines[ply].moves[0],
            CERTAIN if self.guesses == guesses else depth,
            bounds_of(score, alpha, beta),
        )
        return score

    cdef int search_moves(
        self, int depth, int ply, int alpha, int beta, int known_move
    ) noexcept nogil:
        cdef Move* moves = self.moves[ply]
        cdef int i, score, best = -UNBOUNDED, count = self.position.generate_sensible(moves)
        cdef int front = promote(moves, 0, count, known_move)
        front = promote(moves, front, count, self.killers[ply])
        for i in range(count):
            if i == front:  # most nodes that cut off have done so by now, and need no sort
                sort_by_priority(self.position, moves + i, count - i, self.priorities)
            push(self.position, moves[i])
            score = -self.search(depth - 1, ply + 1, -beta, -max(alpha, best))
            pop(self.position)
            if score > best:
                best = score
                expect(self, ply, moves[i])
            if self.stopped or best >= beta:
                self.killers[ply] = moves[i]
                break
        return best


def alphabeta(
    position, Rng rng not None, *, depth=None, time=None, moves=None, stop=None, progress=None
):
    cdef Ordered search = Ordered()
    search.rng = rng
    search.begin(position, time, stop, progress)
    search.confine(moves)
    return search.run(depth, None)
