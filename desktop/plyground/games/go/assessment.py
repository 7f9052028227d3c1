"""Decides which stones are dead at the end of a game, and which are not settled.

The local search decides where it can. Elsewhere the estimated ownership does.
"""

from plyground.games.go.counting import ScoreSheet
from plyground.games.go.dead_stones import SURE, Network, Ownership, dead_by_ownership, within_reach
from plyground.games.go.eyes import has_room_for_two_eyes
from plyground.games.go.goban import BLACK, WHITE, Goban, Points, opponent
from plyground.games.go.life_and_death import Problem, Reader, status_of_captors
from plyground.games.scoring import Assessment, Status
from plyground.system.stop import StopFlag

NODES_PER_POINT = 2_000
"""The budget of all the searches, for each point of the board."""
NODES = 20_000
NODES_IF_SURE = 1_500
"""The budget for a chain that looks dead. A seki, which playouts kill, has a short proof."""
LIVING = (Status.ALIVE, Status.SEKI)
SAVED = (*LIVING, Status.KO)
IN_DANGER = (Status.DEAD, Status.KO)


def assess(sheet: ScoreSheet, network: Network) -> Assessment:
    """The answer depends only on the board and the rules. Most of the time is without the GIL."""
    goban, must_capture = sheet.goban, sheet.must_capture
    if must_capture == goban.points(BLACK, WHITE):
        return Assessment()
    ownership = Ownership(goban, network)
    estimated = dead_by_ownership(goban, ownership.points)
    safe, left = _safe_stones(ownership, estimated), NODES_PER_POINT * len(goban.cells)
    dead, unsettled = set(estimated), set[int]()
    doubtful = (chain for chain in goban.chains if not chain <= safe)
    for chain in sorted(doubtful, key=lambda each: (ownership.health(each) < -SURE, -len(each))):
        problem = Problem(goban, min(chain), safe, sheet.rules.allows_suicide)
        reader, colour = Reader(problem), goban.colour_of(chain)
        nodes = min(NODES_IF_SURE if ownership.health(chain) < -SURE else NODES, left // 4)
        attacked = reader.read(opponent(colour), nodes).status
        defended = attacked if attacked in LIVING else reader.read(colour, nodes).status
        is_walled = not safe.isdisjoint(goban.border(chain))
        if attacked in LIVING or (
            defended is Status.DEAD
            and not is_walled
            and status_of_captors(problem, lambda _chain: safe, nodes // 4, StopFlag())
        ):
            dead -= chain
        elif defended is Status.DEAD:
            dead |= chain
        elif attacked is defended is Status.KO and reader.dies_without_threats(colour, nodes):
            dead |= chain  # As the bent four in the corner. Only territory rules lay that down.
            unsettled |= chain if sheet.rules.by_area else set()
        elif (attacked in IN_DANGER and defended in SAVED) or ownership.is_in_fight(chain):
            unsettled |= chain
        left -= reader.nodes
    found = within_reach(goban, frozenset(dead))
    return Assessment(found - must_capture, _at_stake(goban, unsettled, found) - must_capture)


def _safe_stones(ownership: Ownership, dead: Points) -> Points:
    """The stones that are surely alive: they look it, and their group has the room for two eyes."""
    goban, safe = ownership.goban, set[int]()
    living = goban.without(dead)
    for colour in (BLACK, WHITE):
        for enclosure in living.enclosures(colour):
            if has_room_for_two_eyes(living, enclosure, dead):
                safe |= enclosure & living.points(colour)
    sure = (c for c in goban.chains if ownership.health(c) > SURE and len(goban.liberties(c)) > 1)
    return frozenset().union(*sure) & safe


def _at_stake(goban: Goban, unsettled: set[int], dead: Points) -> Points:
    """Leaves out stones that only dead ones could capture, such as those in a dead group's eye."""
    living = goban.without(dead - unsettled)
    chains = (each for each in goban.chains if each <= unsettled)
    return frozenset().union(*(c for c in chains if c <= dead or living.colours_around(c)))
