"""Go's `Scorer`: the estimate, the dead stones and the count."""

from plyground.games.go.assessment import assess
from plyground.games.go.cleanup import cleanup_move
from plyground.games.go.counting import ScoreSheet, count
from plyground.games.go.dead_stones import Network, Ownership, group_at
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.life_and_death import Problem, Reader, status_of_captors
from plyground.games.go.ownership import OwnershipMap
from plyground.games.go.position import Go
from plyground.games.position import Position
from plyground.games.scoring import Assessment, Count, Estimate, Verdict
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

READING_NODES = 1_500_000
"""The budget for one side's reading of one chain: about two seconds."""
MAX_PLAYOUTS = 1000
ESTIMATE_WORK = 120_000
"""An estimate's playouts, times the points of the board: about a tenth of a second."""


class GoScorer:
    def __init__(self) -> None:
        self.network: Network = lambda _goban, _colour: None
        """Networks are in a layer above the games, so the package puts its own in as it loads."""

    def is_due(self, position: Position) -> bool:
        return position.to_move is None and position.moves[-2:] == [position.pass_move] * 2

    def estimate(self, position: Position) -> Estimate:
        sheet = sheet_of(position)
        playouts = OwnershipMap(sheet.goban, Cell.of(position.to_move or Side.FIRST))
        playouts.extend(min(ESTIMATE_WORK // position.pass_move, MAX_PLAYOUTS))
        given = sheet.komi + sheet.rules.compensation.points(sheet.handicap)
        if not sheet.rules.by_area:  # Territory is area less the stones played.
            cells, (by_black, by_white) = sheet.goban.cells, sheet.captures
            given = sheet.komi + cells.count(BLACK) + by_white - cells.count(WHITE) - by_black
        return Estimate(tuple(playouts.ownership), sum(playouts.ownership) - given)

    def propose(self, position: Position) -> frozenset[int]:
        return self.assess(position).dead

    def assess(self, position: Position) -> Assessment:
        return assess(sheet_of(position), self.network)

    def removes_dead(self, position: Position) -> bool:
        return as_go(position).rules.removes_dead

    def disputed(self, position: Position, cells: frozenset[int]) -> Position:
        return as_go(position).with_disputed(cells)

    def cleanup_move(self, position: Position, stop: StopFlag) -> int | None:
        colour = Cell.of(position.to_move or Side.FIRST)
        legal = frozenset(position.legal_moves()) - {position.pass_move}
        return cleanup_move(sheet_of(position), colour, legal, self.network, stop)

    def read(self, position: Position, cell: int, stop: StopFlag) -> Verdict:
        go = as_go(position)
        goban = go.sheet().goban
        chain = goban.chain_at(cell)
        walls_around = Ownership(goban, self.network).walls_around
        problem = Problem(goban, cell, walls_around(chain), go.rules.allows_suicide)
        reader = Reader(problem, stop)
        readings = {
            side: reader.read(Cell.of(side), READING_NODES, go.ko if side is go.to_move else None)
            for side in Side
        }
        if not (verdict := Verdict(chain, readings)).is_dead:
            return verdict
        captors = status_of_captors(problem, walls_around, READING_NODES // 10, stop)
        return Verdict(chain, readings, captors)

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        goban = sheet_of(position).goban
        if not (0 <= cell < len(goban.cells) and self.removes_dead(position)):
            return dead
        # The other side's dead stones do not divide a group: they lie in its territory.
        lifted = {stone for stone in dead if goban.cells[stone] != goban.cells[cell]}
        walls = goban.without(lifted)
        group = group_at(walls, cell)
        if cell in dead:
            return dead - group
        # Stones cannot stay dead in the eyes of a group that is dead itself.
        freed = (space & lifted for space in walls.spaces if group.issuperset(walls.border(space)))
        return (dead | group).difference(*freed)

    def count(self, position: Position, dead: frozenset[int]) -> Count:
        sheet = sheet_of(position)
        return count(sheet, dead & sheet.goban.points(BLACK, WHITE))


SCORER = GoScorer()


def sheet_of(position: Position) -> ScoreSheet:
    return as_go(position).sheet()


def as_go(position: Position) -> Go:
    if not isinstance(position, Go):
        raise TypeError(f"expected a game of Go, not {position!r}")
    return position
