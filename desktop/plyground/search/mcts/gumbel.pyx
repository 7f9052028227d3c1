"""Gumbel AlphaZero's search (Danihelka and others, 2022), for many positions at once.

It improves a policy with very few simulations. At the root it samples some moves, and halves them
again and again by their values. Below the root it visits each move in proportion to the improved
policy. Every search gives one leaf at a time, so the network gets them in batches.
"""

cimport cython
from libc.math cimport INFINITY, ceil, expf, log2, logf, tanhf
from libc.stdlib cimport calloc, free

from plyground.games.evaluator cimport Evaluator, Leaf
from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, Position, pop, push, sign_of
from plyground.games.rng cimport Rng, next_below
from plyground.search.control cimport check_can_move, checked_count

from array import array
from collections import namedtuple

cdef int MAX_CONSIDERED = 16  # moves at the root
cdef float BASE_VISITS = 50  # the paper's c_visit
cdef float VALUE_SCALE = 0.15  # its c_scale, for values from -1 to 1
cdef float LEAD_WEIGHT = 0.3  # in wins, of a lead as large as the board

MAX_SIMULATIONS = 4096

Improved = namedtuple("Improved", "move policy value")


cdef struct Edge:
    int move
    int child  # the index of its node, or 0 for none yet
    int visits
    float total  # of the utilities, for the side that makes the move
    float logit, prior


cdef struct Node:
    Edge* edges
    int count  # none where the game is over
    float utility  # the evaluator's, or the result, for the side to move


