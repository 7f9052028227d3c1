"""Monte Carlo tree search that has an opinion of a move before it has tried it.

The opinion has two sources. The game's move order gives a prior. RAVE adds the results of every
simulation in which the same side played the same move later on ("all moves as first", AMAF).
"""

cimport cython
from libc.math cimport logf, sqrtf
from libc.stdint cimport int8_t
from libc.string cimport memset

from plyground.games.position cimport MAX_MOVES, MAX_PLY, pop, push, sign_of
from plyground.games.rng cimport Rng, shuffle
from plyground.search.uct cimport Node, Uct

cdef enum:
    NOBODY = -1
    EXPAND_VISITS = 4  # a leaf gets children after this many; fewer cost memory, more cost depth

cdef float PRIOR_VISITS = 10  # how many simulations a prior is worth
cdef float PRIOR_SPREAD = 0.3  # between the win rates given to the first and last move in order

# With AMAF to vouch for untried moves, a search needs little exploration of its own.
DEFAULT_C = 0.6
DEFAULT_C_WITH_AMAF = 0.15


@cython.final
@cython.auto_pickle(False)
cdef class Rave(Uct):
    cdef int8_t first_player[MAX_MOVES]  # by move: the parity of the depth where it first came

    cdef void descend(self) noexcept nogil:
        cdef Node* node = self.pool
        while self.depth < MAX_PLY - 1:
            if node.child_count == 0:
                if self.depth and node.visits < EXPAND_VISITS or not self.expand(node):
                    return
            node = self.select(node)
            self.step_to(node)

    cdef int play_out(self) noexcept nogil:
        return self.position.play_out_informed(self.rng, &self.playout)

    cdef bint expand(self, Node* node) noexcept nogil:
        cdef int count = self.position.generate_sensible(self.moves)
        if self.depth == 0:
            count = self.narrow_root(self.moves, count)
        shuffle(self.rng, self.moves, count)  # so that chance breaks ties
        if self.depth == 0:
            count = self.keep_a_win(count)
        if not self.add_children(node, count):
            return False
        self.set_priors(&self.pool[node.first_child], count)
        return True

    cdef int keep_a_win(self, int count) noexcept nogil:
        """Cuts `moves` down to one that wins at once. Playouts rate a slow win just as high."""
        cdef int i, sign = sign_of(self.position.side)
        cdef bint wins
        for i in range(count):
            push(self.position, self.moves[i])
            wins = self.position.is_over() and self.position.result() == sign
            pop(self.position)
            if wins:
                self.moves[0] = self.moves[i]
                return 1
        return count

    cdef void set_priors(self, Node* children, int count) noexcept nogil:
        """Spreads the game's priorities, whatever their unit, around an even game."""
        cdef int i
        cdef float low, high, mean = 0
        for i in range(count):
            children[i].prior = self.position.priority(children[i].move)
        low = high = children[0].prior
        for i in range(count):
            low, high = min(low, children[i].prior), max(high, children[i].prior)
            mean += children[i].prior / count
        for i in range(count):
            children[i].prior = PRIOR_SPREAD * (children[i].prior - mean) / max(high - low, 1)

    cdef Node* select(self, const Node* parent) noexcept nogil:
        """The child with the highest bound. Rates here are measured from an even game."""
        cdef Node* children = &self.pool[parent.first_child]
        cdef Node* child
        cdef float bias = 1.0 / max(self.position.amaf_worth, 1)
        cdef float reach = self.c * sqrtf(logf(parent.visits + 1))
        cdef float even = -<float>0.5 * parent.lead / (parent.visits + PRIOR_VISITS)
        cdef float visits, amaf, rate, amaf_rate, bound, highest = 0
        cdef int i, best = 0
        for i in range(parent.child_count):
            child = &children[i]
            visits = child.visits + PRIOR_VISITS
            rate = (<float>0.5 * child.lead + PRIOR_VISITS * (even + child.prior)) / visits
            if child.amaf_visits:
                # Gelly and Silver's weight: AMAF counts for less as real visits come in.
                amaf = child.amaf_visits
                amaf_rate = <float>0.5 * child.amaf_lead / amaf
                rate += (amaf_rate - rate) * amaf / (amaf + visits + amaf * visits * bias)
            bound = rate + reach / sqrtf(visits)
            if i == 0 or bound > highest:
                best, highest = i, bound
        return &children[best]

    cdef void back_up(self, int result) noexcept nogil:
        Uct.back_up(self, result)
        if self.position.amaf_worth:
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
            children = &self.pool[self.path[depth].first_child]
            lead = result * sign_of(depth & 1)
            for i in range(self.path[depth].child_count):
                played = self.first_player[children[i].move] == depth & 1
                children[i].amaf_visits += played
                children[i].amaf_lead += played * lead


def mcts(
    position, Rng rng not None, *,
    sims=None, time=None, c=None, memory=None, moves=None, stop=None, progress=None,
):
    cdef Rave search = Rave()
    search.begin(position, time, stop, progress)
    search.confine(moves)
    if c is None:
        c = DEFAULT_C_WITH_AMAF if search.position.amaf_worth else DEFAULT_C
    return search.run(rng, c, sims, memory)
