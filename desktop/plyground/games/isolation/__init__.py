"""Isolation: each side moves one piece and blocks the cells it leaves. Who cannot move loses."""

from contextlib import suppress

from plyground.errors import ArrangementError, IllegalMoveError, NotationError, SpecError
from plyground.games.game import Game, GameSpec
from plyground.games.isolation import knowledge
from plyground.games.isolation.position import MAX_SIZE, VARIANTS, Isolation
from plyground.games.isolation.tutor import IsolationTutor
from plyground.games.levels import DepthLimited, Level, LevelSet
from plyground.games.position import Position
from plyground.games.values import Cell, Side
from plyground.spec import Cells, Choice, Number

OPTIONS = (
    Number("rows", 5, 2, MAX_SIZE),
    Number("cols", 5, 2, MAX_SIZE),
    Choice("variant", "queen", VARIANTS),
    Cells("blocked"),
)
LEVELS = (
    Level(DepthLimited(1.31, 0.39), 600),
    Level(DepthLimited(2, 0.19), 735),
    Level(DepthLimited(2.44, 0.14), 865),
    Level(DepthLimited(2.88, 0.11), 1000),
    Level(DepthLimited(3.48, 0.08), 1135),
    Level(DepthLimited(4.5, 0.05), 1275),
    Level(DepthLimited(5.69, 0.04), 1395),
    Level(DepthLimited(6.3), 1545),
    Level(DepthLimited(9.2), 1655),
    Level(DepthLimited(12, solver_nodes=6_000_000), 1815),
)
"""The levels, set by matches with queens on 5x5."""


def start(spec: GameSpec) -> Isolation:
    rows, cols, variant = (spec.values[key] for key in ("rows", "cols", "variant"))
    empty = Isolation(spec, rows, cols, variant, ())
    try:
        blocked = {empty.parse_move(name) for name in spec.values["blocked"].split("+") if name}
    except NotationError as error:
        raise SpecError(f"isolation: blocked: {error}") from None
    if empty.pass_move in blocked:
        raise SpecError("isolation: blocked takes cells, such as c2+d4, not 'pass'")
    if rows * cols - len(blocked) < 2:
        raise SpecError("isolation: blocked must leave a free cell for each of the two pieces")
    return Isolation(spec, rows, cols, variant, tuple(blocked))


def arrange(position: Position, cells: bytes, to_move: Side) -> Isolation:
    """Makes the position with those cells: it blocks them in the spec, and plays the pieces in.

    For the second side to be on the move, the first must have come from a cell that is now blocked.
    """
    if cells.count(Cell.FIRST) > 1 or cells.count(Cell.SECOND) > cells.count(Cell.FIRST):
        raise ArrangementError("each side has one piece, and the first side places its own first")
    pieces = [cells.index(piece) for piece in (Cell.FIRST, Cell.SECOND) if piece in cells]
    blocked = {cell for cell, content in enumerate(cells) if content == Cell.BLOCKED}
    ways = [pieces]
    if to_move is Side.SECOND and len(pieces) == 2:
        ways = [[origin, *reversed(pieces)] for origin in sorted(blocked)]
    spec = position.parsed_spec
    for moves in ways:
        names = map(position.format_move, sorted(blocked.difference(moves)))
        with suppress(IllegalMoveError, SpecError):
            arranged = start(spec.replace(blocked="+".join(names)))
            for move in moves:
                arranged.play(move)
            if arranged.cells() == cells:
                return arranged
    raise ArrangementError("no game leads to this board with that side to move")


GAME = Game(
    "isolation",
    OPTIONS,
    start,
    knowledge.MobilityEvaluator,
    knowledge.VoronoiEvaluator,
    knowledge.IsolationKnowledge,
    arrange=arrange,
    tutor=IsolationTutor(),
    level_sets=(LevelSet("isolation", LEVELS),),
)
