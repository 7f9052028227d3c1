"""Alpha-beta with a transposition table and move ordering, over a game's promising moves.

It is a principal-variation search: after the first move, it asks of each only whether it is better.
"""

cimport cython
from libc.limits cimport INT_MAX
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs

from plyground.games.position cimport MAX_EVALUATION, NO_MOVE, learned, pop, push, sign_of
from plyground.games.rng cimport Rng, shuffle
from plyground.search.control cimport checked_count
from plyground.search.deepening cimport (
    SLOWEST_WIN,
    UNBOUNDED,
    Branch,
    expect,
    final_score,
    visit,
)
from plyground.search.ordering cimport promote, put_off_busy, sort_by
from plyground.search.table cimport Entry, recall, remember, set_busy

cdef enum:
    CERTAIN = 255  # the depth of a score that rests on no evaluation
    SHARED_DEPTH = 3  # below it, telling other threads what one is on costs more than it saves
    SELECTIVE_DEPTH = 4
    MODEL_DEPTH = 3  # from here up, a model helps to order the moves
    MODEL_PRIORITY = 4  # of its units, to one of the game's priority
    PRIORITY_UNIT = 1 << 10
    HISTORY_LIMIT = 4 * PRIORITY_UNIT  # so history decides only between moves that look alike
    HISTORY_MEMORY = 256  # about how many shallow cut-offs it takes to change its mind

cdef double SPREADS = 1.3  # ProbCut's margin; less sees further, and overlooks more
cdef double MOST_ENTRIES = 1 << 22  # 64 MB
cdef double ENTRIES_A_SECOND = 2e6
cdef double ENTRIES_AT_ROOT = 16
cdef double ENTRY_GROWTH = 4  # for each ply


