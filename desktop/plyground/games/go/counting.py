"""The count of a finished board, by area or by territory."""

from dataclasses import dataclass
from itertools import product

from plyground.games.go.goban import BLACK, EMPTY, WHITE, Goban, Points, opponent
from plyground.games.scoring import Count, Item

EYES_TO_LIVE = 2
MAX_NAKADE = 6
"""The largest space, in points, that dead stones can hold to one eye."""
MAX_SHARED_LIBERTIES = 4
"""The largest space between two groups that is a seki, and not an unfinished border."""


@dataclass(frozen=True)
class ScoreSheet:
    """The board, the rules and the captures: all that a count needs to know about a game."""

    goban: Goban
    by_area: bool
    komi: float
    handicap: int
    captures: tuple[int, int]
    """The stones that Black and White have taken."""


def count(sheet: ScoreSheet, dead: Points) -> Count:
    living = sheet.goban.without(dead)
    territory = bytearray(living.enclosed)
    if not sheet.by_area:
        for point in points_in_seki(living, dead):
            territory[point] = EMPTY
    items: dict[Item, tuple[float, float]] = {
        Item.TERRITORY: (territory.count(BLACK), territory.count(WHITE))
    }
    if sheet.by_area:
        items[Item.STONES] = living.cells.count(BLACK), living.cells.count(WHITE)
        if sheet.handicap:
            items[Item.HANDICAP] = 0, sheet.handicap
    else:
        lifted = [sheet.goban.cells[stone] for stone in dead]
        black, white = sheet.captures
        items[Item.PRISONERS] = black + lifted.count(WHITE), white + lifted.count(BLACK)
    items[Item.KOMI] = 0, sheet.komi
    return Count(dead, bytes(territory), items)


def points_in_seki(living: Goban, dead: Points) -> Points:
    """The points in seki: where groups of both colours live on shared liberties, not two eyes.

    Asking only for a shared liberty, as the rule books do, would make a seki of every group
    beside a neutral point that the players did not trouble to fill.
    """
    eyes = {
        min(space): _eyes_in(living, space, dead)
        for space in living.spaces
        if living.enclosed[min(space)] != EMPTY
    }

    def lacks_eyes(enclosure: Points) -> bool:
        return sum(eyes.get(point, 0) for point in enclosure) < EYES_TO_LIVE

    seki: Points = frozenset()
    for one, other in product(*(filter(lacks_eyes, living.enclosures(c)) for c in (BLACK, WHITE))):
        if any(len(part) <= MAX_SHARED_LIBERTIES for part in living.components(one & other)):
            seki |= one | other
    return seki


def _eyes_in(living: Goban, space: Points, dead: Points) -> int:
    if len(space) == 1:
        (point,) = space
        corners = [living.cells[corner] for corner in living.diagonals[point]]
        is_on_edge = len(corners) < 4
        return int(corners.count(opponent(living.enclosed[point])) + is_on_edge < 2)
    is_one_eye = len(space) == 2 or (len(space) <= MAX_NAKADE and len(space - dead) <= 2)
    return 1 if is_one_eye else EYES_TO_LIVE
