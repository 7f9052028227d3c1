"""The exact result of a position, found by asking again and again whether a goal can be reached.

Each question is an alpha-beta search to the end of the game with a null window, and narrows the
bounds on the score. The game answers what it can by itself (`bounds`), and orders the moves, with
the help of a shallow search where much is at stake.

A game too long for that may still have a quick forced result. There the search stops at a horizon,
beyond which one side is taken to win. A goal that the other side reaches even so is proven.
"""

cimport cython
from libc.math cimport log2
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs

from plyground.games.bits cimport scramble
from plyground.games.position cimport (
    ENDLESS,
    MAX_EVALUATION,
    MAX_MOVES,
    MAX_PLY,
    NO_MOVE,
    Bounds,
    Move,
    pop,
    push,
    sign_of,
)
from plyground.search.control cimport check_can_move
from plyground.search.deepening cimport POLL_NODES, UNBOUNDED
from plyground.search.ordered cimport Ordered
from plyground.search.ordering cimport promote, put_off_busy, sort_by
from plyground.search.table cimport Entry, Table, fetch_early, recall, remember, set_busy

from plyground.errors import PlygroundError
from plyground.search.result import Solution

cdef enum:
    DEEPEST = MAX_PLY - 32  # leaves room for a shallow search
    DEEPEST_GLANCE = 10

# The size of a position is log2 of the nodes that its proof is likely to take.
cdef double LOOKING_SIZE = 13  # from here up, every move is first looked up in the table
cdef double SHARING_SIZE = 14  # threads tell each other what they are on
cdef double GLANCING_SIZE = 16  # a shallow search helps to order the moves
cdef double SIZE_A_PLY = 2.4  # and is a ply deeper for each step of this
cdef double LARGEST = 41  # about a day

cdef double ENTRIES_A_NODE = 1.0 / 128
cdef double ENTRIES_A_SECOND = 2e6
cdef double GLANCE_ENTRIES_A_NODE = 1.0 / 1024
cdef double MOST_GLANCE_ENTRIES = 1 << 20
cdef double HORIZON_SECONDS = 2  # with no limit given, and no end in sight


cdef struct Question:  # one that a thread is working on
    uint64_t key
    int goal


