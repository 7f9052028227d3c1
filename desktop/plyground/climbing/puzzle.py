"""The 8-puzzle: parsing, the test for solvability, and A* search."""

import heapq
import itertools
import re
import unicodedata
from typing import NamedTuple, TypeAlias

from plyground.climbing.problem import Puzzle
from plyground.climbing.steps import neighbours
from plyground.errors import ArrangementError
from plyground.system.tasks import Checkpoint

State: TypeAlias = tuple[int, ...]

SIDE = 3
PRESET = (4, 1, 3, 7, 0, 5, 8, 2, 6)


class Solution(NamedTuple):
    states: list[State]
    """The states on a shortest path from the start to the goal."""
    expanded: int


def parse_tiles(text: str) -> State:
    """Parses the tiles row by row, with 0 or _ for the gap."""
    symbols = re.sub(r"[\s,/]", "", unicodedata.normalize("NFKC", text)).replace("_", "0")
    if sorted(symbols) != list("012345678"):
        raise ArrangementError("a start has each of 1 to 8 once, and 0 for the gap")
    return tuple(map(int, symbols))


def check_solvable(state: State) -> None:
    """Raises unless the number of inversions is even. No move changes its parity."""
    if sum(a > b for a, b in itertools.combinations(filter(None, state), 2)) % 2:
        raise ArrangementError(
            "this start is unsolvable: an odd number of pairs of tiles is out of order, "
            "and no slide changes that"
        )


def table(puzzle: Puzzle) -> list[list[int | None]]:
    """The h after sliding each tile, by row, with None for a tile that cannot move."""
    gap, offsets = puzzle.state.index(0), (-SIDE, SIDE, -1, 1)
    found = {gap + offsets[move]: h for move, h in neighbours(puzzle).items()}
    return [[found.get(row * SIDE + col) for col in range(SIDE)] for row in range(SIDE)]


def a_star(start: State, is_manhattan: bool, checkpoint: Checkpoint = lambda: None) -> Solution:
    check_solvable(start)
    puzzle, parents = Puzzle(is_manhattan), dict[State, State | None]()
    puzzle.set_state(start)
    frontier: list[tuple[int, int, State, State | None]] = [(puzzle.h, puzzle.h, start, None)]
    while True:
        total, h, state, parent = heapq.heappop(frontier)
        if state in parents:
            continue
        parents[state] = parent
        if not h:
            break
        checkpoint()
        puzzle.set_state(state)
        for move, after in neighbours(puzzle).items():
            puzzle.play(move)
            if puzzle.state not in parents:
                heapq.heappush(frontier, (total - h + 1 + after, after, puzzle.state, state))
            puzzle.play(move ^ 1)
    states = [state]
    while (parent := parents[states[-1]]) is not None:
        states.append(parent)
    return Solution(states[::-1], len(parents) - 1)
