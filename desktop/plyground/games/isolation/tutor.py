"""Isolation's reasons: walls, traps, mobility and space."""

import math

from plyground.errors import Note
from plyground.games.coaching import Line, Reason, Theme, Tutor, after
from plyground.games.isolation.lesson import LESSON
from plyground.games.position import Position
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

KING = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
KNIGHT = tuple((d, r) for d in (-2, -1, 1, 2) for r in (-2, -1, 1, 2) if abs(d) != abs(r))
MAX_PLIES = 12
"""How far ahead a wall or a trap may be, and still explain a move."""
MORE_MOVES, MORE_CELLS = 3, 4


class IsolationTutor(Tutor):
    lesson = LESSON
    puzzle_boards = ("isolation", "isolation", "isolation:variant=knight")
    max_proof_moves = 19

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        side = position.to_move or Side.FIRST
        is_trapped = played.result == -1 and played.plies and played.plies <= MAX_PLIES
        if played.plies == 2 and is_trapped:
            return Reason(Theme.TRAP, Note("the reply leaves it without a move"), played.moves)
        if wall := _wall(position, played.moves, side):
            line, ours, theirs = wall
            note = Note(
                "its room is walled in: {ours} cells against {theirs}",
                ours=len(ours),
                theirs=theirs,
            )
            return Reason(Theme.WALL, note, line, ours)
        if played.plies and is_trapped:
            note = Note(
                "the opponent can leave it without a move in {count} moves", count=played.plies // 2
            )
            return Reason(Theme.TRAP, note, played.moves)
        if better.result == 1 and better.plies and better.plies <= MAX_PLIES:
            note = Note("it misses a win in {count}", count=(better.plies + 1) // 2)
            return Reason(Theme.TRAP, note, better.moves)
        if wall := _wall(position, better.moves, side.other):
            line, room, own = wall
            note = Note(
                "it could have walled the opponent in: {theirs} cells against {ours}",
                theirs=len(room),
                ours=own,
            )
            return Reason(Theme.WALL, note, line, room)
        return _mobility(position, played, better) or _space(position, played, better)

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        side = position.to_move or Side.FIRST
        if best.plies != 1 and (wall := _wall(position, best.moves[:3], side.other)):
            return Reason(
                Theme.WALL, Note("the opponent can be walled into the smaller room"), wall[0]
            )
        if best.result == 1 and best.plies:
            note = Note("there is a win in {count}", count=(best.plies + 1) // 2)
            return Reason(
                Theme.TRAP if best.plies <= MAX_PLIES else Theme.ENDGAME, note, best.moves
            )
        return None


def _distances(board: Position, side: Side) -> dict[int, int]:
    """The steps from a side's piece to each free cell that it could ever reach."""
    cells = board.cells()
    steps = KNIGHT if board.parsed_spec.values["variant"] == "knight" else KING
    pending, reached = [(cells.index(Cell.of(side)), 0)], dict[int, int]()
    for start, distance in pending:
        for r, c in (
            (start // board.cols + down, start % board.cols + right) for down, right in steps
        ):
            cell, is_on_board = r * board.cols + c, 0 <= r < board.rows and 0 <= c < board.cols
            if is_on_board and not cells[cell] and cell not in reached:
                reached[cell] = distance + 1
                pending.append((cell, distance + 1))
    return reached


def _nearer(board: Position, side: Side) -> frozenset[int]:
    """The free cells that are fewer steps from a side's piece than from the other."""
    ours, theirs = _distances(board, side), _distances(board, side.other)
    return frozenset(cell for cell in ours if ours[cell] < theirs.get(cell, math.inf))


def _wall(
    position: Position, line: tuple[int, ...], side: Side
) -> tuple[tuple[int, ...], frozenset[int], int] | None:
    """The line to where it parts the pieces, and both rooms, if `side` then has the smaller."""
    board = position.copy()
    for count, move in enumerate(line[:MAX_PLIES], start=1):
        board.play(move)
        if board.to_move and Cell.SECOND in board.cells():
            ours, theirs = (frozenset(_distances(board, each)) for each in (side, side.other))
            if not ours & theirs:
                return (line[:count], ours, len(theirs)) if 1 < len(ours) < len(theirs) else None
    return None


def _mobility(position: Position, played: Line, better: Line) -> Reason | None:
    if not (played.moves[1:] and better.moves[1:]):
        return None
    ours, more = (len(after(position, *each.moves[:2]).legal_moves()) for each in (played, better))
    if more - ours < MORE_MOVES:
        return None
    note = Note(
        "after {reply}, its choice of moves is only {count}",
        reply=position.format_move(played.moves[1]),
        count=ours,
    )
    return Reason(Theme.MOBILITY, note, played.moves[:2])


def _space(position: Position, played: Line, better: Line) -> Reason | None:
    if not (played.moves[1:] and better.moves[1:]):
        return None
    side, boards = (
        position.to_move or Side.FIRST,
        (after(position, *each.moves[:2]) for each in (played, better)),
    )
    (ours, theirs), (more, fewer) = ((_nearer(b, side), _nearer(b, side.other)) for b in boards)
    lead = len(ours) - len(theirs)
    if lead >= 0 or len(more) - len(fewer) - lead < MORE_CELLS:
        return None
    note = Note(
        "after {reply}, more free cells are nearer to the opponent: {theirs} against {ours}",
        reply=position.format_move(played.moves[1]),
        theirs=len(theirs),
        ours=len(ours),
    )
    return Reason(Theme.MOBILITY, note, played.moves[:2], theirs)
