"""The exact result of a position, found by testing again and again whether a goal can be reached.

Each test is an alpha-beta search to the end of the game with a null window, and narrows the bounds
on the score, as in MTD(f). The game answers what it can by itself (`bounds`), and orders the
moves, with the help of a shallow search where much is at stake.

With a model that knows its own errors, selective searches come first. They trust a shallow search
that is far from the goal, each less than the one before, and leave their moves for the proof.

A game too long for that may still have a quick forced result. There the search stops at a horizon,
beyond which one side is taken to win. A goal that the other side reaches even so is proven.
"""

cimport cython
from libc.math cimport log2
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs

from plyground.games.bits cimport scramble
from plyground.games.evaluator cimport MAX_EVALUATION
from plyground.games.knowledge cimport ENDLESS, Bounds, knowledge_of
from plyground.games.position cimport MAX_MOVES, MAX_PLY, NO_MOVE, Move, pop, push, sign_of
from plyground.search.alphabeta.deepening cimport POLL_NODES, UNBOUNDED
from plyground.search.alphabeta.pvs cimport PVS
from plyground.search.alphabeta.move_ordering cimport defer_busy, move_to_front, sort_by
from plyground.search.alphabeta.tt cimport (
    Entry, TranspositionTable, prefetch_entry, probe, set_busy, store
)

from plyground.errors import PlygroundError
from plyground.search.limits import Limits
from plyground.search.result import Estimate, Solution

cdef enum:
    MAX_HORIZON = MAX_PLY - 32  # leaves room for a shallow search
    MAX_SHALLOW_DEPTH = 10
    MAX_DOUBT = 3

# The size of a position is log2 of the nodes that its proof is likely to take.
cdef double ETC_SIZE = 13  # from here up, every move is first looked up in the table
cdef double SHARING_SIZE = 14  # threads tell each other what they are on
cdef double SHALLOW_SIZE = 18  # the search that orders the moves
cdef double SIZE_PER_PLY = 2.4  # is a ply deeper for each step of this above it
cdef double PROBCUT_SIZE = 15  # a selective search may trust a shallow one
cdef double SELECTIVE_SIZE = 20  # a selective search saves the proof more than it costs
cdef double SIZE_PER_DOUBT = 5  # and so does a surer one for each step of this
cdef double MAX_SIZE = 41  # about a day

cdef double SHALLOW_WEIGHT = 0.7  # of a shallow score, beside the game's own priority
cdef int HOPELESS_POINTS = 8  # below the goal: the order of moves that bad does not matter
cdef int CLEAR_POINTS = 10  # from the goal, where a shorter search orders well enough

CONFIDENCES = (1, 0.99, 0.95, 0.8)  # by doubt
cdef double[MAX_DOUBT + 1] MARGINS = [0, 2.33, 1.645, 0.85]  # the same, in standard deviations
cdef double END_SPREAD = 1.5  # of the result about a shallow search, in the deepest one's spreads

cdef double CACHED_ENTRIES = 1 << 17  # So small a table is cheap, and may be more generous.
cdef double ENTRIES_PER_SECOND = 2e6
cdef double SHALLOW_ENTRIES_PER_NODE = 1.0 / 1024
cdef double MAX_SHALLOW_ENTRIES = 1 << 20
cdef double HORIZON_SECONDS = 2  # with no limit given, and no end in sight


cdef struct OpenTest:  # a goal that a thread is testing at some node
    uint64_t key
    int goal


