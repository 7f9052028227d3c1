"""Monte Carlo tree search with priors and rapid action value estimation (RAVE).

Both rate a move before it is tried. The evaluator gives a prior. RAVE adds the results of every
simulation in which the same side played the same move later on ("all moves as first", AMAF). Where
the tree reaches a known result, proofs take the place of estimates.

Threads share one tree with no lock. A simulation counts as lost while it is under way, which sends
the other threads elsewhere. They may overwrite each other's AMAF tallies, and so lose one.
"""

cimport cython
from libc.math cimport logf, sqrtf
from libc.stdint cimport int8_t, int32_t, int64_t
from libc.string cimport memset

from plyground.games.evaluator cimport Evaluator
from plyground.games.knowledge cimport ENDLESS, Bounds
from plyground.games.position cimport MAX_MOVES, MAX_PLY, pop, push, sign_of
from plyground.games.rng cimport Rng, shuffle
from plyground.search.atomic cimport add, claim, publish, published
from plyground.search.mcts.tree cimport DRAWN, LOST, UNPROVEN, WON, Node
from plyground.search.mcts.uct cimport UCT, step_to

from plyground.search.evaluators import PlayoutEvaluator

cdef enum:
    NOBODY = -1
    EXPAND_VISITS = 4  # a leaf gets children after this many; fewer cost memory, more cost depth

cdef float PRIOR_VISITS = 25  # how many simulations a prior is worth, real ones and AMAF's alike
cdef float PRIOR_BIAS = 0.45  # how far it also sways exploration, which fades more slowly
cdef float LOSING = -4  # below any other bound; of lost moves, the one that held out longest leads