@cython.auto_pickle(False)
cdef class Ordered(Deepening):
    def __cinit__(self):
        cdef int ply
        self.prunes = True
        for ply in range(MAX_PLY):
            self.killers[ply] = NO_MOVE

    cdef void reorder_root(self, int best) noexcept nogil:
        cdef Branch branch = self.branches[best]
        cdef int i
        for i in range(best, 0, -1):
            self.branches[i] = self.branches[i - 1]
        self.branches[0] = branch

    cdef int search_branch(self, int depth, int alpha) noexcept nogil:
        cdef int score
        if depth and alpha > -UNBOUNDED:
            score = -self.search(depth, 1, -alpha - 1, -alpha)
            if score <= alpha:
                return score
        return Deepening.search_branch(self, depth, alpha)

    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        visit(self, ply)
        if self.position.is_over():
            return final_score(self, ply)
        if depth == 0 and (self.position.is_quiet() or ply == MAX_PLY - 1):
            self.guesses += 1
            if self.position.weights != NULL:
                return learned(self.position)
            return sign_of(self.position.side) * self.position.judge()
        depth = max(depth, 1)
        cdef uint64_t key = self.position.hash()
        cdef Entry entry = Entry(0, 0, NO_MOVE, 0)
        cdef int low, high
        # Only a null window is settled from the table, so that the expected line stays whole.
        if recall(self.table, key, &entry) and entry.depth >= depth and beta == alpha + 1:
            low, high = shifted(entry.low, -ply), shifted(entry.high, -ply)
            if low >= beta or high <= alpha:
                self.guesses += entry.depth != CERTAIN
                return low if low >= beta else high
        cdef int verdict
        if depth >= SELECTIVE_DEPTH and beta == alpha + 1 and self.position.spread:
            if verdict := self.probable_cut(depth, ply, beta):
                return beta if verdict > 0 else alpha
        cdef int64_t guesses = self.guesses
        cdef int score = self.search_moves(depth, ply, alpha, beta, entry.move)
        if not self.stopped:
            entry.low = shifted(score, ply) if score > alpha else -UNBOUNDED
            entry.high = shifted(score, ply) if score < beta else UNBOUNDED
            if score > alpha or entry.move == NO_MOVE:
                entry.move = self.lines[ply].moves[0]
            entry.depth = CERTAIN if self.guesses == guesses else depth
            remember(self.table, key, entry)
        return score

    cdef int probable_cut(self, int depth, int ply, int beta) noexcept nogil:
        """ProbCut: 1 or -1 if a shallow search is so far above or below `beta` as to settle it."""
        cdef int shallow = depth // 4 * 2 - 2 + depth % 2, verdict = 0
        cdef int margin = <int>(SPREADS * self.position.spread * sqrt((depth - shallow) / 4.0))
        cdef int above = beta + margin, below = beta - margin, guess = learned(self.position)
        if abs(beta) >= MAX_EVALUATION:
            return 0
        if guess >= beta:
            verdict = self.search(shallow, ply, above - 1, above) >= above
        else:
            verdict = -(self.search(shallow, ply, below - 1, below) < below)
        self.guesses += verdict != 0
        self.lines[ply].length = 0
        return verdict

    cdef int search_moves(
        self, int depth, int ply, int alpha, int beta, int known_move
    ) noexcept nogil:
        cdef Move* moves = self.moves[ply]
        cdef int count = self.position.keep_needed(moves, self.position.generate_promising(moves))
        cdef int i, score = 0, best = -UNBOUNDED, fresh = count
        cdef int front = promote(moves, 0, count, known_move)
        cdef bint shares = self.table.busy != NULL and depth >= SHARED_DEPTH
        cdef uint64_t key = self.position.hash() if shares else 0
        if not shares:
            front = promote(moves, front, count, self.killers[ply])
        for i in range(count):
            if i == front:  # most nodes that cut off have done so by now, and need no sort
                self.sort(moves + i, count - i, depth)
            if shares and i:
                fresh = put_off_busy(self.table, key, moves, i, fresh)
                set_busy(self.table, key, moves[i], True)
            push(self.position, moves[i])
            if i and depth > 1:
                score = -self.search(depth - 1, ply + 1, -alpha - 1, -alpha)
            if i == 0 or depth == 1 or alpha < score < beta:
                score = -self.search(depth - 1, ply + 1, -beta, -alpha)
            pop(self.position)
            if shares and i:
                set_busy(self.table, key, moves[i], False)
            if score > best:
                best, alpha = score, max(alpha, score)
                expect(self, ply, moves[i])
            if self.stopped or best >= beta:
                self.reward(moves, i, depth, ply)
                break
        return best

    cdef void sort(self, Move* moves, int count, int depth) noexcept nogil:
        """Just above the leaves, a game's priority costs about as much as trying the move."""
        cdef int i
        for i in range(count):
            self.merits[i] = self.history[self.position.side][moves[i]]
            if depth >= MODEL_DEPTH and self.position.weights != NULL:
                push(self.position, moves[i])
                self.merits[i] -= PRIORITY_UNIT // MODEL_PRIORITY * learned(self.position)
                pop(self.position)
            if depth > 1:
                self.merits[i] += PRIORITY_UNIT * self.position.priority(moves[i])
        sort_by(self.merits, moves, count)

    cdef void reward(self, const Move* moves, int last, int depth, int ply) noexcept nogil:
        """The move at `last` has cut off, where those before it did not."""
        cdef int* history = self.history[self.position.side]
        cdef int i, weight = min(depth * depth + 1, HISTORY_MEMORY // 2)
        self.killers[ply] = moves[last]
        for i in range(last + 1):
            history[moves[i]] += (
                (HISTORY_LIMIT * (i == last) - history[moves[i]]) * weight // HISTORY_MEMORY
            )


cdef inline int shifted(int score, int plies) noexcept nogil:
    """The table counts the distance of a win from the position itself, a search from its root."""
    if score >= SLOWEST_WIN:
        return score + plies
    return score - plies if score <= -SLOWEST_WIN else score


def alphabeta(
    position, Rng rng not None, *,
    depth=None, time=None, nodes=None, threads=1, moves=None, stop=None, progress=None,
):
    cdef Ordered each, search = Ordered()
    search.begin(position, time, stop, progress)
    search.confine(moves)
    search.scale = search.position.judgement_scale
    search.limit_depth(depth)
    if nodes is not None:
        search.most_nodes = checked_count("nodes", nodes, 1, INT_MAX)
    # Chance decides between moves that look alike, so that games differ.
    if search.root_count == 0:
        search.root_count = search.position.generate_promising(search.root_moves)
    shuffle(rng, search.root_moves, search.root_count)
    search.sort(search.root_moves, search.root_count, MAX_PLY)
    search.recruit(threads)
    cdef Table table = Table()
    cdef double entries = min(
        MOST_ENTRIES,
        ENTRIES_AT_ROOT * ENTRY_GROWTH ** search.last_depth,
        ENTRIES_A_SECOND * (search.deadline - search.started),
        search.most_nodes or MOST_ENTRIES,
    )
    table.allocate(entries, bool(search.helpers))
    for each in (search, *search.helpers):
        each.table, each.first_depth, each.last_depth = table, 1, search.last_depth
    return search.run()
