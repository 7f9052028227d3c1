"""Go's `Scorer`: the estimate, the dead stones and the count."""

from plyground.games.go.counting import ScoreSheet, count
from plyground.games.go.dead_stones import dead_stones, group_at
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.ownership import OwnershipMap
from plyground.games.go.position import Go
from plyground.games.position import Position
from plyground.games.scoring import Count, Estimate
from plyground.games.values import Cell, Side

MAX_PLAYOUTS = 1000
ESTIMATE_WORK = 120_000
"""An estimate's playouts, times the points of the board: about a tenth of a second."""


class GoScorer:
    def is_due(self, position: Position) -> bool:
        return position.moves[-2:] == [position.pass_move] * 2

    def estimate(self, position: Position) -> Estimate:
        sheet = sheet_of(position)
        playouts = OwnershipMap(sheet.goban, Cell.of(position.to_move or Side.FIRST))
        playouts.extend(min(ESTIMATE_WORK // position.pass_move, MAX_PLAYOUTS))
        given = sheet.komi + sheet.handicap
        if not sheet.by_area:  # Territory is area less the stones played.
            cells, (by_black, by_white) = sheet.goban.cells, sheet.captures
            given = sheet.komi + cells.count(BLACK) + by_white - cells.count(WHITE) - by_black
        return Estimate(tuple(playouts.ownership), sum(playouts.ownership) - given)

    def propose(self, position: Position) -> frozenset[int]:
        return dead_stones(sheet_of(position).goban)

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        goban = sheet_of(position).goban
        if not 0 <= cell < len(goban.cells):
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


def sheet_of(position: Position) -> ScoreSheet:
    if not isinstance(position, Go):
        raise TypeError(f"expected a game of Go, not {position!r}")
    return position.sheet()
