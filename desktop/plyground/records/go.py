"""A game of Go as a record tells it, which need not be as Plyground would let it be played."""

from dataclasses import dataclass

from plyground.games import Cell, Position, new_game
from plyground.games.go.counting import Sheet
from plyground.games.go.goban import BLACK, EMPTY, WHITE, Goban, opponent
from plyground.records.files import RecordError


@dataclass(frozen=True)
class Play:
    colour: Cell
    point: int | None
    """None for a pass."""


@dataclass(frozen=True)
class SetUp:
    """Stones put on the board or taken off it outside play. They capture nothing."""

    contents: tuple[tuple[int, Cell], ...]


@dataclass(frozen=True)
class GoRecord:
    size: int
    komi: float
    handicap: int
    """The number of handicap stones. `steps` puts them on the board."""
    rules: str
    """As in a spec."""
    steps: tuple[Play | SetUp, ...]
    """The main line. The colours need not alternate, and play may go on after two passes."""
    notes: tuple[str, ...] = ()
    """What had to be assumed or left out in reading it."""

    def empty_board(self) -> Position:
        """For the names of the points."""
        return new_game(f"go:size={self.size}")

    def final_sheet(self) -> Sheet:
        """Replays the steps. Ko and suicide were the business of whoever refereed the game."""
        cells = bytearray(self.size**2)
        neighbours = Goban(self.size, bytes(cells)).neighbours
        lost = {BLACK: 0, WHITE: 0}
        number = 0
        for step in self.steps:
            if isinstance(step, SetUp):
                for point, content in step.contents:
                    cells[point] = content
                continue
            number += 1
            if step.point is None:
                continue
            if cells[step.point] != EMPTY:
                name = self.empty_board().format_move(step.point)
                raise RecordError(f"move {number} is on {name}, where there is a stone already")
            cells[step.point] = step.colour
            enemies = [p for p in neighbours[step.point] if cells[p] == opponent(step.colour)]
            for start in (*enemies, step.point):
                for stone in _smothered(cells, neighbours, start):
                    lost[cells[stone]] += 1
                    cells[stone] = EMPTY
        goban = Goban(self.size, bytes(cells))
        for chain in goban.chains:
            if not goban.liberties(chain):
                name = self.empty_board().format_move(min(chain))
                raise RecordError(f"the set-up leaves {name} without liberties")
        captures = lost[WHITE], lost[BLACK]
        return Sheet(goban, self.rules == "chinese", self.komi, self.handicap, captures)


def _smothered(cells: bytearray, neighbours: tuple[tuple[int, ...], ...], start: int) -> set[int]:
    """The chain on `start` if it has no liberty, and otherwise nothing."""
    chain, unvisited = {start}, [start]
    while unvisited:
        for other in neighbours[unvisited.pop()]:
            if cells[other] == EMPTY or cells[start] == EMPTY:
                return set()
            if cells[other] == cells[start] and other not in chain:
                chain.add(other)
                unvisited.append(other)
    return chain