@cython.final
cdef class Solver(PVS):
    cdef TranspositionTable proofs
    cdef double size_of_move
    cdef bint every_move, result_first, is_too_large

    cdef int doubt, least_doubt  # of the search under way, and of the last that is wanted
    cdef int64_t doubts  # the answers that have rested on a shallow search
    cdef int estimate, estimated_move, estimate_doubt  # of the last selective search to finish

    cdef int horizon
    cdef int beyond  # the first side's score there
    cdef uint64_t salt  # keeps what was found under one horizon from another

    cdef Move refutations[MAX_PLY]  # the killer moves of the proof
    cdef OpenTest open_tests[MAX_PLY]  # by ply; a key of 0 for one that is not shared
    cdef int answered  # the ply of one that another thread has settled meanwhile, or else MAX_PLY
    cdef int until_poll  # until the next poll

    cdef int64_t endgame_nodes  # those that the game's own `bounds` has gone through
    cdef int low, high  # what is proven at the root
    cdef int found  # the move that the last test there ended on
    cdef Move best[MAX_MOVES]
    cdef int best_count
    cdef bint is_complete

    cdef void work(self) noexcept nogil:
        cdef int top = self.knowledge.max_score
        self.low, self.high, self.answered = -top, top, MAX_PLY
        cdef int goal = self.search_selectively()
        if self.least_doubt and self.estimate_doubt:
            self.done.raised |= self.is_main
            return
        goal = 1 if self.result_first else goal
        while (self.low < self.high or not self.best_count) and not self.stopped:
            goal = self.narrow(min(max(goal, self.low + 1), self.high))
        if self.every_move:
            self.find_the_rest()
        self.is_complete = not self.stopped
        self.done.raised |= self.is_main

    cdef int search_selectively(self) noexcept nogil:
        """Estimates the score with less and less doubt, as far as that saves the proof time."""
        cdef int low, high, score, move, doubt = 0, top = self.knowledge.max_score
        cdef double spare = self.size() - SELECTIVE_SIZE
        if self.evaluator.spreads != NULL and top > 1 and not self.is_too_large:
            doubt = MAX_DOUBT * (spare >= 0)
        cdef int goal = 0 if self.result_first and not doubt else self.first_guess()
        while doubt >= max(self.least_doubt, 1) and spare >= SIZE_PER_DOUBT * (MAX_DOUBT - doubt):
            low, high, move, self.doubt = -top, top, NO_MOVE, doubt
            while low < high and not self.stopped:
                goal = min(max(goal, low + 1), high)
                score = self.test_goal(NO_MOVE, goal)
                if score >= goal:
                    low, goal, move = min(score, high), score + 1, self.found
                else:
                    high = goal = max(score, low)
            if not self.stopped and move != NO_MOVE:
                self.estimate, self.estimated_move, self.estimate_doubt = low, move, doubt
            goal, doubt = low, doubt - 1
        self.doubt = 0
        return goal

    cdef int first_guess(self) noexcept nogil:
        cdef int depth, guess = 0
        if self.knowledge.max_score > 1:
            for depth in range(1, min(self.shallow_depth(self.size()) + 4, MAX_SHALLOW_DEPTH)):
                guess = self.search(depth, 0, -UNBOUNDED, UNBOUNDED)
        return guess // self.knowledge.score_unit if abs(guess) <= MAX_EVALUATION else 0

    cdef int narrow(self, int goal) noexcept nogil:
        """Tests one goal at the root, and gives the next."""
        cdef int score = self.test_goal(NO_MOVE, goal)
        if self.stopped:
            return goal
        if score < goal:
            self.high = score
        else:
            self.low = score
        if score >= goal or self.high == -self.knowledge.max_score:
            self.best[0], self.best_count = self.found, 1
        return score + (score >= goal)

    cdef void find_the_rest(self) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i, low = self.low
        for i in range(self.copy_root_moves(moves, self.position.generate(moves))):
            if moves[i] == self.best[0] or self.stopped:
                continue
            if low == -self.knowledge.max_score or self.test_goal(moves[i], low) >= low:
                self.best[self.best_count] = moves[i]
                self.best_count += not self.stopped

    cdef int test_goal(self, int move, int goal) noexcept nogil:
        """A score at least `goal` that is proven reachable, or one below it that is the most."""
        cdef int score, horizon, worst = -sign_of(self.position.side) * self.knowledge.max_score
        if not self.is_too_large:
            return self.test_within(move, goal, MAX_PLY, 0)
        for horizon in range(1, MAX_HORIZON):
            score = self.test_within(move, goal, horizon, worst)
            if score >= goal or self.stopped:
                return score
            score = self.test_within(move, goal, horizon, -worst)
            if score < goal:
                return score
        self.stopped = True
        return 0

    cdef int test_within(self, int move, int goal, int horizon, int beyond) noexcept nogil:
        cdef int score
        self.horizon, self.beyond = horizon, beyond
        self.salt = scramble(2 * horizon + (beyond > 0))
        if move == NO_MOVE:
            return self.prove(0, goal)
        push(self.position, move)
        score = -self.prove(1, 1 - goal)
        pop(self.position)
        return score

    cdef int prove(self, int ply, int goal) noexcept nogil:
        self.nodes += 1
        self.until_poll -= 1
        if self.until_poll <= 0:
            self.poll_threads(ply)
        cdef Bounds bounds = self.knowledge.bounds(self.position, goal, &self.endgame_nodes)
        if ply and (bounds.low >= goal or bounds.high < goal):
            return bounds.low if bounds.low >= goal else bounds.high
        if ply >= self.horizon:
            return min(max(sign_of(self.position.side) * self.beyond, bounds.low), bounds.high)
        cdef uint64_t key = self.knowledge.proof_key(self.position) ^ self.salt
        cdef Entry entry = Entry(bounds.low, bounds.high, NO_MOVE, 0, 0)
        cdef bint is_restricted = ply == 0 and self.root_count
        key += is_restricted  # Then its bounds do not hold for the whole position.
        if probe(self.proofs, key, &entry) and entry.doubt > self.doubt:
            entry.low, entry.high, entry.doubt = bounds.low, bounds.high, 0
        if ply and (entry.low >= goal or entry.high < goal):
            self.doubts += entry.doubt
            return entry.low if entry.low >= goal else entry.high
        cdef int verdict
        if self.doubt and ply and (verdict := self.predict(ply, goal)):
            self.doubts += 1
            return goal if verdict > 0 else goal - 1
        cdef Move* moves = self.moves[ply]
        cdef int count = self.position.generate(moves)
        if is_restricted:
            count = self.copy_root_moves(moves, count)
        else:
            count = self.knowledge.prune(self.position, moves, count)
        return self.prove_moves(ply, goal, key, count, &entry)

    cdef int predict(self, int ply, int goal) noexcept nogil:
        """ProbCut: 1 or -1 if a shallow search is so far above or below `goal` as to settle it."""
        cdef int remaining = self.knowledge.remaining(self.position)
        if self.size_of_move * remaining < PROBCUT_SIZE:
            return 0
        cdef int depth = max(remaining // 4 * 2 - 4, 0) + remaining % 2
        cdef int margin = <int>(END_SPREAD * MARGINS[self.doubt] * self.spread(remaining))
        cdef int wanted = goal * self.knowledge.score_unit
        cdef int lead = self.evaluate() - wanted
        return self.probcut(depth, ply, wanted, margin, lead) if 2 * abs(lead) >= margin else 0

    cdef int prove_moves(
        self, int ply, int goal, uint64_t key, int count, Entry* entry
    ) noexcept nogil:
        cdef Move* moves = self.moves[ply]
        cdef double size = self.size()
        cdef int64_t doubts = self.doubts
        cdef int i, score, best = -UNBOUNDED, best_move = NO_MOVE, fresh = count
        cdef int wanted = self.root_moves[0] if ply == 0 and self.root_count else NO_MOVE
        wanted = wanted if entry.move == NO_MOVE else entry.move
        cdef int front = move_to_front(moves, 0, count, wanted)
        cdef bint is_shared = self.proofs.busy != NULL and size >= SHARING_SIZE
        self.open_tests[ply] = OpenTest(key if is_shared and ply else 0, goal)
        for i in range(count):
            if i == front and i < count - 1:
                self.order(moves + i, count - i, ply, goal, size)
            if is_shared and i:
                fresh = defer_busy(self.proofs, key, moves, i, fresh)
                set_busy(self.proofs, key, moves[i], True)
            push(self.position, moves[i])
            score = -self.prove(ply + 1, 1 - goal)
            pop(self.position)
            if is_shared and i:
                set_busy(self.proofs, key, moves[i], False)
            if self.stopped or self.answered < ply:
                return 0
            if self.answered == ply:
                self.answered = MAX_PLY
                return self.prove(ply, goal)
            if score > best:
                best, best_move = score, moves[i]
                if best >= goal:
                    self.refutations[ply] = best_move
                    break
        if entry.doubt or self.doubts != doubts:  # Such bounds need not agree with each other.
            entry.low, entry.high = -self.knowledge.max_score, self.knowledge.max_score
        if best >= goal:
            entry.low, entry.move = best, best_move
        else:
            entry.high = best
        entry.doubt = self.doubt if self.doubts != doubts else 0
        entry.depth = max(1, min(<int>(4 * size), 255))
        store(self.proofs, key, entry[0])
        if ply == 0:
            self.found = best_move
        return best

    cdef void order(self, Move* moves, int count, int ply, int goal, double size) noexcept nogil:
        cdef int sort_keys[MAX_MOVES]
        cdef uint64_t keys[MAX_MOVES]
        cdef Entry entry
        cdef int i
        cdef bint looks_up = size >= ETC_SIZE
        cdef bint shallow = size >= self.knowledge.evaluated_size and not self.is_too_large
        for i in range(count):
            sort_keys[i] = self.knowledge.proof_priority(self.position, moves[i])
            sort_keys[i] += self.knowledge.killer_priority * (moves[i] == self.refutations[ply])
            if looks_up:
                push(self.position, moves[i])
                keys[i] = self.knowledge.proof_key(self.position) ^ self.salt
                prefetch_entry(self.proofs, keys[i])
                pop(self.position)
        for i in range(count if looks_up else 0):
            if probe(self.proofs, keys[i], &entry) and -entry.high >= goal:
                sort_keys[i], shallow = 2 * UNBOUNDED, False  # it is known to do
        cdef int score, depth = self.shallow_depth(size), unit = self.knowledge.score_unit
        cdef int most = UNBOUNDED  # that a reply's score can count for
        if shallow and self.knowledge.max_score > 1:
            most = (HOPELESS_POINTS - goal) * unit
            score = self.evaluate() if depth else 0
            depth = max(depth - 2 * (abs(score - goal * unit) > CLEAR_POINTS * unit), 0)
        for i in range(count if shallow else 0):
            push(self.position, moves[i])
            score = self.search(depth, ply + 1, -UNBOUNDED, most)
            sort_keys[i] -= <int>(SHALLOW_WEIGHT * min(score, most))
            pop(self.position)
        sort_by(sort_keys, moves, count)

    cdef inline int shallow_depth(self, double size) noexcept nogil:
        return min(max(<int>((size - SHALLOW_SIZE) / SIZE_PER_PLY), 0), MAX_SHALLOW_DEPTH)

    cdef inline double size(self) noexcept nogil:
        return self.size_of_move * self.knowledge.remaining(self.position)

    cdef void poll_threads(self, int ply) noexcept nogil:
        cdef Entry entry
        cdef OpenTest* test
        cdef int above
        self.until_poll = POLL_NODES // 4
        self.poll()
        self.stopped |= self.nodes + self.endgame_nodes >= self.max_nodes
        for above in range(min(ply, self.answered) if self.proofs.busy != NULL else 0):
            test = &self.open_tests[above]
            if test.key and probe(self.proofs, test.key, &entry):
                if entry.doubt <= self.doubt and not entry.low < test.goal <= entry.high:
                    self.answered = above
                    return

    cdef object report(self):
        cdef Solver each
        nodes = sum([each.nodes + each.endgame_nodes for each in (self, *self.helpers)])
        best = tuple(sorted([self.best[i] for i in range(self.best_count)]))
        estimate = None
        if self.estimate_doubt and not self.is_complete:
            score = min(max(self.estimate, self.low), self.high)
            estimate = Estimate(score, self.estimated_move, CONFIDENCES[self.estimate_doubt])
        seconds = self.seconds()
        return Solution(self.low, self.high, best, self.is_complete, nodes, seconds, estimate)


def solve(
    position, limits=Limits(), *, bint every_move=False, bint result_first=False, threads=1,
    double confidence=1, **options
):
    cdef Solver each, solver = Solver()
    if knowledge_of(position).max_score == 1:  # A model finds the likelier win, not the quicker.
        options["evaluator"] = None
    solver.begin(position, limits, options)
    solver.set_limits(limits)
    if solver.knowledge.max_score == 0:
        raise PlygroundError(
            f"{position.spec} cannot be solved: under its rules, the players agree on the count"
        )
    cdef int remaining = solver.knowledge.remaining(solver.position)
    cdef double size_of_move = log2(solver.knowledge.proof_growth)
    cdef bint is_too_large = remaining == ENDLESS or remaining * size_of_move > MAX_SIZE
    if is_too_large and not (limits.time or limits.clock):
        solver.deadline = solver.started + HORIZON_SECONDS
    cdef int64_t max_nodes = solver.max_nodes or 1 << 62
    cdef double effort = min(2 ** min(remaining * size_of_move, MAX_SIZE), 4.0 * max_nodes)
    cdef double max_entries = ENTRIES_PER_SECOND * (solver.deadline - solver.started)
    solver.make_helpers(threads)
    cdef TranspositionTable proofs = TranspositionTable(), shallow = TranspositionTable()
    cdef double entries = effort * solver.knowledge.stored_share
    entries = max(entries, min(effort / 8, CACHED_ENTRIES))
    proofs.allocate(min(entries, max_entries), bool(solver.helpers))
    max_entries = min(max_entries, MAX_SHALLOW_ENTRIES)
    shallow.allocate(min(effort * SHALLOW_ENTRIES_PER_NODE, max_entries), False)
    for each in (solver, *solver.helpers):
        each.proofs, each.tt, each.max_nodes = proofs, shallow, max_nodes
        each.size_of_move, each.is_too_large = size_of_move, is_too_large
        each.every_move, each.result_first = every_move, result_first
        each.poll_mask = solver.poll_mask
        each.least_doubt = sum([share >= confidence for share in CONFIDENCES[1:]])
    return solver.run()
