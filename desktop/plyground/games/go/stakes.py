"""The chains whose fate hangs on a move, by the ownership after it and after another."""

from collections.abc import Sequence
from typing import NamedTuple

from plyground.games.go.goban import SIGNS, Goban, Points
from plyground.games.go.scorer import SCORER, sheet_of
from plyground.games.position import Position
from plyground.games.values import Cell, Side

SAFE = 0.7
"""The health from which a chain is taken to be a wall that lives."""


class Outlook(NamedTuple):
    """A board with the estimated owner of each point, from -1 to 1 for Black."""

    goban: Goban
    ownership: Sequence[float]

    def share(self, points: Points, colour: int) -> float:
        """How surely a colour gets these points, from -1 to 1."""
        return SIGNS[colour] * sum(self.ownership[point] for point in points) / len(points)

    def health(self, chain: Points) -> float:
        return self.share(chain, self.goban.colour_of(chain))

    def safe_stones(self) -> Points:
        return frozenset().union(*(each for each in self.goban.chains if self.health(each) > SAFE))


def outlook_of(position: Position) -> Outlook:
    goban, colour = sheet_of(position).goban, Cell.of(position.to_move or Side.FIRST)
    return Outlook(goban, SCORER.network(goban, colour) or SCORER.estimate(position).ownership)


def at_stake(goban: Goban, colour: int, bad: Outlook, good: Outlook, least: float) -> list[Points]:
    """The chains of `goban` whose points `colour` gets more surely in `good`, the largest first."""
    swings = {each: good.share(each, colour) - bad.share(each, colour) for each in goban.chains}
    chains = (chain for chain, swing in swings.items() if swing >= least)
    return sorted(chains, key=lambda chain: (-swings[chain] * (len(chain) + 1), min(chain)))