@cython.final
cdef class Tree:
    cdef Position position
    cdef Node* nodes
    cdef Edge* edges
    cdef int node_count, edge_count
    cdef Edge* path[MAX_PLY]  # of the simulation that waits for its leaf
    cdef int depth
    cdef float noise[MAX_MOVES]  # by the root's edge
    cdef float scores[MAX_MOVES]
    cdef int considered, wanted_visits, phase_visits, phases, simulations

    def __dealloc__(self):
        free(self.nodes)
        free(self.edges)

    cdef void allocate(self, Position position, int simulations):
        self.position, self.simulations = Position.copy(position), simulations
        self.nodes = <Node*>calloc(simulations + 1, sizeof(Node))
        self.edges = <Edge*>calloc((simulations + 1) * (position.pass_move + 1), sizeof(Edge))
        if self.nodes == NULL or self.edges == NULL:
            raise MemoryError

    cdef void add_noise(self, float exploration, Rng rng) noexcept:
        cdef int i, sides = 1 << 22
        for i in range(self.nodes.count):
            self.noise[i] = -exploration * logf(-logf((next_below(rng, sides) + 0.5) / sides))
        self.considered = min(self.nodes.count, self.simulations, MAX_CONSIDERED)
        self.phases = max(<int>ceil(log2(self.considered)), 1)

    cdef void score(self, const Node* node) noexcept:
        """Sets `scores` to the improved policy's logits. An untried move gets a mean value."""
        cdef const Edge* edge
        cdef int i, visits = 0, most = 0
        cdef float tried = 1e-20, mean = 0
        for i in range(node.count):
            edge = &node.edges[i]
            if edge.visits:
                visits, most = visits + edge.visits, max(most, edge.visits)
                tried, mean = tried + edge.prior, mean + edge.prior * edge.total / edge.visits
        mean = (node.utility + visits * mean / tried) / (1 + visits)
        for i in range(node.count):
            edge = &node.edges[i]
            self.scores[i] = edge.total / edge.visits if edge.visits else mean
            self.scores[i] = edge.logit + (BASE_VISITS + most) * VALUE_SCALE * self.scores[i]

    cdef Edge* best_with(self, int visits) noexcept:
        """The root's best move among those with so many visits."""
        cdef Edge* best = NULL
        cdef float highest = -INFINITY
        cdef int i
        self.score(self.nodes)
        for i in range(self.nodes.count):
            if self.edges[i].visits == visits and self.scores[i] + self.noise[i] > highest:
                best, highest = &self.edges[i], self.scores[i] + self.noise[i]
        return best

    cdef Edge* select_at_root(self) noexcept:
        """Sequential halving: in each round, the `considered` best moves get one more visit."""
        cdef int i, done = 0
        for i in range(self.nodes.count):
            done += self.edges[i].visits > self.wanted_visits
        if done >= self.considered:
            self.wanted_visits, self.phase_visits = self.wanted_visits + 1, self.phase_visits + done
            if self.phase_visits + done > self.simulations // self.phases:
                self.considered, self.phase_visits = max(done // 2, min(done, 2)), 0
        return self.best_with(self.wanted_visits)

    cdef Edge* select(self, const Node* node) noexcept:
        """The move whose share of the visits is furthest behind the improved policy."""
        cdef int i, best = 0, visits = 1
        self.score(node)
        softmax(self.scores, node.count)
        for i in range(node.count):
            visits += node.edges[i].visits
        for i in range(node.count):
            self.scores[i] -= <float>node.edges[i].visits / visits
            best = i if self.scores[i] > self.scores[best] else best
        return &node.edges[best]

    cdef bint descend(self) noexcept:
        """Makes the moves to a new leaf, unless the simulation ends in a node that is known."""
        cdef Edge* edge = self.select_at_root()
        cdef Node* node
        while True:
            self.path[self.depth], self.depth = edge, self.depth + 1
            push(self.position, edge.move)
            if edge.child == 0:
                edge.child = self.node_count
                return True
            node = &self.nodes[edge.child]
            if node.count == 0 or self.depth == MAX_PLY - 1:
                self.back_up(node.utility)
                return False
            edge = self.select(node)

    cdef void expand(self, const Leaf* leaf) noexcept:
        """Adds the node of the position. Where the game is over, the leaf has its result."""
        cdef Move moves[MAX_MOVES]
        cdef Node* node = &self.nodes[self.node_count]
        cdef int i
        node.edges, node.count = self.edges + self.edge_count, self.position.generate(moves)
        node.utility = leaf.value + LEAD_WEIGHT * tanhf(2 * leaf.lead / self.position.pass_move)
        self.node_count, self.edge_count = self.node_count + 1, self.edge_count + node.count
        for i in range(node.count):
            node.edges[i].move, node.edges[i].logit = moves[i], leaf.logits[moves[i]]
            self.scores[i] = node.edges[i].logit
        softmax(self.scores, node.count)
        for i in range(node.count):
            node.edges[i].prior = self.scores[i]
        self.back_up(node.utility)

    cdef void expand_ending(self):
        cdef int sign = sign_of(self.position.side)
        cdef Leaf leaf
        leaf.value, leaf.lead = sign * self.position.result(), sign * (self.position.margin() or 0)
        self.expand(&leaf)

    cdef void back_up(self, float utility) noexcept:
        while self.depth:
            self.depth, utility = self.depth - 1, -utility
            self.path[self.depth].visits += 1
            self.path[self.depth].total += utility
            pop(self.position)

    cdef object result(self):
        cdef int i, most = 0
        for i in range(self.nodes.count):
            most = max(most, self.edges[i].visits)
        cdef const Edge* best = self.best_with(most)
        softmax(self.scores, self.nodes.count)
        policy = array("f", bytes(sizeof(float) * (self.position.pass_move + 1)))
        for i in range(self.nodes.count):
            policy[self.edges[i].move] = self.scores[i]
        return Improved(best.move, policy, min(max(best.total / best.visits, -1), 1))


cdef void softmax(float* numbers, int count) noexcept:
    cdef float top = -INFINITY, total = 0
    cdef int i
    for i in range(count):
        top = max(top, numbers[i])
    for i in range(count):
        numbers[i] = expf(numbers[i] - top)
        total += numbers[i]
    for i in range(count):
        numbers[i] /= total


def gumbel_search(
    positions, Evaluator evaluator not None, simulations, Rng rng not None, float exploration=1
):
    cdef Tree tree
    cdef int count = checked_count("simulations", simulations, 1, MAX_SIMULATIONS)
    if not 0 <= exploration <= 100:
        raise ValueError("the exploration is out of range")
    cdef list trees = []
    for position in positions:
        check_can_move(position)
        trees.append(tree := Tree())
        tree.allocate(position, count)
        evaluator.knowledge.check(tree.position)
    cdef bytearray block = bytearray(len(trees) * sizeof(Leaf))
    cdef Leaf* leaves = <Leaf*><char*>block
    evaluate(trees, evaluator, rng, leaves)
    for tree in trees:
        tree.position.raise_error()
        tree.add_noise(exploration, rng)
    for _ in range(count):
        waiting = []
        for tree in trees:
            if tree.descend():
                if tree.position.is_over():
                    tree.expand_ending()
                else:
                    waiting.append(tree)
        evaluate(waiting, evaluator, rng, leaves)
    for tree in trees:
        tree.position.raise_error()
    return [tree.result() for tree in trees]


cdef void evaluate(list trees, Evaluator evaluator, Rng rng, Leaf* leaves):
    cdef int i
    cdef list inputs = []
    for i in range(len(trees)):
        inputs.append(evaluator.add_to_batch((<Tree>trees[i]).position, rng, &leaves[i]))
    evaluator.finish_batch(inputs, leaves)
    for i in range(len(trees)):
        (<Tree>trees[i]).expand(&leaves[i])
