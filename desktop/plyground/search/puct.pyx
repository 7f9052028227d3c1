"""Monte Carlo tree search that asks a network in place of a playout, as AlphaZero does (PUCT).

Simulations go down in small batches. Each counts as lost until the network has judged its leaf,
which sends the next one elsewhere. The network runs without the GIL, and is nearly all the work;
so threads share the tree with the GIL for their lock.
"""

cimport cython
from libc.math cimport INFINITY, atanf, expf, fabsf, isfinite, logf, sqrtf, tanhf
from libc.stdint cimport int16_t, uint32_t

from plyground.games.position cimport (
    MAX_MOVES,
    MAX_PLY,
    Move,
    Observation,
    pop,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below
from plyground.search.tree cimport Means, Memory, Node
from plyground.search.uct cimport Uct, step_to

from plyground.errors import PlygroundError

cdef enum:
    BATCH = 8  # more would be no faster on a processor, and would go down on older news
    VISITS_A_LEAF = 24  # a young tree has too few good lines for a whole batch
    SYMMETRIES = 8

C_PUCT = 1.0
cdef float C_GROWTH = 0.45  # with the logarithm of the visits, so that a long search stays wide
cdef float C_VISITS = 500
cdef float UNTRIED = 0.25  # what an untried move is taken to lose, once the likely ones are tried
cdef float TEMPERATURE = 1.15  # of the priors; a small network is often too sure
cdef float LEAST_PRIOR = 0.0005  # against the likeliest move's; rarer ones get no node
cdef float MARGIN_WORTH = 0.2  # in wins; it keeps play sensible once the winner is clear
cdef float MARGIN_SCALE = 8  # points, either side of the root's lead, over which it counts most
cdef float DECIDED = 0.94  # a value at which the game is as good as over
cdef float DECIDED_SHARE = 0.2  # of the time, that a move then takes


cdef struct Leaf:  # one that waits for the network
    Node* path[MAX_PLY]
    int depth
    int symmetry
    int count
    Move moves[MAX_MOVES]


@cython.final
@cython.auto_pickle(False)
cdef class Puct(Uct):
    cdef object judge
    cdef int planes, terms
    cdef bint hurries  # it stops once its choice is sure
    cdef float par  # the lead at the root
    cdef int inherited  # visits
    cdef Leaf leaves[BATCH]
    cdef int16_t images[SYMMETRIES][MAX_MOVES]  # where each symmetry takes each move
    cdef float priors[MAX_MOVES]

    cdef int look_through(self, judge) except -1:
        cdef int symmetry, cell, row, col, last = self.position.cols - 1
        if (input_spec := self.position.input_spec()) is None:
            raise PlygroundError(f"no network can see {self.position.spec}")
        self.judge, self.planes, self.terms = judge, input_spec.planes, input_spec.terms
        for symmetry in range(SYMMETRIES):
            for cell in range(self.position.pass_move):
                row, col = cell // (last + 1), cell % (last + 1)
                row, col = last - row if symmetry & 1 else row, last - col if symmetry & 2 else col
                row, col = (col, row) if symmetry & 4 else (row, col)
                self.images[symmetry][cell] = row * (last + 1) + col
            self.images[symmetry][self.position.pass_move] = self.position.pass_move
        return 0

    cdef void work(self) noexcept nogil:
        with gil:
            try:
                while self.nodes < self.limit and not self.stopped:
                    self.simulate_batch()
                    self.poll()
                    self.stopped |= self.hurries and self.is_sure()
            except BaseException as error:
                self.error, self.stopped, self.done.raised = error, True, True

    cdef int start(self) except -1:
        """Judges the root, and gives it every move that the search may choose from."""
        cdef Leaf* leaf = self.leaves
        planes, terms = self.buffers(1)
        self.path[0], self.depth = self.tree.pool, 0
        self.describe(0, planes, terms)
        leaf.count = self.narrow_root(leaf.moves, self.position.generate_sensible(leaf.moves))
        cdef const float[:, ::1] rows = self.judged(planes, terms, 1)
        self.par = finite(rows[0, self.position.pass_move + 2])
        self.expand(leaf, &rows[0, 0], 0)
        self.tree.pool.of.means.waiting = 1
        self.back_up(leaf, self.value_in(&rows[0, 0]), self.par)
        self.inherit()
        self.inherited = self.tree.pool.visits
        self.take_roots_priors(leaf)
        return 0

    cdef void take_roots_priors(self, const Leaf* root) noexcept:
        """Inherited children came with priors among other moves, and with a view of their own."""
        cdef Node* children = &self.tree.pool[self.tree.pool.first_child]
        cdef double utility = self.tree.pool.of.means.utility
        cdef int i
        for i in range(self.tree.pool.child_count):
            children[i].prior = self.priors[i]
            utility -= children[i].visits * children[i].of.means.utility
        self.tree.pool.of.means.utility = utility / self.tree.pool.visits

    cdef int simulate_batch(self) except -1:
        cdef int most = min(1 + self.tree.pool.visits // VISITS_A_LEAF, <int>BATCH)
        cdef int i, count = 0
        cdef bint is_clear = True
        most = min(most, self.limit - self.nodes)
        planes, terms = self.buffers(most)
        self.path[0] = self.tree.pool
        for _ in range(most):
            self.depth = 0
            is_clear = self.descend()
            if is_clear:
                self.nodes += 1
                count += self.arrive(count, planes, terms)
            for _ in range(self.depth):
                pop(self.position)
            if not is_clear:
                break
        if count == 0:
            with nogil:  # Another thread may have the leaf that this one wants.
                return 0
        cdef const float[:, ::1] rows = self.judged(planes, terms, count)
        for i in range(count):
            self.expand(&self.leaves[i], &rows[i, 0], LEAST_PRIOR)
            self.back_up(
                &self.leaves[i],
                self.value_in(&rows[i, 0]),
                finite(rows[i, self.position.pass_move + 2]),
            )
        return 0

    cdef bint descend(self) noexcept:
        """Says whether it found a leaf that no other simulation is waiting on."""
        cdef Node* node = self.tree.pool
        while node.child_count and self.depth < MAX_PLY - 1:
            node = self.select(node)
            step_to(self, node)
        if node.of.means.waiting:
            return False
        for node in self.path[:self.depth + 1]:
            node.of.means.waiting += 1
        return True

    cdef Node* select(self, const Node* parent) noexcept:
        """The children are in order of their priors, so only the first untried one can be best."""
        cdef Node* child = &self.tree.pool[parent.first_child]
        cdef Node* best = child
        cdef float visits = parent.visits + parent.of.means.waiting, tried = 0
        cdef float reach = (self.c + C_GROWTH * logf(1 + visits / C_VISITS)) * sqrtf(visits)
        cdef float utility, bound, highest = -INFINITY
        for _ in range(parent.child_count):
            visits = child.visits + child.of.means.waiting
            if visits:
                utility = (child.visits * child.of.means.utility - child.of.means.waiting) / visits
                tried += child.prior
            else:
                utility = -parent.of.means.utility - UNTRIED * sqrtf(tried)
            bound = utility + reach * child.prior / (1 + visits)
            if bound > highest:
                best, highest = child, bound
            if not visits and parent != self.tree.pool:
                break
            child += 1
        return best

    cdef bint arrive(self, int slot, bytearray planes, bytearray terms) except -1:
        """Says whether the leaf needs the network."""
        if not self.position.is_decided():
            self.describe(slot, planes, terms)
            return True
        self.leaves[slot].path, self.leaves[slot].depth = self.path, self.depth
        self.back_up(&self.leaves[slot], sign_of(self.position.side) * self.position.result(), 0)
        return False

    cdef tuple buffers(self, int count):
        cdef int size = count * sizeof(float)
        return bytearray(size * self.planes * self.position.pass_move), bytearray(size * self.terms)

    cdef void describe(self, int slot, bytearray all_planes, bytearray all_terms) noexcept:
        """Under a symmetry drawn by chance, so that the network's errors tend to cancel."""
        cdef Leaf* leaf = &self.leaves[slot]
        cdef Observation sight
        cdef uint32_t marks[MAX_MOVES]
        cdef int i, plane, cells = self.position.pass_move
        cdef float* planes = <float*><char*>all_planes + slot * self.planes * cells
        cdef float* terms = <float*><char*>all_terms + slot * self.terms
        leaf.path, leaf.depth = self.path, self.depth
        leaf.symmetry = next_below(self.rng, SYMMETRIES)
        leaf.count = self.position.generate(leaf.moves)
        self.position.show(&sight)
        for i in range(cells):
            marks[self.images[leaf.symmetry][i]] = sight.marks[i]
        for plane in range(self.planes):
            for i in range(cells):
                planes[plane * cells + i] = <int>(marks[i] >> plane & 1)
        for i in range(self.terms):
            terms[i] = sight.terms[i]

    cdef const float[:, ::1] judged(self, bytearray planes, bytearray terms, int count):
        del planes[count * sizeof(float) * self.planes * self.position.pass_move:]
        del terms[count * sizeof(float) * self.terms:]
        cdef const float[:, ::1] rows = self.judge(planes, terms)
        if rows is None or rows.shape[0] != count or rows.shape[1] < self.position.pass_move + 3:
            raise ValueError("the judge's answer has the wrong shape")
        return rows

    cdef inline float value_in(self, const float* row) noexcept:
        return tanhf(finite(row[self.position.pass_move + 1]) / 2)

    cdef void expand(self, Leaf* leaf, const float* logits, float least) noexcept:
        """Leaves the children's priors in `priors`."""
        cdef Node* node = leaf.path[leaf.depth]
        cdef const int16_t* image = self.images[leaf.symmetry]
        cdef int place, count = 0
        cdef float prior, top = -INFINITY, total = 0
        cdef Move move
        if node.child_count:  # as deep as a search may go
            return
        for move in leaf.moves[:leaf.count]:
            top = max(top, finite(logits[image[move]]))
        for move in leaf.moves[:leaf.count]:
            prior = expf((finite(logits[image[move]]) - top) / TEMPERATURE)
            if prior < least:
                continue
            place, count, total = count, count + 1, total + prior
            while place and self.priors[place - 1] < prior:
                self.priors[place] = self.priors[place - 1]
                self.moves[place] = self.moves[place - 1]
                place -= 1
            self.priors[place], self.moves[place] = prior, move
        cdef Node* children = self.tree.new_children(node, self.moves, count)
        if children != NULL:
            for place in range(count):
                self.priors[place] /= total
                children[place].prior = self.priors[place]
            node.child_count = count

    cdef void back_up(self, const Leaf* leaf, float value, float lead) noexcept:
        """`value` and `lead` are for the side to move at the leaf."""
        cdef float ahead = lead - sign_of(leaf.depth & 1) * self.par
        cdef float utility = value + MARGIN_WORTH * atanf(ahead / MARGIN_SCALE)
        cdef Node* node
        cdef Means* means
        cdef int depth
        for depth in range(leaf.depth, -1, -1):
            node, value, utility = leaf.path[depth], -value, -utility
            means = &node.of.means
            node.visits += 1
            means.waiting -= 1
            means.value += (value - means.value) / node.visits
            means.utility += (utility - means.utility) / node.visits

    cdef bint is_sure(self) noexcept:
        cdef Node* children = &self.tree.pool[self.tree.pool.first_child]
        cdef int i, most = 0, second = 0
        cdef float value = 0
        cdef double seconds = self.seconds(), left = self.deadline - self.started - seconds
        for i in range(self.tree.pool.child_count):
            second = max(second, min(most, children[i].visits))
            if children[i].visits > most:
                most, value = children[i].visits, children[i].of.means.value
        if fabsf(value) > DECIDED and seconds > DECIDED_SHARE * (seconds + left):
            return True
        return (most - second) * seconds > left * (self.tree.pool.visits - self.inherited)

    cdef int share_out(self, threads) except -1:
        cdef Puct helper
        Uct.share_out(self, threads)
        for helper in self.helpers:
            helper.look_through(self.judge)
            helper.par = self.par
        return 0


cdef inline float finite(float number) noexcept nogil:
    """Weights from a file may give anything."""
    return min(max(number, -10000), 10000) if isfinite(number) else 0


def puct(
    position, Rng rng not None, judge, *,
    sims=None, time=None, c=None, threads=1, memory=None, Memory earlier=None,
    moves=None, stop=None, progress=None,
):
    cdef Puct helper, search = Puct()
    search.begin(position, time, stop, progress)
    search.confine(moves)
    search.prepare(rng, C_PUCT if c is None else c, sims, memory, earlier)
    search.look_through(judge)
    search.tree.is_judged, search.hurries = True, sims is None
    search.start()
    search.simulate_batch()  # so that there is an answer, whatever the helpers do first
    search.limit -= search.nodes
    search.share_out(threads)
    search.limit += search.nodes
    search.work_together()
    for helper in search.helpers:
        search.error, helper.error = search.error or helper.error, None
    result = search.finish()
    search.bequeath(earlier, result.move)
    return result