@cython.final
cdef class RAVE(UCT):
    cdef bint shared  # with other threads
    cdef bint proves  # not in an endless game, where the board as it stands is not the last word
    cdef bint stops_when_proven
    cdef int8_t first_player[MAX_MOVES]  # by move: the parity of the depth where it first came
    cdef float priors[MAX_MOVES]

    cdef Evaluator default_evaluator(self):
        return PlayoutEvaluator(self.position, heavy=True)

    cdef void simulate(self) noexcept nogil:
        cdef Node* leaf = self.descend()
        cdef int result
        self.playout.length = 0
        if leaf.proof:
            result = (DRAWN - leaf.proof) * sign_of(self.position.side)
        elif self.position.is_over():
            result = self.position.result()
        else:
            result = self.evaluator.sample(self.position, self.rng, &self.playout)
        for _ in range(self.depth):
            pop(self.position)
        self.back_up(result * sign_of(self.position.side))
        if leaf.proof:
            self.back_up_proof()

    cdef Node* descend(self) noexcept nogil:
        cdef Node* node = self.tree.pool
        while True:
            node = self.select(node)
            step_to(self, node)
            self.tally(&node.visits, 1)
            self.tally(&node.stats.counts.lead, -1)
            if node.proof or self.depth == MAX_PLY - 1:
                return node
            if published(&node.child_count) == 0 and not self.grow(node):
                return node

    cdef inline void tally(self, int32_t* count, int change) noexcept nogil:
        if self.shared:
            add(count, change)
        else:
            count[0] += change

    cdef bint grow(self, Node* leaf) noexcept nogil:
        """Expands a leaf that is due, and says whether it now has children."""
        if self.proves and self.position.is_over():
            leaf.proof = DRAWN - sign_of(self.position.side) * self.position.result()
            return False
        if leaf.visits <= EXPAND_VISITS or leaf.claimed or not claim(&leaf.claimed):
            return False
        if self.proves:
            leaf.proof = self.known_proof()
            if leaf.proof:
                return False
        cdef int count = self.knowledge.generate_promising(self.position, self.moves)
        return count and self.expand(leaf, self.knowledge.prune(self.position, self.moves, count))

    cdef inline int known_proof(self) noexcept nogil:
        cdef int64_t nodes = 0
        cdef Bounds bounds = self.knowledge.bounds(self.position, 1, &nodes)
        if bounds.low > 0:
            return LOST
        if bounds.high < 0:
            return WON
        return DRAWN if bounds.low == bounds.high == 0 else UNPROVEN

    cdef bint expand(self, Node* node, int count) noexcept nogil:
        cdef int i
        shuffle(self.rng, self.moves, count)  # so that chance breaks ties
        cdef Node* children = self.tree.new_children(node, self.moves, count)
        if children == NULL:
            return False
        self.evaluator.priors(self.position, self.moves, count, self.priors)
        for i in range(count):
            children[i].prior = self.priors[i]
        publish(&node.child_count, count)
        return True

    cdef void expand_root(self) noexcept nogil:
        """Expands the root. A win in one is its only move, as playouts rate a slow win as high."""
        cdef int i, sign = sign_of(self.position.side)
        cdef int count = self.knowledge.generate_promising(self.position, self.moves)
        cdef bint wins
        count = self.copy_root_moves(self.moves, count)
        shuffle(self.rng, self.moves, count)
        for i in range(count):
            push(self.position, self.moves[i])
            wins = self.position.is_over() and self.position.result() == sign
            pop(self.position)
            if wins:
                self.moves[0], count = self.moves[i], 1
                break
        self.expand(self.tree.pool, count)

    cdef Node* select(self, const Node* parent) noexcept nogil:
        """The child with the highest bound. Rates here are measured from an even game."""
        cdef Node* children = &self.tree.pool[parent.first_child]
        cdef Node* child
        cdef float bias = 1.0 / max(self.knowledge.rave_equivalence, 1)
        cdef float exploration = self.c * sqrtf(logf(parent.visits + 1))
        cdef float even = -<float>0.5 * parent.stats.counts.lead / (parent.visits + PRIOR_VISITS)
        cdef float visits, prior_lead, amaf, rate, amaf_rate, bound, highest = 0
        cdef int i, best = 0
        for i in range(parent.child_count):
            child = &children[i]
            visits = child.visits + PRIOR_VISITS
            prior_lead = PRIOR_VISITS * (even + child.prior)
            rate = (<float>0.5 * child.stats.counts.lead + prior_lead) / visits
            if child.stats.counts.amaf_visits:
                # Gelly and Silver's weight: AMAF counts for less as real visits come in.
                amaf = child.stats.counts.amaf_visits + PRIOR_VISITS
                amaf_rate = (<float>0.5 * child.stats.counts.amaf_lead + prior_lead) / amaf
                rate += (amaf_rate - rate) * amaf / (amaf + visits + amaf * visits * bias)
            bound = rate + (exploration + PRIOR_BIAS * child.prior) / sqrtf(visits)
            if child.proof == WON:
                return child
            if child.proof:
                bound = 0 if child.proof == DRAWN else LOSING - 1 / sqrtf(visits)
            if i == 0 or bound > highest:
                best, highest = i, bound
        return &children[best]

    cdef void back_up(self, int result) noexcept nogil:
        """Adds a result, which is for the side to move at the root, to the nodes of the path."""
        cdef int depth
        self.tally(&self.tree.pool.visits, 1)
        self.tally(&self.tree.pool.stats.counts.lead, -result)
        for depth in range(1, self.depth + 1):
            self.tally(&self.path[depth].stats.counts.lead, 1 - result * sign_of(depth & 1))
        if self.knowledge.rave_equivalence:
            self.back_up_amaf(result)

    cdef void back_up_amaf(self, int result) noexcept nogil:
        cdef int i, depth, lead
        cdef bint played
        cdef Node* children
        memset(self.first_player, NOBODY, self.position.pass_move)
        for i in range(self.playout.length - 1, -1, -1):
            self.first_player[self.playout.moves[i]] = (self.depth + i) & 1
        for depth in range(self.depth - 1, -1, -1):
            self.first_player[self.path[depth + 1].move] = depth & 1
            self.first_player[self.position.pass_move] = NOBODY  # a later pass says nothing
            children = &self.tree.pool[self.path[depth].first_child]
            lead = result * sign_of(depth & 1)
            for i in range(self.path[depth].child_count):
                played = self.first_player[children[i].move] == depth & 1
                children[i].stats.counts.amaf_visits += played
                children[i].stats.counts.amaf_lead += played * lead

    cdef void back_up_proof(self) noexcept nogil:
        cdef int depth
        cdef Node* node
        for depth in range(self.depth - 1, -1, -1):
            node = self.path[depth]
            node.proof = proof_from(&self.tree.pool[node.first_child], node.child_count)
            if not node.proof:
                return
        self.stopped |= self.stops_when_proven

    cdef void split_among_threads(self, threads):
        cdef RAVE helper
        UCT.split_among_threads(self, threads)
        self.shared = bool(self.helpers)
        for helper in self.helpers:
            helper.shared, helper.proves = True, self.proves


cdef inline int proof_from(const Node* children, int count) noexcept nogil:
    cdef int i, best = LOST
    cdef bint complete = True
    for i in range(count):
        best = max(best, children[i].proof)
        complete &= children[i].proof != UNPROVEN
    return WON + LOST - best if complete or best == WON else UNPROVEN


def rave(
    position, limits, *, Rng rng not None, c=None, threads=1, memory=None, reuse=None, **options
):
    cdef RAVE search = RAVE()
    search.begin(position, limits, options)
    search.prepare(limits, rng, search.evaluator.exploration if c is None else c, memory, reuse)
    search.proves = search.knowledge.remaining(search.position) != ENDLESS
    search.stops_when_proven = limits.nodes is None
    search.expand_root()
    search.reuse_subtree()
    search.split_among_threads(threads)
    return search.run()
