"""Monte Carlo tree search as a textbook has it: UCB1, and one new node for each random playout."""

from libc.math cimport log, sqrt
from libc.stdint cimport int64_t

from plyground.games.evaluator cimport Evaluator
from plyground.games.position cimport Position, pop, sign_of
from plyground.games.rng cimport next_below
from plyground.search.control cimport check_can_move, checked_count
from plyground.search.mcts.tree cimport DRAWN, child_by

from plyground.errors import PlygroundError
from plyground.search.evaluators import PlayoutEvaluator
from plyground.search.result import SearchResult

cdef enum:
    POLL_SIMS = 4  # a few milliseconds on the largest boards
    KEPT_NODES = 1 << 18  # between moves: 7 MB, which take a few milliseconds to copy
    MEGABYTE = 1 << 20
    TABULATED = 4096  # visit counts; in a small game, roots and logarithms would be half the work

MAX_SIMS = 1_000_000_000  # keeps a node's tallies within 32 bits
MAX_C = 100
MAX_MEMORY = 512  # megabytes
UCB1_C = sqrt(2)

cdef double[TABULATED] INVERSE_ROOTS, ROOTS_OF_LOGS
cdef int n
for n in range(1, TABULATED):
    INVERSE_ROOTS[n], ROOTS_OF_LOGS[n] = 1 / sqrt(n), sqrt(log(n))


