"""Which stones on a finished board are dead."""

from plyground.games.go.goban import BLACK, EMPTY, SIGNS, WHITE, Goban, Points, opponent
from plyground.games.go.ownership import OwnershipMap, mean, mean_ownership

BATCH = 32
"""Playouts for each starting side between looks at the result."""
MOST_WORK = 200_000
"""Playouts for each starting side, times the points of the board. Trades time for steadiness."""
MOST_MOVES = 400_000
"""In all the playouts. Bounds the time where kos keep each of them going to its limit."""
CLEAR = 3.5
"""Standard errors between every chain's health and the doubtful range, at which sampling stops."""

# A chain's health runs from -1, captured in every playout, to 1.
FELLOWSHIP = 0.5
"""How much of a chain's health is that of its enclosure. More keeps a group together; less lets
a lost stone on an open border die alone."""
DEAD_BELOW = -0.2
"""Under zero, since a stone in an open fight is not yet dead."""
ALIVE_ABOVE = 0.35
"""Between the two, the passes are evidence: players seldom leave a space that is nobody's."""
WORTH_OF_A_POINT = 0.06
"""The health that a doubtful group loses for each neutral point that its death would explain."""
FINISHED_DENSITY = 0.25
"""With a smaller part of the board under stones, the passes were no sign of a finished game."""


def dead_stones(goban: Goban) -> Points:
    """Depends on nothing but the board. Most of the time is spent without the GIL."""
    surveys = OwnershipMap(goban, BLACK), OwnershipMap(goban, WHITE)
    while True:
        for survey in surveys:
            survey.extend(BATCH)
        playouts, shares = len(surveys[0].leads), mean_ownership(*surveys)
        error = CLEAR / (2 * playouts) ** 0.5
        moves = sum(survey.moves for survey in surveys)
        is_spent = playouts * len(goban.cells) >= MOST_WORK or moves >= MOST_MOVES
        if is_spent or not any(
            DEAD_BELOW - error < health < ALIVE_ABOVE + error
            for health in _health_of_chains(goban, shares).values()
        ):
            return dead_by_ownership(goban, shares)


def dead_by_ownership(goban: Goban, shares: list[float]) -> Points:
    weak = (chain for chain, h in _health_of_chains(goban, shares).items() if h < DEAD_BELOW)
    dead = within_reach(goban, frozenset().union(*weak))
    if goban.density < FINISHED_DENSITY:
        return dead
    groups = [(SIGNS[goban.colour_of(g)] * mean(shares, g), g) for g in goban.enclosed_groups]
    for health, group in sorted(groups, key=lambda pair: pair[0]):
        sign = SIGNS[goban.colour_of(group)]
        if not group <= dead and all(sign * shares[stone] < ALIVE_ABOVE for stone in group):
            more = within_reach(goban, dead | group)
            explained = len(goban.without(dead).neutral) - len(goban.without(more).neutral)
            if more > dead and health - WORTH_OF_A_POINT * explained < DEAD_BELOW:
                dead = more
    return dead


def _health_of_chains(goban: Goban, shares: list[float]) -> dict[Points, float]:
    """On a finished board, the stones that share an enclosure live or die together."""
    health = {}
    for group in goban.enclosed_groups:
        sign, together = SIGNS[goban.colour_of(group)], mean(shares, group)
        for chain in goban.components(group):
            alone = mean(shares, chain)
            health[chain] = sign * (alone + FELLOWSHIP * (together - alone))
    return health


def within_reach(goban: Goban, weak: Points) -> Points:
    """Those of the `weak` stones that a living enemy is there to take."""
    rest = goban.without(weak)
    taken: set[int] = set()
    for space in rest.spaces:
        if stones := space & weak:
            takers = rest.colours_around(space)
            taken.update(stone for stone in stones if opponent(goban.cells[stone]) in takers)
    return frozenset(taken)


def group_at(goban: Goban, point: int) -> Points:
    """What a player sees as one group: chains that share a liberty, or a space of their own."""
    colour = goban.cells[point]
    if colour == EMPTY:
        return frozenset()
    own = goban.points(colour)
    private = {point for point, owner in enumerate(goban.enclosed) if owner == colour}
    links = {
        liberty
        for liberty in goban.liberties(own)
        if sum(other in own for other in goban.neighbours[liberty]) > 1
    }
    return own & next(part for part in goban.components(own | private | links) if point in part)
