"""Grows, copies, describes and frees the tree of a Monte Carlo search."""

cimport cython
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from plyground.games.position cimport MAX_MOVES, NO_MOVE
from plyground.search.atomic cimport add, published
from plyground.search.allocation cimport free_block

from plyground.search.result import Candidate

cdef enum:
    PV_LENGTH = 15  # how many of the expected replies are reported


@cython.final
cdef class Tree:
    def __dealloc__(self):
        free_block(self.pool, self.used * sizeof(Node))

    cdef void allocate(self, int64_t nodes):
        """Reserves room for `nodes`. The system backs only the pages that the tree reaches."""
        while self.pool == NULL:
            if nodes <= MAX_MOVES:
                raise MemoryError
            self.capacity = nodes
            self.pool = <Node*>malloc(nodes * sizeof(Node))
            nodes //= 2
        self.pool[0] = leaf(NO_MOVE)
        self.used = 1

    cdef Node* new_children(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Adds leaves, or gives NULL if full. They are `node`'s once `child_count` is set."""
        cdef int room = count + self.has_means
        if count == 0 or room > self.capacity - self.used:
            return NULL
        cdef int i, first = add(&self.used, room)
        if room > self.capacity - first:  # another thread came between
            return NULL
        node.first_child = first
        for i in range(count):
            self.pool[first + i] = leaf(moves[i])
        return &self.pool[first]

    cdef void copy_subtrees(self, Tree source, int first) noexcept nogil:
        """Copies from `source` all that is below the nodes from `first` on, which came from it.

        It goes level by level, so where room runs out it is the deepest nodes that are dropped.
        """
        cdef Node* node
        cdef int room
        while first < self.used:
            node = &self.pool[first]
            first += 1
            room = node.child_count + self.has_means
            if self.has_means and not node.child_count:  # It may be an Evaluation.
                continue
            if not node.child_count or room > self.capacity - self.used:
                node.child_count = node.claimed = 0
                continue
            memcpy(&self.pool[self.used], &source.pool[node.first_child], room * sizeof(Node))
            node.first_child = self.used
            self.used += room

    cdef tuple candidates(self):
        cdef Node* children = &self.pool[self.pool.first_child]
        ranked = sorted([
            (-proof_rank(&children[i]), -children[i].visits, -mean_of(self, &children[i]), i)
            for i in range(self.pool.child_count)
            if children[i].visits
        ])
        return tuple([describe(self, &children[<int>rank[3]]) for rank in ranked])


@cython.final
cdef class TreeCache:
    """The subtree below the move that a search chose, for the next search to start from."""


cdef inline Node leaf(int move) noexcept nogil:
    cdef Node node
    memset(&node, 0, sizeof(node))
    node.move = move
    return node


cdef inline double mean_of(Tree tree, const Node* node) noexcept:
    if tree.has_means:
        return node.stats.means.value
    return <double>node.stats.counts.lead / node.visits


cdef inline int proof_rank(const Node* node) noexcept nogil:
    """The sort key that puts a proven win before any number of visits, and a proven loss after."""
    return (node.proof == WON) - (node.proof == LOST)


cdef object describe(Tree tree, const Node* node):
    cdef const Node* reply = node
    line = []
    while len(line) < PV_LENGTH and (count := published(&reply.child_count)):
        reply = best_child(&tree.pool[reply.first_child], count)
        line.append(reply.move)
    value = node.proof - DRAWN if node.proof else mean_of(tree, node)
    return Candidate(
        node.move,
        float(min(max(value, -1), 1)),
        node.visits,
        line=tuple(line),
        lead=node.stats.means.lead if tree.has_means else None,
        is_proven=bool(node.proof),
        prior=node.prior if tree.has_means else None,
    )


cdef const Node* best_child(const Node* children, int count) noexcept nogil:
    cdef int i, ahead, best = 0
    for i in range(count):
        ahead = proof_rank(&children[i]) - proof_rank(&children[best])
        if ahead > 0 or ahead == 0 and children[i].visits > children[best].visits:
            best = i
    return &children[best]
