"""Captures the dead stones that will not be removed for the count."""

from plyground.games.go.counting import ScoreSheet, count
from plyground.games.go.dead_stones import SURE, Network, Ownership, dead_by_ownership
from plyground.games.go.goban import BLACK, SIGNS, WHITE, Points, opponent
from plyground.games.go.life_and_death import Problem, Reader, status_of_captors
from plyground.games.scoring import Status
from plyground.system.stop import StopFlag

NODES = 60_000
"""The budget for reading all the chains, of which each may take half of what is left."""
MIN_NODES = 1_500
"""The least for one chain, which is enough to see a seki."""


def cleanup_move(
    sheet: ScoreSheet, colour: int, legal: Points, network: Network, stop: StopFlag
) -> int | None:
    """One of the `legal` moves that goes towards such a capture, if any is left to make."""
    goban = sheet.goban
    enemies = sheet.must_capture & goban.points(opponent(colour))
    if not enemies:
        return None
    ownership = Ownership(goban, network)
    dead, left = dead_by_ownership(goban, ownership.points), NODES
    chains = (each for each in goban.chains if each <= enemies and ownership.health(each) < SURE)
    for chain in sorted(chains, key=lambda each: (not each <= dead, len(goban.liberties(each)))):
        walls, liberties = ownership.walls_around(chain), goban.liberties(chain)
        problem = Problem(goban, min(chain), walls, sheet.rules.allows_suicide)
        reader, nodes = Reader(problem, stop), max(left // 2, MIN_NODES)
        reading, moves = reader.read(colour, nodes), []
        left -= reader.nodes
        if status_of_captors(problem, ownership.walls_around, MIN_NODES, stop) is Status.SEKI:
            continue
        if reading.status is Status.DEAD or (reading.status is Status.KO and chain <= dead):
            moves = list(reading.line[:1])
        if chain <= dead and reading.status not in (Status.ALIVE, Status.SEKI):
            moves += sorted(each for each in liberties if not goban.is_self_atari(each, colour))
        cost = max(len(reading.line[::2]), len(liberties))
        moves = [move for move in moves if move in legal]
        if moves and not _loses_the_game(sheet, colour, dead | chain, cost):
            return moves[0]
    return None


def _loses_the_game(sheet: ScoreSheet, colour: int, dead: Points, stones: int) -> bool:
    """Whether that many stones in its own territory, to prove a point, would cost the lead."""
    if sheet.rules.by_area or sheet.must_capture == sheet.goban.points(BLACK, WHITE):
        return False
    return 0 < SIGNS[colour] * (count(sheet, dead).outcome.margin or 0) <= stones