@cython.final
@cython.auto_pickle(False)
cdef class Solver(Ordered):
    cdef Table proofs
    cdef double size_of_move
    cdef bint every_move, result_first, is_too_large

    cdef int horizon
    cdef int beyond  # the first side's score there
    cdef uint64_t salt  # keeps what was found under one horizon from another

    cdef Question questions[MAX_PLY]  # by ply; a key of 0 for one that is not shared
    cdef int answered  # the ply of one that another thread has settled meanwhile, or else MAX_PLY
    cdef int turns  # until the next poll

    cdef int low, high  # what is proven at the root
    cdef int found  # the move that the last question there ended on
    cdef Move best[MAX_MOVES]
    cdef int best_count
    cdef bint is_complete

    cdef void work(self) noexcept nogil:
        cdef int top = self.position.top_score
        cdef int goal = 1 if self.result_first else self.first_guess()
        self.low, self.high, self.answered = -top, top, MAX_PLY
        while (self.low < self.high or not self.best_count) and not self.stopped:
            goal = self.narrow(min(max(goal, self.low + 1), self.high))
        if self.every_move:
            self.find_the_rest()
        self.is_complete = not self.stopped
        self.done.raised |= self.leads

    cdef int first_guess(self) noexcept nogil:
        cdef int depth, guess = 0
        if self.position.top_score > 1:
            for depth in range(1, min(self.glance_depth(self.size()) + 4, DEEPEST_GLANCE)):
                guess = self.search(depth, 0, -UNBOUNDED, UNBOUNDED)
        return guess // self.position.score_unit if abs(guess) <= MAX_EVALUATION else 0

    cdef int narrow(self, int goal) noexcept nogil:
        """Asks one question at the root, and gives the next."""
        cdef int score = self.ask(NO_MOVE, goal)
        if self.stopped:
            return goal
        if score < goal:
            self.high = score
        else:
            self.low = score
        if score >= goal or self.high == -self.position.top_score:
            self.best[0], self.best_count = self.found, 1
        return score + (score >= goal)

    cdef void find_the_rest(self) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i
        for i in range(self.narrow_root(moves, self.position.generate(moves))):
            if moves[i] == self.best[0] or self.stopped:
                continue
            if self.low == -self.position.top_score or self.ask(moves[i], self.low) >= self.low:
                self.best[self.best_count] = moves[i]
                self.best_count += not self.stopped

    cdef int ask(self, int move, int goal) noexcept nogil:
        """A score at least `goal` that is proven reachable, or one below it that is the most."""
        cdef int score, horizon, worst = -sign_of(self.position.side) * self.position.top_score
        if not self.is_too_large:
            return self.ask_within(move, goal, MAX_PLY, 0)
        for horizon in range(1, DEEPEST):
            score = self.ask_within(move, goal, horizon, worst)
            if score >= goal or self.stopped:
                return score
            score = self.ask_within(move, goal, horizon, -worst)
            if score < goal:
                return score
        self.stopped = True
        return 0

    cdef int ask_within(self, int move, int goal, int horizon, int beyond) noexcept nogil:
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
        self.turns -= 1
        if self.turns <= 0:
            self.look_around(ply)
        cdef Bounds bounds = self.position.bounds(goal)
        if ply and (bounds.low >= goal or bounds.high < goal):
            return bounds.low if bounds.low >= goal else bounds.high
        if ply >= self.horizon:
            return min(max(sign_of(self.position.side) * self.beyond, bounds.low), bounds.high)
        cdef uint64_t key = self.position.proof_key() ^ self.salt
        cdef Entry entry = Entry(bounds.low, bounds.high, NO_MOVE, 0)
        fetch_early(self.proofs, key)
        cdef Move* moves = self.moves[ply]
        cdef int count = self.position.generate(moves)
        if ply == 0 and self.root_count:
            count = self.narrow_root(moves, count)
            key += 1  # its bounds do not hold for the whole position
        else:
            count = self.position.keep_needed(moves, count)
        if recall(self.proofs, key, &entry) and ply and (entry.low >= goal or entry.high < goal):
            return entry.low if entry.low >= goal else entry.high
        return self.prove_moves(ply, goal, key, count, &entry)

    cdef int prove_moves(
        self, int ply, int goal, uint64_t key, int count, Entry* entry
    ) noexcept nogil:
        cdef Move* moves = self.moves[ply]
        cdef double size = self.size()
        cdef int i, score, best = -UNBOUNDED, best_move = NO_MOVE, fresh = count
        cdef int wanted = self.root_moves[0] if ply == 0 and self.root_count else NO_MOVE
        cdef int front = promote(moves, 0, count, wanted if entry.move == NO_MOVE else entry.move)
        cdef bint shares = self.proofs.busy != NULL and size >= SHARING_SIZE
        self.questions[ply] = Question(key if shares and ply else 0, goal)
        for i in range(count):
            if i == front and i < count - 1:
                self.order(moves + i, count - i, ply, goal, size)
            if shares and i:
                fresh = put_off_busy(self.proofs, key, moves, i, fresh)
                set_busy(self.proofs, key, moves[i], True)
            push(self.position, moves[i])
            score = -self.prove(ply + 1, 1 - goal)
            pop(self.position)
            if shares and i:
                set_busy(self.proofs, key, moves[i], False)
            if self.stopped or self.answered < ply:
                return 0
            if self.answered == ply:
                self.answered = MAX_PLY
                return self.prove(ply, goal)
            if score > best:
                best, best_move = score, moves[i]
                if best >= goal:
                    break
        if best >= goal:
            entry.low, entry.move = best, best_move
        else:
            entry.high = best
        entry.depth = max(1, min(<int>(4 * size), 255))
        remember(self.proofs, key, entry[0])
        if ply == 0:
            self.found = best_move
        return best

    cdef void order(self, Move* moves, int count, int ply, int goal, double size) noexcept nogil:
        cdef int merits[MAX_MOVES]
        cdef uint64_t keys[MAX_MOVES]
        cdef Entry entry
        cdef int i
        cdef bint looks_up = size >= LOOKING_SIZE
        cdef bint glances = size >= GLANCING_SIZE and not self.is_too_large
        for i in range(count):
            merits[i] = self.position.proof_priority(moves[i])
            if looks_up:
                push(self.position, moves[i])
                keys[i] = self.position.proof_key() ^ self.salt
                fetch_early(self.proofs, keys[i])
                pop(self.position)
        for i in range(count if looks_up else 0):
            if recall(self.proofs, keys[i], &entry) and -entry.high >= goal:
                merits[i], glances = 2 * UNBOUNDED, False  # it is known to do
        for i in range(count if glances else 0):
            push(self.position, moves[i])
            merits[i] -= self.search(self.glance_depth(size), ply + 1, -UNBOUNDED, UNBOUNDED)
            pop(self.position)
        sort_by(merits, moves, count)

    cdef inline int glance_depth(self, double size) noexcept nogil:
        return min(max(<int>((size - GLANCING_SIZE) / SIZE_A_PLY), 0), DEEPEST_GLANCE)

    cdef inline double size(self) noexcept nogil:
        return self.size_of_move * self.position.remaining()

    cdef void look_around(self, int ply) noexcept nogil:
        cdef Entry entry
        cdef Question* question
        cdef int above
        self.turns = POLL_NODES // 4
        self.poll()
        self.stopped |= self.nodes + self.position.looked_at >= self.most_nodes
        for above in range(min(ply, self.answered) if self.proofs.busy != NULL else 0):
            question = &self.questions[above]
            if question.key and recall(self.proofs, question.key, &entry):
                if entry.low >= question.goal or entry.high < question.goal:
                    self.answered = above
                    return

    cdef object report(self):
        cdef Solver each
        nodes = sum([each.nodes + each.position.looked_at for each in (self, *self.helpers)])
        best = tuple(sorted([self.best[i] for i in range(self.best_count)]))
        return Solution(self.low, self.high, best, self.is_complete, nodes, self.seconds())


