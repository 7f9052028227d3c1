"""How PUCT makes a node's value from its own evaluation and its children's values.

Beyond a plain mean it takes two steps that KataGo's notes describe. Children that are clearly worse
than the rest count for less, as they were only tried. And where the search has found the network
wrong after some pair of moves, it corrects every other node that the same pair leads to (subtree
value bias), since a misjudged fight comes up all over the tree.
"""

from libc.math cimport atanf, powf, sqrtf

from plyground.games.position cimport sign_of
from plyground.search.mcts.tree cimport Evaluation, Means, Node, Tree, evaluation_of


cdef struct Utility:  # how a search weighs the lead against the chance of winning
    float root_lead, lead_weight, lead_scale


cdef struct Bias:  # sums over the nodes that one pair of moves leads to
    float value, lead, weight


cdef struct Summary:  # of a node's children, for the side that moved into that node
    float visits, value, lead, square


cdef inline float utility_of(
    const Utility* utility, const Means* means, int depth
) noexcept nogil:
    # A node's value, and some more for the points that it gains on the root's lead.
    cdef float gain = means.lead + sign_of(depth & 1) * utility.root_lead
    return means.value + utility.lead_weight * atanf(gain / utility.lead_scale)


cdef inline float mean_square(
    Tree tree, const Utility* utility, const Node* node, int depth
) noexcept nogil:
    # The mean square of the utilities that were found below a node.
    if node.child_count:
        return evaluation_of(tree, node).square
    return utility_of(utility, &node.stats.means, depth) ** 2


cdef inline Summary summarize(
    Tree tree, const Utility* utility, const Node* node, int depth
) noexcept nogil:
    cdef Summary summary = Summary(0, 0, 0, 0)
    cdef const Node* children = &tree.pool[node.first_child]
    cdef const Node* child
    cdef int i
    cdef float weight, z, mean = 0, total = 0
    for i in range(node.child_count):
        if children[i].visits:
            summary.visits += children[i].visits
            mean += children[i].visits * utility_of(utility, &children[i].stats.means, depth + 1)
    for i in range(node.child_count):
        child = &children[i]
        if not child.visits:
            continue
        # The weight falls with the fourth root of the chance that the child is above the mean.
        z = utility_of(utility, &child.stats.means, depth + 1) - mean / summary.visits
        z *= sqrtf(1.5 * sqrtf(child.visits))
        weight = child.visits * sqrtf(sqrtf(0.5001 + 0.5 * z / sqrtf(2 + z * z)))
        total += weight
        summary.value -= weight * child.stats.means.value
        summary.lead -= weight * child.stats.means.lead
        summary.square += weight * mean_square(tree, utility, child, depth + 1)
    if total:
        summary.value /= total
        summary.lead /= total
        summary.square /= total
    return summary


cdef inline void add_error(Bias* bias, const Evaluation* own, float sign) noexcept nogil:
    bias.value += sign * own.error_weight * own.value_error
    bias.lead += sign * own.error_weight * own.lead_error
    bias.weight += sign * own.error_weight


cdef inline void recompute(
    Tree tree, const Utility* utility, Node* node, int depth, Bias* bias
) noexcept nogil:
    # Updates a node that has children, and its share of `bias`, which may be NULL.
    cdef Evaluation* own = evaluation_of(tree, node)
    cdef Means* means = &node.stats.means
    cdef Summary below = summarize(tree, utility, node, depth)
    cdef float share = 1 / (below.visits + 1)
    cdef float correction = 0.45  # the part of a bias that is undone
    means.value, means.lead = own.value, own.lead
    if bias != NULL:
        add_error(bias, own, -1)
        own.value_error, own.lead_error = below.value - own.value, below.lead - own.lead
        own.error_weight = powf(below.visits, 0.85)  # so that no one subtree decides alone
        add_error(bias, own, 1)
        if bias.weight > 0.5:
            means.value = min(max(own.value + correction * bias.value / bias.weight, -1), 1)
            means.lead += correction * bias.lead / bias.weight
    own.square = below.square + share * (utility_of(utility, means, depth) ** 2 - below.square)
    means.value = below.value + share * (means.value - below.value)
    means.lead = below.lead + share * (means.lead - below.lead)
