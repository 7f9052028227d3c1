"""Which stones on a finished board are dead."""

from plyground.games.go.goban import BLACK, EMPTY, SIGNS, WHITE, Goban, Points, opponent
from plyground.games.go.survey import Survey, mean, shares_whoever_starts

BATCH = 32
"""Playouts for each starting side between looks at the result."""
MOST_WORK = 200_000
"""Playouts for each starting side, times the points of the board. Trades time for steadiness."""
CLEAR = 5.0
"""Standard errors between each chain's health and DEAD_BELOW at which more playouts are no use."""
DEAD_BELOW = -0.2
"""Health runs from -1 to 1. Below zero, since a stone in an open fight is not yet dead."""
FELLOWSHIP = 0.5
"""How much of a chain's health is that of its enclosure. More keeps a group together, less lets
a lost stone on an open border die alone."""


def dead_stones(goban: Goban) -> Points:
    """Depends on nothing but the board. Most of the time is spent without the GIL."""
    surveys = Survey(goban, BLACK), Survey(goban, WHITE)
    while True:
        for survey in surveys:
            survey.extend(BATCH)
        playouts = len(surveys[0].leads)
        health = health_of_chains(goban, shares_whoever_starts(*surveys))
        doubt = CLEAR / (2 * playouts) ** 0.5
        is_clear = all(abs(value - DEAD_BELOW) > doubt for value in health.values())
        if is_clear or playouts * len(goban.cells) >= MOST_WORK:
            return dead_by_health(goban, health)


def health_of_chains(goban: Goban, shares: list[float]) -> dict[Points, float]:
    """On a finished board, the stones that share an enclosure live or die together."""
    health = {}
    for colour in (BLACK, WHITE):
        own = goban.points(colour)
        for enclosure in goban.enclosures(colour):
            stones = enclosure & own
            together = mean(shares, stones) if stones else 0
            for chain in goban.components(stones):
                alone = mean(shares, chain)
                health[chain] = SIGNS[colour] * (alone + FELLOWSHIP * (together - alone))
    return health


def dead_by_health(goban: Goban, health: dict[Points, float]) -> Points:
    """The unhealthy stones, as far as there is a living enemy near to take them."""
    weak = frozenset().union(*(chain for chain, value in health.items() if value < DEAD_BELOW))
    rest = goban.without(weak)
    return frozenset(
        stone
        for space in rest.spaces
        if space & weak
        for colours in [rest.colours_around(space)]
        for stone in space & weak
        if opponent(goban.cells[stone]) in colours
    )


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