cdef class UCT(Search):
    cdef Evaluator default_evaluator(self):
        return PlayoutEvaluator(self.position)

    cdef void prepare(self, limits, Rng rng, c, memory, TreeCache reuse):
        """Makes the tree. It empties `reuse`, so that no other search can take the same one."""
        cdef int reused = 0
        self.cache, self.rng = reuse, rng
        if reuse is not None and reuse.tree is not None:
            self.previous, reused = TreeCache(), reuse.tree.used
            self.previous.tree, self.previous.position = reuse.tree, reuse.position
            reuse.tree = None
        self.limit = checked_count("sims", limits.nodes or MAX_SIMS, 1, MAX_SIMS)
        if not 0 <= c <= MAX_C:
            raise PlygroundError(f"c must be from 0 to {MAX_C}")
        check_can_move(self.position)
        self.c = c
        memory = MAX_MEMORY if memory is None else checked_count("memory", memory, 1, MAX_MEMORY)
        cdef int64_t needed = (<int64_t>self.limit + 1) * (self.position.pass_move + 1)
        self.tree = Tree()
        self.tree.allocate(min(MAX_MOVES + reused + needed, memory * (MEGABYTE // sizeof(Node))))

    cdef void reuse_subtree(self):
        """Takes over what the earlier search had below the root's moves."""
        if self.previous is None:
            return
        cdef Tree tree = self.previous.tree
        cdef Position earlier = self.previous.position
        cdef Node* root = self.tree.pool
        cdef Node* old = tree.pool
        cdef Node* twin
        cdef int i
        self.previous, moves = None, self.position.moves
        is_alike = tree.has_means == self.tree.has_means and earlier.moves == moves[:earlier.ply]
        if not is_alike or earlier.arguments != self.position.arguments:
            return
        for move in moves[earlier.ply:]:
            old = child_by(tree, old, move)
            if old == NULL:
                return
        for i in range(root.first_child, root.first_child + root.child_count):
            twin = child_by(tree, old, self.tree.pool[i].move)
            if twin != NULL:
                self.tree.pool[i] = twin[0]
                root.visits += twin.visits
                if not tree.has_means:
                    root.stats.counts.lead -= twin.stats.counts.lead
        self.tree.copy_subtrees(tree, root.first_child)

    cdef void split_among_threads(self, threads):
        """Makes the helpers, which work on this tree and each take a share of the simulations."""
        cdef UCT helper
        self.make_helpers(threads)
        cdef int share = self.limit // (len(self.helpers) + 1)
        for helper in self.helpers:
            helper.rng = self.rng.split()
            helper.tree, helper.c, helper.limit = self.tree, self.c, share
            self.limit -= share

    cdef object finish(self):
        result = Search.finish(self)
        if self.cache is not None:
            self.keep_subtree(result.move)
        return result

    cdef void keep_subtree(self, int move):
        cdef Tree kept = Tree()
        kept.has_means = self.tree.has_means
        kept.allocate(min(self.tree.used + MAX_MOVES, <int>KEPT_NODES))
        kept.pool[0] = child_by(self.tree, self.tree.pool, move)[0]
        kept.copy_subtrees(self.tree, 0)
        self.position.reserve(self.position.ply + 1)
        push(self.position, move)
        if kept.pool.visits <= MAX_SIMS:  # which leaves room in 32 bits for as many again
            self.cache.tree, self.cache.position = kept, self.position

    cdef void work(self) noexcept nogil:
        cdef int quick = POLL_SIMS * MAX_MOVES // (self.position.pass_move + 1)
        cdef int every = 1 if self.evaluator.needs_gil else quick, due = every
        self.path[0] = self.tree.pool
        while self.nodes < self.limit and not self.stopped:
            self.depth = 0
            self.simulate()
            self.nodes += 1
            due -= 1
            if due == 0:
                due = every
                self.poll()

    cdef bint is_hard(self) noexcept nogil:
        """Whether the second move has half the visits of the first."""
        cdef Node* children = &self.tree.pool[self.tree.pool.first_child]
        cdef int i, most = 0, second = 0
        for i in range(self.tree.pool.child_count):
            second = max(second, min(most, children[i].visits))
            most = max(most, children[i].visits)
        return second > most // 2

    cdef void simulate(self) noexcept nogil:
        cdef int depth, result = 0
        cdef Node* node = select(self)
        if not node.stats.textbook.ending:  # Otherwise no move need be made.
            for depth in range(1, self.depth + 1):
                push(self.position, self.path[depth].move)
            node = expand(self, node)
            if self.position.is_over():
                node.stats.textbook.ending = DRAWN + self.position.result()
            else:
                result = self.evaluator.sample(self.position, self.rng, &self.playout)
            for _ in range(self.depth):
                pop(self.position)
        if node.stats.textbook.ending:
            result = node.stats.textbook.ending - DRAWN
        result *= sign_of(self.position.side)
        for depth in range(self.depth + 1):
            result = -result
            self.path[depth].visits += 1
            self.path[depth].stats.counts.lead += result

    cdef object report(self):
        candidates = self.tree.candidates()
        best = candidates[0]
        nodes = self.all_nodes()
        return SearchResult(best.move, best.value, nodes, self.seconds(), None, candidates)


cdef inline Node* select(UCT search) noexcept nogil:
    """Goes down by UCB1, until a node has a move that is still untried."""
    cdef Node* node = search.tree.pool
    cdef Node* children
    while search.depth < MAX_PLY - 1 and node.tried == node.child_count > 0:
        children = &search.tree.pool[node.first_child]
        node = best_by_ucb1(children, node.child_count, search.c * root_of_log(node.visits))
        search.depth += 1
        search.path[search.depth] = node
    return node


cdef inline Node* expand(UCT search, Node* node) noexcept nogil:
    """Makes one of a node's untried moves, if it can, and gives the node that it is at then."""
    cdef int count
    if search.depth == MAX_PLY - 1:
        return node
    if node.child_count == 0:
        count = search.position.generate(search.moves)
        if search.depth == 0:
            count = search.copy_root_moves(search.moves, count)
        if search.tree.new_children(node, search.moves, count) == NULL:
            return node
        node.child_count = count
    cdef Node* children = &search.tree.pool[node.first_child]
    cdef Node* child = &children[node.tried]
    cdef int pick = node.tried + next_below(search.rng, node.child_count - node.tried)
    child.move, children[pick].move = children[pick].move, child.move
    step_to(search, child)
    node.tried += 1
    return child


cdef inline Node* best_by_ucb1(Node* children, int count, double exploration) noexcept nogil:
    # `exploration` is the part of the exploration term that all the children share: c * sqrt(ln N).
    cdef int i, visits, best = 0
    cdef double root, bound, highest = -1
    for i in range(count):
        visits = children[i].visits
        root = INVERSE_ROOTS[visits] if visits < TABULATED else 1 / sqrt(visits)
        # UCB1, less the 0.5 that all have.
        bound = root * (0.5 * children[i].stats.counts.lead * root + exploration)
        if bound > highest:
            best, highest = i, bound
    return &children[best]


cdef inline double root_of_log(int visits) noexcept nogil:
    return ROOTS_OF_LOGS[visits] if visits < TABULATED else sqrt(log(visits))


def uct(position, limits, *, Rng rng not None, c=None, memory=None, **options):
    cdef UCT search = UCT()
    search.begin(position, limits, options)
    search.prepare(limits, rng, UCB1_C if c is None else c, memory, None)
    return search.run()
