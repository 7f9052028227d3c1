"""Othello: a disc flips the lines that it closes, and the side with more discs wins."""

import re

from plyground.errors import NotationError, Note
from plyground.games.game import Game, GameSpec
from plyground.games.grading import Grading
from plyground.games.levels import DepthLimited, Level, LevelSet
from plyground.games.othello.openings import OPENINGS
from plyground.games.othello.position import SIZES, Othello, use_avx2
from plyground.games.othello.tutor import OthelloTutor
from plyground.games.position import Position
from plyground.games.values import Cell, Side
from plyground.spec import Choice

if use_avx2(True):
    from plyground.games.othello.knowledge_avx2 import FeatureEvaluator, OthelloKnowledge
else:
    from plyground.games.othello.knowledge import FeatureEvaluator, OthelloKnowledge

OPTIONS = (Choice("size", 8, SIZES),)
SYMBOLS = {"X": Cell.FIRST, "O": Cell.SECOND, "-": Cell.EMPTY, "*": Cell.FIRST, ".": Cell.EMPTY}
MISTAKE = 6
LEVELS = (
    Level(DepthLimited(1, 0.45), 600),
    Level(DepthLimited(1, 0.16), 740),
    Level(DepthLimited(1.5, 0.09), 930),
    Level(DepthLimited(2, 0.06), 1145),
    Level(DepthLimited(2, 0.06, is_learned=True), 1350),
    Level(DepthLimited(2.65, 0.04, is_learned=True), 1525),
    Level(DepthLimited(3.5, 0.02, is_learned=True), 1710),
    Level(DepthLimited(4.7, is_learned=True), 1905),
    Level(DepthLimited(6.6, is_learned=True), 2095),
    Level(DepthLimited(9, is_learned=True, solver_nodes=3_000_000), 2365),
)
"""The levels, set by matches on 8x8."""


def start(spec: GameSpec) -> Othello:
    size = spec.values["size"]
    cells = bytearray(size * size)
    corner = (size // 2 - 1) * (size + 1)  # the top left of the four in the middle
    cells[corner] = cells[corner + size + 1] = Cell.SECOND
    cells[corner + 1] = cells[corner + size] = Cell.FIRST
    return Othello(spec, size, bytes(cells), False)


def from_board(spec: GameSpec, board: str) -> Othello:
    """Reads the cells row by row as X, O or -, then X or O for the side to move.

    It may be written as in GGF, `[8 ... *]`, or be followed by `;` and moves, as Edax does.
    """
    size = spec.values["size"]
    symbols, _, moves = "".join(board.upper().split()).partition(";")
    symbols = re.sub(rf"^(?:(?:BO)?\[)?{size}(.*?)\]?$", r"\1", symbols)
    form = f"a board is {size * size} of X, O or -, then X or O for the side to move"
    for symbol in symbols:
        if symbol not in SYMBOLS:
            raise NotationError(f"{form}; this one has {symbol!r}")
    if len(symbols) != size * size + 1:
        raise NotationError(f"{form}; this one has {len(symbols)} symbols in all")
    if SYMBOLS[symbols[-1]] is Cell.EMPTY:
        raise NotationError(f"{form}; this one ends with {symbols[-1]}")
    cells = bytes(SYMBOLS[symbol] for symbol in symbols[:-1])
    position = Othello(spec, size, cells, symbols[-1] == "O")
    for name in re.findall("PASS|..?", moves):
        move = position.pass_move if name in ("PA", "PS") else position.parse_move(name)
        if move != position.pass_move and position.legal_moves() == [position.pass_move]:
            position.play(position.pass_move)
        position.play(move)
    return position


def arrange(position: Position, cells: bytes, to_move: Side) -> Othello:
    return Othello(position.parsed_spec, position.rows, cells, to_move is Side.SECOND)


def loss(count: str) -> Note:
    return Note("it loses a disc") if count == "1" else Note("it loses {count} discs", count=count)


GAME = Game(
    "othello",
    OPTIONS,
    start,
    FeatureEvaluator,
    knowledge=OthelloKnowledge,
    from_board=from_board,
    omits_forced_passes=True,
    sgf_number=2,
    arrange=arrange,
    level_sets=(LevelSet("othello", LEVELS),),
    grading=Grading("discs", loss, lambda position: MISTAKE, (20 / 64, 40 / 64)),
    openings=OPENINGS,
    tutor=OthelloTutor(),
)
