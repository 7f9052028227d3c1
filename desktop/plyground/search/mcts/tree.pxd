"""The nodes of a Monte Carlo search, in one block of bounded size."""

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t

from plyground.games.position cimport Move, Position

cdef enum:  # a proof; `proof - DRAWN` is the result
    UNPROVEN = 0
    LOST = 1
    DRAWN = 2
    WON = 3


cdef struct Counts:  # of simulations that end in a result
    int32_t lead  # wins minus losses
    int32_t amaf_visits
    int32_t amaf_lead


cdef struct Means:  # of simulations that end in an evaluator's value
    float value
    float lead
    int32_t virtual_loss  # simulations below it that are not evaluated yet


cdef struct Evaluation:  # in a tree with means, it takes the place of a node after some children
    int32_t header  # zero, so that it reads as a node with no children
    float value, lead  # the evaluator's own, for their parent
    float square  # the mean square of the utilities below it
    float value_error, lead_error, error_weight  # what the children have shown of the first two


cdef struct Textbook:  # the same in the textbook search, which has no AMAF
    int32_t lead
    int32_t ending  # DRAWN plus the first side's result, once the game is seen to be over there


cdef union Stats:
    Counts counts
    Textbook textbook
    Means means


cdef struct Node:  # its tallies and its proof are for the side that moved into it
    Move move
    int16_t child_count  # none until it is expanded
    int16_t tried  # its first children, which the textbook search has visited
    int8_t proof
    int8_t claimed  # by the one thread that may expand it
    int32_t first_child  # the children are next to each other in the pool
    int32_t visits
    Stats stats
    float prior


cdef class Tree:
    cdef Node* pool  # the root comes first
    cdef int32_t used, capacity
    cdef bint has_means  # its tallies are `means`

    cdef void allocate(self, int64_t nodes)
    cdef Node* new_children(self, Node* node, const Move* moves, int count) noexcept nogil
    cdef void copy_subtrees(self, Tree source, int first) noexcept nogil
    cdef tuple candidates(self)


cdef class TreeCache:
    cdef Tree tree
    cdef Position position  # at its root


cdef inline Evaluation* evaluation_of(Tree tree, const Node* node) noexcept nogil:
    return <Evaluation*>&tree.pool[node.first_child + node.child_count]


cdef inline Node* child_by(Tree tree, const Node* node, int move) noexcept nogil:
    cdef int i
    for i in range(node.first_child, node.first_child + node.child_count):
        if tree.pool[i].move == move:
            return &tree.pool[i]
    return NULL
