"""Alpha-beta with a transposition table and move ordering, over a game's promising moves.

It is a principal-variation search: after the first move, it asks of each only whether it is better.
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs, calloc, free

from plyground.games.evaluator cimport (
    CUT_DEPTHS, CUT_STAGE_MOVES, CUT_STAGES, MAX_EVALUATION, Evaluator
)
from plyground.games.position cimport NO_MOVE, pop, push
from plyground.games.rng cimport Rng, shuffle
from plyground.search.alphabeta.deepening cimport (
    SLOWEST_WIN, UNBOUNDED, RootMove, count_node, final_score, update_pv
)
from plyground.search.alphabeta.move_ordering cimport defer_busy, move_to_front, sort_by
from plyground.search.alphabeta.tt cimport Entry, TableCache, prefetch_entry, probe, set_busy, store

cdef enum:
    CERTAIN = 255  # the depth of a score that rests on no evaluation
    SHARED_DEPTH = 3  # below it, telling other threads what one is on costs more than it saves
    CACHED_SCORES = 1 << 15
    PROBCUT_DEPTH = 4
    FIRST_MOVES = 3  # where late moves are reduced, these and depth squared more are searched
    MODEL_DEPTH = 3  # from here up, a model helps to order the moves
    PRIORITY_UNIT = 1 << 10
    SCORE_PRIORITY = PRIORITY_UNIT // 4  # for each unit of a model's score
    HISTORY_LIMIT = 4 * PRIORITY_UNIT  # so history decides only between moves that look alike
    HISTORY_MEMORY = 256  # about how many shallow cut-offs it takes to change its mind

cdef double PROBCUT_MARGIN = 1.3  # in a model's one spread; less sees further, and overlooks more
# Multi-ProbCut's margins, in the spreads of each depth and stage. Both grow with the depth, or a
# long search would go ever deeper along the same few lines, and be no stronger.
cdef double SHALLOW_MARGIN = 1.0, SHALLOW_MARGIN_PER_PLY = 1.0 / 32  # for the shallow search
cdef double STATIC_MARGIN_PER_PLY = 0.8  # for the evaluation, to do without that search
cdef double HOPEFUL_MARGIN = 0.25  # for the evaluation, to make that search worth trying
cdef double MAX_ENTRIES = 1 << 22  # 64 MB
cdef double ENTRIES_PER_SECOND = 2e6
cdef double ENTRIES_AT_ROOT = 16
cdef double ENTRY_GROWTH = 4  # for each ply


cdef class PVS(IterativeDeepening):
    def __cinit__(self):
        cdef int ply
        self.prunes = True
        for ply in range(MAX_PLY):
            self.killers[ply] = NO_MOVE

    def __dealloc__(self):
        free(self.scores)

    cdef Evaluator default_evaluator(self):
        game = self.position.game
        return (game.tuned_evaluator or game.evaluator)(self.position)

    cdef void reorder_root(self, int best) noexcept nogil:
        cdef RootMove root_move = self.current[best]
        cdef int i
        for i in range(best, 0, -1):
            self.current[i] = self.current[i - 1]
        self.current[0] = root_move

    cdef int search_root_move(self, int depth, int alpha) noexcept nogil:
        cdef int score
        self.root_index = self.root_index + 1 if alpha > -UNBOUNDED else 0
        if depth and alpha > -UNBOUNDED:
            score = self.scout(depth, self.root_index // 2, 1, alpha)
            if score <= alpha:
                return score
            if not self.stopped:
                self.rising_score = score
        return IterativeDeepening.search_root_move(self, depth, alpha)

    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil:
        count_node(self, ply)
        if self.position.is_over():
            return final_score(self, ply)
        if depth == 0 and (self.knowledge.is_quiet(self.position) or ply == MAX_PLY - 1):
            self.evaluations += 1
            return self.evaluate()
        depth = max(depth, 1)
        cdef uint64_t key = self.position.hash()
        cdef Entry entry = Entry(0, 0, NO_MOVE, 0, 0)
        cdef int low, high, verdict = 0, lead = 0, spread = 0
        cdef double margin = 0
        cdef bint may_cut = depth > 1 and beta == alpha + 1 and abs(beta) < MAX_EVALUATION
        if may_cut and self.evaluator.spreads != NULL:
            prefetch_entry(self.tt, key)
            lead = self.evaluate() - beta
            spread = self.spread(depth)
            margin = (SHALLOW_MARGIN + SHALLOW_MARGIN_PER_PLY * depth) * spread
            if abs(lead) > (
                STATIC_MARGIN_PER_PLY * depth * spread if shallow_depth(depth) else margin
            ):
                self.evaluations += 1
                return beta if lead > 0 else alpha
        # Only a null window is settled from the table, so that the expected line stays whole.
        if probe(self.tt, key, &entry) and entry.depth >= depth and beta == alpha + 1:
            low, high = adjust_win(entry.low, -ply), adjust_win(entry.high, -ply)
            if low >= beta or high <= alpha:
                self.evaluations += entry.depth != CERTAIN
                return low if low >= beta else high
        if spread and shallow_depth(depth) and abs(lead) >= HOPEFUL_MARGIN * spread:
            verdict = self.probcut(shallow_depth(depth), ply, beta, margin, lead)
        elif may_cut and depth >= PROBCUT_DEPTH and self.evaluator.spread:
            verdict = self.single_probcut(depth, ply, beta)
        if verdict:
            return beta if verdict > 0 else alpha
        cdef int64_t evaluations = self.evaluations
        cdef int score = self.search_moves(depth, ply, alpha, beta, entry.move)
        if not self.stopped:
            entry.low = adjust_win(score, ply) if score > alpha else -UNBOUNDED
            entry.high = adjust_win(score, ply) if score < beta else UNBOUNDED
            if score > alpha or entry.move == NO_MOVE:
                entry.move = self.pv[ply].moves[0]
            entry.depth = CERTAIN if self.evaluations == evaluations else depth
            store(self.tt, key, entry)
        return score

    cdef int evaluate(self) noexcept nogil:
        """The evaluation, which is asked for again and again: to order, to cut, and at a leaf."""
        if self.scores == NULL and self.evaluator.is_slow:
            self.scores = <CachedScore*>calloc(CACHED_SCORES, sizeof(CachedScore))
        if self.scores == NULL:
            return self.evaluator.score(self.position)
        cdef uint64_t key = self.position.hash()
        cdef CachedScore* cached = &self.scores[key % CACHED_SCORES]
        if cached.check != key >> 32 | 1:
            cached[0] = CachedScore(key >> 32 | 1, self.evaluator.score(self.position))
        return cached.score

    cdef int spread(self, int depth) noexcept nogil:
        cdef int stage = self.knowledge.remaining(self.position) // CUT_STAGE_MOVES
        stage, depth = min(stage, CUT_STAGES - 1), min(depth, CUT_DEPTHS - 1)
        return self.evaluator.spreads[stage * CUT_DEPTHS + depth]

    cdef int single_probcut(self, int depth, int ply, int beta) noexcept nogil:
        """ProbCut for a model that has one spread, which is for a search four plies deeper."""
        cdef int shallow = depth // 4 * 2 - 2 + depth % 2
        cdef double margin = PROBCUT_MARGIN * self.evaluator.spread * sqrt((depth - shallow) / 4.0)
        return self.probcut(shallow, ply, beta, margin, self.evaluate() - beta)

    cdef int probcut(self, int depth, int ply, int beta, double margin, int lead) noexcept nogil:
        """1 or -1 if a shallow search is so far above or below `beta` as to settle it.

        It looks only on the side of `beta` that the evaluation's `lead` is on.
        """
        cdef int verdict, above = beta + <int>margin, below = beta - <int>margin
        if lead >= 0:
            verdict = self.search(depth, ply, above - 1, above) >= above
        else:
            verdict = -(self.search(depth, ply, below - 1, below) < below)
        self.evaluations += verdict != 0
        self.pv[ply].length = 0
        return verdict

    cdef int search_moves(
        self, int depth, int ply, int alpha, int beta, int tt_move
    ) noexcept nogil:
        cdef Move* moves = self.moves[ply]
        cdef int count = self.knowledge.generate_promising(self.position, moves)
        count = self.knowledge.prune(self.position, moves, count)
        cdef int i, score = 0, best = -UNBOUNDED, fresh = count
        cdef int front = move_to_front(moves, 0, count, tt_move)
        cdef bint is_shared = self.tt.busy != NULL and depth >= SHARED_DEPTH
        cdef uint64_t key = self.position.hash() if is_shared else 0
        cdef bint reduces = self.knowledge.reduces_late_moves
        # There, a forced reply costs no depth, so forcing lines are read much further.
        cdef int below = depth - (not (reduces and depth > 1 and count == 1))
        if not is_shared and self.evaluator.spreads == NULL:  # Such a model orders them better.
            front = move_to_front(moves, front, count, self.killers[ply])
        for i in range(count):
            if i == front:  # most nodes that cut off have done so by now, and need no sort
                self.sort(moves + i, count - i, depth)
            if reduces and i >= FIRST_MOVES + depth * depth and best > -SLOWEST_WIN:
                self.evaluations += 1  # The rest are taken to be no better.
                break
            if is_shared and i:
                fresh = defer_busy(self.tt, key, moves, i, fresh)
                set_busy(self.tt, key, moves[i], True)
            push(self.position, moves[i])
            if i and depth > 1:
                score = self.scout(below, i, ply + 1, alpha)
            if i == 0 or depth == 1 or alpha < score < beta:
                score = -self.search(below, ply + 1, -beta, -alpha)
            pop(self.position)
            if is_shared and i:
                set_busy(self.tt, key, moves[i], False)
            if score > best:
                best, alpha = score, max(alpha, score)
                update_pv(self, ply, moves[i])
            if self.stopped or best >= beta:
                self.update_history(moves, i, depth, ply)
                break
        return best

    cdef int scout(self, int depth, int index, int ply, int alpha) noexcept nogil:
        """Asks whether the move just made beats `alpha`. A late one gets a shorter search first."""
        cdef int score = alpha + 1, less = (index >= 2) + (index >= 5) + 2 * (index >= 10)
        if less and depth and self.knowledge.reduces_late_moves:
            score = -self.search(max(depth - less, 0), ply, -alpha - 1, -alpha)
        return -self.search(depth, ply, -alpha - 1, -alpha) if score > alpha else score

    cdef void sort(self, Move* moves, int count, int depth) noexcept nogil:
        """Orders the moves. Just above the leaves, a priority costs as much as a search."""
        cdef int i
        for i in range(count):
            self.keys[i] = self.history[self.position.side][moves[i]]
            if depth >= MODEL_DEPTH and self.evaluator.orders_moves:
                push(self.position, moves[i])
                self.keys[i] -= SCORE_PRIORITY * self.evaluate()
                pop(self.position)
            if depth > 1 or self.knowledge.reduces_late_moves:
                self.keys[i] += PRIORITY_UNIT * self.knowledge.priority(self.position, moves[i])
        sort_by(self.keys, moves, count)

    cdef void update_history(self, const Move* moves, int last, int depth, int ply) noexcept nogil:
        """Credits the move at `last`, which has cut off, and debits those before it."""
        cdef int* history = self.history[self.position.side]
        cdef int i, weight = min(depth * depth + 1, HISTORY_MEMORY // 2)
        self.killers[ply] = moves[last]
        for i in range(last + 1):
            history[moves[i]] += (
                (HISTORY_LIMIT * (i == last) - history[moves[i]]) * weight // HISTORY_MEMORY
            )


cpdef inline int shallow_depth(int depth) noexcept nogil:
    # It keeps the parity, as the side that moves last in a search looks better than it is.
    return max(depth - 2, 0) // 4 * 2 + depth % 2


cdef inline int adjust_win(int score, int plies) noexcept nogil:
    """Converts a win's distance between the table's, from the node, and that from the root."""
    if score >= SLOWEST_WIN:
        return score + plies
    return score - plies if score <= -SLOWEST_WIN else score


def pvs(position, limits, *, Rng rng not None, threads=1, TableCache reuse=None, **options):
    cdef PVS each, search = PVS()
    search.begin(position, limits, options)
    search.set_limits(limits)
    # Chance decides between moves that look alike, so that games differ.
    if search.root_count == 0:
        search.root_count = search.knowledge.generate_promising(search.position, search.root_moves)
    shuffle(rng, search.root_moves, search.root_count)
    cdef double entries = min(
        MAX_ENTRIES,
        ENTRIES_AT_ROOT * ENTRY_GROWTH ** search.last_depth,
        ENTRIES_PER_SECOND * (search.deadline - search.started),
        search.max_nodes or MAX_ENTRIES,
    )
    # A Python function may have changed since it gave the scores of the last move.
    if reuse is None or limits.depth or limits.nodes or search.evaluator.needs_gil:
        reuse = TableCache()
    subject = type(search.evaluator), search.position.arguments
    cdef TranspositionTable tt = reuse.table_for(subject, entries, threads != 1)
    search.tt = tt
    search.sort(search.root_moves, search.root_count, MAX_PLY)
    search.make_helpers(threads)
    search.keeps_unfinished = not (limits.nodes or search.full_window)
    for each in (search, *search.helpers):
        each.tt, each.poll_mask = tt, search.poll_mask
        each.first_depth, each.last_depth = 1, search.last_depth
    return search.run()
