"""Monte Carlo tree search as a textbook has it: UCB1, and one new node for each random playout."""

cimport cython
from libc.math cimport log, sqrt
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from plyground.games.position cimport NO_MOVE, pop, push, sign_of
from plyground.games.rng cimport next_below
from plyground.search.control cimport check_can_move, checked_count

from threading import Thread

from plyground.errors import PlygroundError
from plyground.search.result import Candidate, SearchResult

cdef enum:
    POLL_SIMS = 16  # a few milliseconds on the largest boards
    LINE_LENGTH = 15  # how many of the expected replies are reported
    MEGABYTE = 1 << 20
    SLOW_TO_FREE = 16 << 20  # bytes; a full tree takes over 50 ms, and the answer must not wait
    TABULATED = 4096  # visit counts; in a small game, roots and logarithms would be half the work

MAX_SIMS = 1_000_000_000  # keeps a node's tallies within 32 bits
MAX_C = 100
MAX_MEMORY = 512  # megabytes
UCB1_C = sqrt(2)

cdef double[TABULATED] INVERSE_ROOTS, ROOTS_OF_LOGS
cdef int n
for n in range(1, TABULATED):
    INVERSE_ROOTS[n], ROOTS_OF_LOGS[n] = 1 / sqrt(n), sqrt(log(n))


@cython.auto_pickle(False)
cdef class Uct(Search):
    def __dealloc__(self):
        with nogil:
            free(self.pool)

    cdef object run(self, Rng rng, c, sims, memory):
        cdef int limit = MAX_SIMS if sims is None else checked_count("sims", sims, 1, MAX_SIMS)
        if not 0 <= c <= MAX_C:
            raise PlygroundError(f"c must be from 0 to {MAX_C}")
        check_can_move(self.position)
        self.rng = rng
        self.c = c
        memory = MAX_MEMORY if memory is None else checked_count("memory", memory, 1, MAX_MEMORY)
        self.allocate(limit, memory)
        with nogil:
            while self.nodes < limit and not self.stopped:
                self.simulate()
                self.nodes += 1
                if self.nodes % POLL_SIMS == 0:
                    self.poll()
        try:
            return self.finish()
        finally:
            if self.used * sizeof(Node) > SLOW_TO_FREE:
                Thread(target=_free_tree, args=(self,), name="tree sweeper", daemon=True).start()

    cdef int allocate(self, int sims, int memory) except -1:
        """One block, of which the system backs only the pages that the tree has reached."""
        cdef int64_t needed = 1 + (<int64_t>sims + 1) * (self.position.pass_move + 1)
        while self.pool == NULL:
            if memory == 0:
                raise MemoryError
            self.capacity = min(needed, <int64_t>(memory * (MEGABYTE // sizeof(Node))))
            self.pool = <Node*>malloc(self.capacity * sizeof(Node))
            memory //= 2
        self.pool[0] = Node(NO_MOVE, 0, 0, 0, 0, 0, 0, 0, 0)
        self.used = 1
        self.path[0] = self.pool
        return 0

    cdef void simulate(self) noexcept nogil:
        cdef int result
        self.depth = 0
        self.descend()
        if self.position.is_over():
            self.playout.length = 0
            result = self.position.result()
        else:
            result = self.play_out()
        for _ in range(self.depth):
            pop(self.position)
        self.back_up(result * sign_of(self.position.side))

    cdef void descend(self) noexcept nogil:
        """Selection and expansion: down by UCB1, until a node has a move that is still untried."""
        cdef Node* node = self.pool
        cdef Node* children
        cdef int pick
        while self.depth < MAX_PLY - 1:
            if node.child_count == 0:
                if not self.add_children(node, self.position.generate(self.moves)):
                    return
            children = &self.pool[node.first_child]
            if node.tried < node.child_count:
                pick = node.tried + next_below(self.rng, node.child_count - node.tried)
                children[pick].move, children[node.tried].move = (
                    children[node.tried].move, children[pick].move
                )
                self.step_to(&children[node.tried])
                node.tried += 1
                return
            node = best_by_ucb1(children, node.child_count, self.c * root_of_log(node.visits))
            self.step_to(node)

    cdef int play_out(self) noexcept nogil:
        return self.position.play_out(self.rng, &self.playout)

    cdef void step_to(self, Node* child) noexcept nogil:
        push(self.position, child.move)
        self.depth += 1
        self.path[self.depth] = child

    cdef bint add_children(self, Node* node, int count) noexcept nogil:
        cdef int i
        if count == 0 or count > self.capacity - self.used:
            return False
        node.first_child = self.used
        node.child_count = count
        for i in range(count):
            self.pool[self.used + i] = Node(self.moves[i], 0, 0, 0, 0, 0, 0, 0, 0)
        self.used += count
        return True

    cdef void back_up(self, int result) noexcept nogil:
        cdef int depth
        for depth in range(self.depth + 1):
            result = -result
            self.path[depth].visits += 1
            self.path[depth].lead += result

    cdef object report(self):
        cdef Node* children = &self.pool[self.pool.first_child]
        ranked = sorted([
            (-children[i].visits, -children[i].lead, i)
            for i in range(self.pool.child_count)
            if children[i].visits
        ])
        candidates = tuple([self.describe(&children[<int>i]) for _, _, i in ranked])
        best = candidates[0]
        return SearchResult(best.move, best.value, self.nodes, self.seconds(), None, candidates)

    cdef object describe(self, const Node* node):
        cdef const Node* reply = node
        line = []
        while reply.child_count and len(line) < LINE_LENGTH:
            reply = most_visited(&self.pool[reply.first_child], reply.child_count)
            line.append(reply.move)
        return Candidate(node.move, <double>node.lead / node.visits, node.visits, True, tuple(line))


def _free_tree(Uct search not None):
    cdef Node* pool = search.pool
    search.pool = NULL
    with nogil:
        free(pool)


cdef inline Node* best_by_ucb1(Node* children, int count, double reach) noexcept nogil:
    # `reach` is the part of the exploration term that all the children share: c * sqrt(ln N).
    cdef int i, visits, best = 0
    cdef double root, bound, highest = -1
    for i in range(count):
        visits = children[i].visits
        root = INVERSE_ROOTS[visits] if visits < TABULATED else 1 / sqrt(visits)
        bound = root * (0.5 * children[i].lead * root + reach)  # UCB1, less the 0.5 that all have
        if bound > highest:
            best, highest = i, bound
    return &children[best]


cdef inline double root_of_log(int visits) noexcept nogil:
    return ROOTS_OF_LOGS[visits] if visits < TABULATED else sqrt(log(visits))


cdef const Node* most_visited(const Node* children, int count) noexcept nogil:
    cdef int i, best = 0
    for i in range(count):
        if children[i].visits > children[best].visits:
            best = i
    return &children[best]


def plain_mcts(
    position, Rng rng not None, *,
    sims=None, time=None, c=None, memory=None, stop=None, progress=None,
):
    cdef Uct search = Uct()
    search.begin(position, time, stop, progress)
    return search.run(rng, UCB1_C if c is None else c, sims, memory)
