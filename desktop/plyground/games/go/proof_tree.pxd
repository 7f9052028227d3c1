"""The unsolved nodes of the local search, and their proof and disproof numbers."""

from libc.stdint cimport int8_t, int16_t, uint64_t

from plyground.games.go.board cimport NO_POINT
from plyground.games.go.zones cimport Zone, fill, has, unite

cdef enum:
    MAX_DEPTH = 128  # enough for a ladder across the board
    POOL_SIZE = 1 << 18
    INFINITE = 1 << 24
    PASS = 1  # a point of the border, like NO_POINT
    UNKNOWN = 0  # as a winner, where the others are colours

cdef enum:  # the first guesses at proof numbers, tuned with the order of the moves
    LATER_MOVE = 9  # for each move that was thought better
    LIBERTY = 12  # the attacker's work for each of the target's liberties
    BEFORE_PASS = 2  # the work to refute a side whose pass has given no zone yet
    GUESSES = 3  # the first moves, which may come from outside the zone
    GUESSES_BEFORE_PASS = 9


cdef struct Result:
    int8_t winner
    bint is_at_horizon  # the defender has only reached enough liberties
    bint has_ko  # it may depend on who is the ko master
    int16_t cycle  # the depth of the earliest node whose repetition it relies on, or MAX_DEPTH
    int16_t move  # the winning move, or the one that resists longest
    int16_t height  # the moves in the longest line of the proof


cdef struct Node:
    uint64_t key
    int move  # that leads here
    int threats  # that the ko master has used on the way here
    int rank  # among the parent's moves
    int proof, disproof  # the work that is left to show a win and a loss for the side to move
    int children  # the moves that have been tried
    int untried  # the moves in the zone that have not
    bint may_pass  # and has not tried that yet
    bint awaits_pass  # whose refutation will give the zone
    Result result  # until there is a winner, what the refutations so far have in common
    Node* child  # the first that is not solved
    Node* sibling
    Zone zone, must_play, tried
    Zone assumed  # the zone that a repetition of this node is given


cdef struct Choice:
    Node** best  # the link to the child to work on, or NULL for a new move
    int second  # the cost of the next best
    bint is_open  # whether any move is left that needs a refutation


cdef inline Choice choose(Node* node, int attack, bint defends) noexcept nogil:
    # Brings a node's numbers up to date. `attack` is the work that a capture is likely to take.
    cdef Choice choice = Choice(NULL, INFINITE, node.awaits_pass or node.untried > 0)
    cdef Node** link = &node.child
    cdef Node* child
    node.proof, node.disproof = INFINITE, 0
    while (child := link[0]) != NULL:
        choice.is_open |= has(&node.zone, child.move)
        node.disproof = min(node.disproof + child.proof, <int>INFINITE)
        consider(node, &choice, link, min(child.disproof + LATER_MOVE * child.rank, <int>INFINITE))
        link = &child.sibling
    if node.untried or node.may_pass or node.awaits_pass and node.children < GUESSES_BEFORE_PASS:
        node.disproof += 1 + BEFORE_PASS * node.awaits_pass
        node.disproof += attack * (defends and not node.children)
        consider(node, &choice, NULL, 1 + attack * (not defends) + LATER_MOVE * node.children)
    return choice


cdef inline void consider(Node* node, Choice* choice, Node** link, int cost) noexcept nogil:
    if cost < node.proof:
        choice.best, choice.second, node.proof = link, node.proof, cost
    else:
        choice.second = min(choice.second, cost)


cdef struct Pool:
    Node* nodes
    int used
    Node* spare  # the first of those that have been given back


cdef inline Node* new_node(Pool* pool, int move, int threats, int rank) noexcept nogil:
    cdef Node* node = pool.spare
    if node == NULL:
        node, pool.used = &pool.nodes[pool.used], pool.used + 1
    else:
        pool.spare = node.sibling
    node.key, node.move, node.threats, node.rank = 0, move, threats, rank
    node.proof = node.disproof = 1
    node.child = node.sibling = NULL
    node.result = Result(UNKNOWN, False, False, MAX_DEPTH, NO_POINT, 0)
    fill(&node.assumed, False)
    return node


cdef inline void drop(Pool* pool, Node** link) noexcept nogil:
    # Takes a node out of its list, and gives it back with all that is below it.
    cdef Node* node = link[0]
    while node.child != NULL:
        drop(pool, &node.child)
    link[0], node.sibling, pool.spare = node.sibling, pool.spare, node


cdef inline void drop_needless(Pool* pool, Node* node) noexcept nogil:
    # Drops the moves that have turned out to be as good as a refuted pass.
    cdef Node** link = &node.child
    while link[0] != NULL:
        if link[0].move == PASS or has(&node.must_play, link[0].move):
            link = &link[0].sibling
        else:
            drop(pool, link)


cdef inline void add_refutation(Node* node, const Node* child) noexcept nogil:
    unite(&node.zone, &child.zone)
    node.awaits_pass &= child.move != PASS
    node.result.is_at_horizon |= child.result.is_at_horizon
    node.result.has_ko |= child.result.has_ko
    node.result.cycle = min(node.result.cycle, child.result.cycle)
    if child.result.height >= node.result.height:
        node.result.move, node.result.height = child.move, child.result.height + 1
