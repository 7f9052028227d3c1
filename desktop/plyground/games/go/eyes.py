"""The eyes of a finished board: which groups are in seki, and which points are no territory."""

from itertools import product

from plyground.games.go.goban import BLACK, EMPTY, WHITE, Goban, Points, opponent

EYES_TO_LIVE = 2
MAX_NAKADE = 6
"""The largest space, in points, that dead stones can hold to one eye."""
MAX_SHARED_LIBERTIES = 4
"""The largest space between two groups that is a seki, and not an unfinished border."""


def points_in_seki(living: Goban, dead: Points) -> Points:
    """The points in seki: where groups of both colours live on shared liberties, not two eyes.

    Asking only for a shared liberty, as the rule books do, would make a seki of every group
    beside a neutral point that the players did not trouble to fill.
    """

    def lacks_eyes(enclosure: Points) -> bool:
        spaces = _own_spaces(living, enclosure)
        return sum(_eyes_in(living, space, dead) for space in spaces) < EYES_TO_LIVE

    seki: Points = frozenset()
    for one, other in product(*(filter(lacks_eyes, living.enclosures(c)) for c in (BLACK, WHITE))):
        if any(len(part) <= MAX_SHARED_LIBERTIES for part in living.components(one & other)):
            seki |= one | other
    return seki


def has_room_for_two_eyes(living: Goban, enclosure: Points, dead: Points) -> bool:
    """Whether it has two eyes, or a space too large for any stone to make one eye of it."""
    spaces = _own_spaces(living, enclosure)
    eyes = sum(min(_eyes_in(living, space, dead), 1) for space in spaces)
    return eyes >= EYES_TO_LIVE or any(len(space - dead) > MAX_NAKADE for space in spaces)


def points_to_connect(living: Goban, colour: int) -> Points:
    """The false eyes and cutting points that their owner must fill once the dame are filled."""
    stones = set(living.points(colour))
    territory = {point for point, owner in enumerate(living.enclosed) if owner == colour}
    while True:
        forced: set[int] = set()
        for chain in living.components(stones):
            border, others = living.border(chain), stones - chain
            inside, dame = border & territory, border & living.neutral
            is_cut_off = others.isdisjoint(living.border(dame))
            if len(inside) == 1 and is_cut_off and not others.isdisjoint(living.border(inside)):
                forced |= inside
        if not forced:
            return frozenset(stones) - living.points(colour)
        stones |= forced
        territory -= forced


def _own_spaces(living: Goban, enclosure: Points) -> list[Points]:
    return [
        space
        for space in living.spaces
        if (point := next(iter(space))) in enclosure and living.enclosed[point] != EMPTY
    ]


def _eyes_in(living: Goban, space: Points, dead: Points) -> int:
    if len(space) == 1:
        (point,) = space
        corners = [living.cells[corner] for corner in living.diagonals[point]]
        is_on_edge = len(corners) < 4
        return int(corners.count(opponent(living.enclosed[point])) + is_on_edge < 2)
    is_one_eye = len(space) == 2 or (len(space) <= MAX_NAKADE and len(space - dead) <= 2)
    return 1 if is_one_eye else EYES_TO_LIVE