def solve(
    position, *,
    bint every_move=False, bint result_first=False, nodes=None, time=None, threads=1,
    moves=None, stop=None, progress=None,
):
    cdef Solver each, solver = Solver()
    solver.begin(position, time, stop, progress)
    check_can_move(solver.position)
    if solver.position.top_score == 0:
        raise PlygroundError(
            f"{position.spec} cannot be solved: under its rules, the players agree on the count"
        )
    solver.confine(moves)
    cdef int remaining = solver.position.remaining()
    cdef double size_of_move = log2(solver.position.proof_growth)
    cdef bint is_too_large = remaining == ENDLESS or remaining * size_of_move > LARGEST
    if is_too_large and time is None:
        solver.deadline = solver.started + HORIZON_SECONDS
    cdef int64_t most_nodes = 1 << 62 if nodes is None else nodes
    cdef double effort = min(2 ** min(remaining * size_of_move, LARGEST), 4.0 * most_nodes)
    cdef double most_entries = ENTRIES_A_SECOND * (solver.deadline - solver.started)
    solver.recruit(threads)
    cdef Table proofs = Table(), glances = Table()
    proofs.allocate(min(effort * ENTRIES_A_NODE, most_entries), bool(solver.helpers))
    glances.allocate(min(effort * GLANCE_ENTRIES_A_NODE, most_entries, MOST_GLANCE_ENTRIES), False)
    for each in (solver, *solver.helpers):
        each.proofs, each.table, each.most_nodes = proofs, glances, most_nodes
        each.size_of_move, each.is_too_large = size_of_move, is_too_large
        each.every_move, each.result_first = every_move, result_first
    solver.work_together()
    return solver.finish()
