"""Proves which of the chains at stake can be captured, and names the way."""

from collections.abc import Iterator
from typing import NamedTuple

from plyground.games.coaching import Theme, legal_part
from plyground.games.go.goban import EMPTY, Points, opponent
from plyground.games.go.life_and_death import Problem, Reader
from plyground.games.go.scorer import as_go, sheet_of
from plyground.games.go.stakes import Outlook
from plyground.games.position import Position
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

MAX_CHAINS = 3
NODES = 20_000
"""The budget for one proof behind a reason: about 25 ms."""
TACTICAL_LIBERTIES = 3
"""A chain with more is a matter of life and death, where the stones around it count as safe."""
LADDER_ATARIS = 3
EYE_SPACE, GROUP_STONES = range(4, 13), 5
"""The empty points and the stones of an enclosed group that fights for its eyes."""


class Capture(NamedTuple):
    chain: Points
    line: tuple[int, ...]
    theme: Theme


def colour_to_move(position: Position) -> int:
    return int(Cell.of(position.to_move or Side.FIRST))


def captures(
    position: Position, owner: int, outlook: Outlook, chains: list[Points], stop: StopFlag
) -> Iterator[Capture]:
    """Those of `owner`'s chains that the side to move is proven to capture."""
    go, goban = as_go(position), outlook.goban
    own = [chain for chain in chains if goban.colour_of(chain) == owner and position.to_move]
    for chain in own[:MAX_CHAINS]:
        safe: Points = frozenset()
        if len(goban.liberties(chain)) > TACTICAL_LIBERTIES:
            safe = outlook.safe_stones() & goban.points(opponent(owner))
        reader = Reader(Problem(goban, min(chain), safe, go.rules.allows_suicide), stop)
        proof = reader.capture(opponent(owner), NODES, go.ko)
        line = legal_part(position, proof.line) if proof else ()
        if line and line[0] != position.pass_move:
            yield Capture(chain, line, theme_of(position, chain, line))


def is_lost(
    position: Position, owner: int, outlook: Outlook, stones: Points, stop: StopFlag
) -> bool:
    """Whether the side to move is proven to capture any of `owner`'s stones at those points."""
    goban = outlook.goban
    chains = {goban.chain_at(point) for point in stones if goban.cells[point] == owner}
    return any(captures(position, owner, outlook, sorted(chains, key=min), stop))


def theme_of(position: Position, chain: Points, line: tuple[int, ...]) -> Theme:
    goban, board, ataris = sheet_of(position).goban, position.copy(), []
    for count, move in enumerate(line):
        board.play(move)
        if not count % 2 and (later := sheet_of(board).goban).cells[min(chain)] != EMPTY:
            ataris.append(len(later.liberties(later.chain_at(min(chain)))) == 1)
    if len(ataris) >= LADDER_ATARIS and all(ataris):
        return Theme.LADDER
    enclosure = next(each for each in goban.enclosures(goban.colour_of(chain)) if chain <= each)
    room = len(enclosure & goban.points(EMPTY))
    has_eye_space = room in EYE_SPACE and len(enclosure) - room >= GROUP_STONES
    is_group = has_eye_space or len(goban.liberties(chain)) > TACTICAL_LIBERTIES
    return Theme.KILLING if is_group else Theme.CAPTURE
