"""A Go board with no history, and its chains, liberties, empty spaces and enclosures."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from plyground.games.values import Cell

BLACK, WHITE, EMPTY = int(Cell.FIRST), int(Cell.SECOND), int(Cell.EMPTY)
SIGNS = {BLACK: 1, WHITE: -1, EMPTY: 0}
"""The factor that turns Black's ownership or lead into that of a colour."""

Points = frozenset[int]


def opponent(colour: int) -> int:
    return BLACK + WHITE - colour


@dataclass(frozen=True)
class Goban:
    size: int
    cells: bytes
    """One `Cell` value for each point, row by row from the top left."""

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return _steps(self.size, ((-1, 0), (0, -1), (0, 1), (1, 0)))

    @cached_property
    def diagonals(self) -> tuple[tuple[int, ...], ...]:
        return _steps(self.size, ((-1, -1), (-1, 1), (1, -1), (1, 1)))

    def points(self, *contents: int) -> Points:
        return frozenset(point for point, content in enumerate(self.cells) if content in contents)

    def components(self, points: Iterable[int]) -> list[Points]:
        """Splits `points` into the parts that are connected."""
        unseen, neighbours, parts = set(points), self.neighbours, []
        for start in sorted(unseen):
            if start in unseen:
                unseen.remove(start)
                part = [start]
                for point in part:
                    for other in neighbours[point]:
                        if other in unseen:
                            unseen.remove(other)
                            part.append(other)
                parts.append(frozenset(part))
        return parts

    def border(self, points: Collection[int]) -> Points:
        """The points next to `points`."""
        beside = frozenset(other for point in points for other in self.neighbours[point])
        return beside.difference(points)

    def liberties(self, stones: Collection[int]) -> Points:
        return frozenset(point for point in self.border(stones) if self.cells[point] == EMPTY)

    def colours_around(self, points: Collection[int]) -> set[int]:
        return {self.cells[point] for point in self.border(points)} - {EMPTY}

    @cached_property
    def chains(self) -> list[Points]:
        return self.components(self.points(BLACK)) + self.components(self.points(WHITE))

    def chain_at(self, stone: int) -> Points:
        for chain in self.chains:
            if stone in chain:
                return chain
        raise ValueError("there is no such stone")

    @cached_property
    def spaces(self) -> list[Points]:
        return self.components(self.points(EMPTY))

    @cached_property
    def enclosed(self) -> bytes:
        """For each empty point, the colour that alone touches its space. Otherwise EMPTY."""
        owners = bytearray(len(self.cells))
        for space in self.spaces:
            if len(colours := self.colours_around(space)) == 1:
                (colour,) = colours
                for point in space:
                    owners[point] = colour
        return bytes(owners)

    def enclosures(self, colour: int) -> list[Points]:
        """The connected regions that the other colour's stones enclose."""
        return self.components(self.points(colour, EMPTY))

    @cached_property
    def enclosed_groups(self) -> list[Points]:
        """The stones of each enclosure that has any."""
        return [
            stones
            for colour in (BLACK, WHITE)
            for enclosure in self.enclosures(colour)
            if (stones := frozenset(point for point in enclosure if self.cells[point] == colour))
        ]

    @cached_property
    def neutral(self) -> Points:
        """The empty points that are nobody's."""
        return frozenset(point for point in self.points(EMPTY) if self.enclosed[point] == EMPTY)

    @property
    def density(self) -> float:
        """The part of the board that is under stones."""
        return 1 - self.cells.count(EMPTY) / len(self.cells)

    def is_self_atari(self, point: int, colour: int) -> bool:
        """Whether a stone here would capture nothing, and leave its chain one liberty or none."""
        return self._has_fewer_liberties(point, colour, 2)

    def is_suicide(self, point: int, colour: int) -> bool:
        return self._has_fewer_liberties(point, colour, 1)

    def _has_fewer_liberties(self, point: int, colour: int, than: int) -> bool:
        liberties = set(self.liberties((point,)))
        for other in self.neighbours[point]:
            if self.cells[other] == colour:
                liberties |= self._chain_liberties[other]
            elif self.cells[other] != EMPTY and len(self._chain_liberties[other]) == 1:
                return False
        return len(liberties - {point}) < than

    @cached_property
    def _chain_liberties(self) -> dict[int, Points]:
        by_stone: dict[int, Points] = {}
        for chain in self.chains:
            by_stone |= dict.fromkeys(chain, self.liberties(chain))
        return by_stone

    def colour_of(self, stones: Iterable[int]) -> int:
        return self.cells[next(iter(stones))]

    def without(self, stones: Collection[int]) -> "Goban":
        if not stones:
            return self
        cells = (EMPTY if point in stones else content for point, content in enumerate(self.cells))
        return Goban(self.size, bytes(cells))


@cache
def _steps(size: int, steps: tuple[tuple[int, int], ...]) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(
            (row + down) * size + col + right
            for down, right in steps
            if 0 <= row + down < size and 0 <= col + right < size
        )
        for row in range(size)
        for col in range(size)
    )
