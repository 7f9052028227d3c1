"""Estimates the dead stones on a finished board, from the ownership of its points."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from plyground.games.go.goban import BLACK, EMPTY, SIGNS, WHITE, Goban, Points, opponent
from plyground.games.go.ownership import OwnershipMap, mean, mean_ownership

BATCH = 32
"""The playouts for each starting side between checks of the result."""
MAX_WORK = 70_000
"""The limit on playouts for each side, times the points of the board. More is steadier."""
MAX_MOVES = 400_000
"""The limit on moves in all the playouts, for boards where kos keep each going to its end."""
CONFIDENCE = 3.5
"""The standard errors between every chain's health and the doubtful range that end sampling."""

# A chain's health runs from -1, captured in every playout, to 1.
ENCLOSURE_WEIGHT = 0.5
"""The weight of its enclosure in a chain's health. More keeps a group together; less lets a
lost stone on an open border die alone."""
DEAD_BELOW = -0.2
"""The health of a dead chain. It is under zero, as a stone in an open fight is not yet dead."""
ALIVE_ABOVE = 0.35
"""The health of a living chain. Below it the passes are evidence: few leave a space unowned."""
NEUTRAL_POINT_PENALTY = 0.06
"""The health that a doubtful group loses for each neutral point that its death would explain."""
FINISHED_DENSITY = 0.25
"""The part of the board under stones below which passes are no sign of a finished game."""
SURE = 0.7
"""The health, either way, beyond which the estimate of a chain is trusted."""
LIKELY = 0.5
"""The health of a chain that may be taken as the wall around a problem."""
OPEN_FIGHT = 1.0
"""The difference that the first move makes to the ownership of a chain that is not settled."""

Network: TypeAlias = Callable[[Goban, int], Sequence[float] | None]
"""Gives Black's ownership of each point with that colour to move, if there is a network."""


class Ownership:
    """The estimated owner of each point. The network is asked where playouts leave any doubt."""

    def __init__(self, goban: Goban, network: Network) -> None:
        self.goban = goban
        self._by_starter = _sample_ownership(goban)
        self.points = mean_ownership(*self._by_starter)
        if any(abs(self.health(chain)) < SURE for chain in goban.chains):
            black, white = network(goban, BLACK), network(goban, WHITE)
            if black and white:
                self._by_starter = tuple(map(mean_ownership, self._by_starter, (black, white)))
                self.points = mean_ownership(*self._by_starter)

    def health(self, chain: Points) -> float:
        return SIGNS[self.goban.colour_of(chain)] * mean(self.points, chain)

    def is_in_fight(self, chain: Points) -> bool:
        black, white = self._by_starter
        return mean(black, chain) - mean(white, chain) > OPEN_FIGHT

    def walls_around(self, chain: Points) -> Points:
        """The other side's stones that are likely to live, in a game that may be far from over."""
        goban, colour = self.goban, self.goban.colour_of(chain)
        enemies = (each for each in goban.chains if goban.colour_of(each) != colour)
        return frozenset().union(*(each for each in enemies if self.health(each) > LIKELY))


def _sample_ownership(goban: Goban) -> tuple[list[float], ...]:
    """The ownership by playouts, if Black starts and if White does."""
    maps = OwnershipMap(goban, BLACK), OwnershipMap(goban, WHITE)
    while True:
        for each in maps:
            each.extend(BATCH)
        by_starter = tuple(each.ownership for each in maps)
        playouts, ownership = len(maps[0].leads), mean_ownership(*by_starter)
        error = CONFIDENCE / (2 * playouts) ** 0.5
        moves = sum(each.moves for each in maps)
        is_spent = playouts * len(goban.cells) >= MAX_WORK or moves >= MAX_MOVES
        if is_spent or not any(
            DEAD_BELOW - error < health < ALIVE_ABOVE + error
            for health in _health_of_chains(goban, ownership).values()
        ):
            return by_starter


def dead_by_ownership(goban: Goban, ownership: list[float]) -> Points:
    weak = (chain for chain, h in _health_of_chains(goban, ownership).items() if h < DEAD_BELOW)
    dead = within_reach(goban, frozenset().union(*weak))
    if goban.density < FINISHED_DENSITY:
        return dead
    groups = [(SIGNS[goban.colour_of(g)] * mean(ownership, g), g) for g in goban.enclosed_groups]
    for health, group in sorted(groups, key=lambda pair: pair[0]):
        sign = SIGNS[goban.colour_of(group)]
        if not group <= dead and all(sign * ownership[stone] < ALIVE_ABOVE for stone in group):
            more = within_reach(goban, dead | group)
            explained = len(goban.without(dead).neutral) - len(goban.without(more).neutral)
            if more > dead and health - NEUTRAL_POINT_PENALTY * explained < DEAD_BELOW:
                dead = more
    return dead


def _health_of_chains(goban: Goban, ownership: list[float]) -> dict[Points, float]:
    """Each chain's health. On a finished board, the stones in one enclosure share their fate."""
    health = {}
    for group in goban.enclosed_groups:
        sign, together = SIGNS[goban.colour_of(group)], mean(ownership, group)
        for chain in goban.components(group):
            alone = mean(ownership, chain)
            health[chain] = sign * (alone + ENCLOSURE_WEIGHT * (together - alone))
    return health


def within_reach(goban: Goban, weak: Points) -> Points:
    """The `weak` stones that a living enemy is there to take."""
    rest = goban.without(weak)
    taken: set[int] = set()
    for space in rest.spaces:
        if stones := space & weak:
            takers = rest.colours_around(space)
            taken.update(stone for stone in stones if opponent(goban.cells[stone]) in takers)
    return frozenset(taken)


def group_at(goban: Goban, point: int) -> Points:
    """The group as a player sees it: chains that share a liberty, or a space of their own."""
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
