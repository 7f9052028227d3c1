"""Go's count, as the table asks for it."""

from plyground.games.go.counting import Sheet, count
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.life import dead_stones, group_at
from plyground.games.go.position import Go
from plyground.games.position import Position
from plyground.games.scoring import Count


class GoScorer:
    def is_due(self, position: Position) -> bool:
        return position.moves[-2:] == [position.pass_move] * 2

    def propose(self, position: Position) -> frozenset[int]:
        return dead_stones(_sheet(position).goban)

    def toggled(self, position: Position, dead: frozenset[int], cell: int) -> frozenset[int]:
        goban = _sheet(position).goban
        if not 0 <= cell < len(goban.cells):
            return dead
        # The other side's dead stones do not divide a group: they lie in its territory.
        lifted = {stone for stone in dead if goban.cells[stone] != goban.cells[cell]}
        group = group_at(goban.without(lifted), cell)
        if cell in dead:
            return dead - group
        # Stones cannot stay dead in the eyes of a group that is dead itself.
        walls = goban.without(lifted)
        freed = (space & lifted for space in walls.spaces if group.issuperset(walls.border(space)))
        return (dead | group).difference(*freed)

    def count(self, position: Position, dead: frozenset[int]) -> Count:
        sheet = _sheet(position)
        return count(sheet, dead & sheet.goban.points(BLACK, WHITE))


def _sheet(position: Position) -> Sheet:
    if not isinstance(position, Go):
        raise TypeError(f"expected a game of Go, not {position!r}")
    return position.sheet()
