"""The count of a finished board, by area or by territory."""

from dataclasses import dataclass

from plyground.games.go.eyes import points_in_seki, points_to_connect
from plyground.games.go.goban import BLACK, EMPTY, WHITE, Goban, Points
from plyground.games.go.rules import Rules
from plyground.games.scoring import Count, Item


@dataclass(frozen=True)
class ScoreSheet:
    """The board, the rules and the captures: all that a count needs to know about a game."""

    goban: Goban
    rules: Rules
    komi: float
    handicap: int
    captures: tuple[int, int]
    """The stones that Black and White have taken."""
    disputed: Points = frozenset()
    """The points whose stones a player or a referee takes to be alive until they are captured."""

    @property
    def must_capture(self) -> Points:
        """The stones that cannot be removed as dead."""
        stones = self.goban.points(BLACK, WHITE)
        return stones & self.disputed if self.rules.removes_dead else stones


def count(sheet: ScoreSheet, dead: Points) -> Count:
    living = sheet.goban.without(dead)
    territory = bytearray(living.enclosed)
    if not sheet.rules.by_area:
        to_connect = (points_to_connect(living, colour) for colour in (BLACK, WHITE))
        for point in points_in_seki(living, dead).union(*to_connect):
            territory[point] = EMPTY
    items: dict[Item, tuple[float, float]] = {
        Item.TERRITORY: (territory.count(BLACK), territory.count(WHITE))
    }
    if sheet.rules.by_area:
        items[Item.STONES] = living.cells.count(BLACK), living.cells.count(WHITE)
        if compensation := sheet.rules.compensation.points(sheet.handicap):
            items[Item.HANDICAP] = 0, compensation
    else:
        lifted = [sheet.goban.cells[stone] for stone in dead]
        black, white = sheet.captures
        items[Item.PRISONERS] = black + lifted.count(WHITE), white + lifted.count(BLACK)
    items[Item.KOMI] = 0, sheet.komi
    return Count(dead, bytes(territory), items)
