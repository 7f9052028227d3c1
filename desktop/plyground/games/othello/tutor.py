"""Othello's reasons: corners, the exact ending, mobility and the frontier."""

from plyground.errors import Note
from plyground.games.coaching import Line, Reason, Theme, Tutor, after
from plyground.games.othello.lesson import LESSON
from plyground.games.position import Position
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

CORNER_MOVES = 3
"""How many of its own moves a side may need to force a corner."""
MORE_MOVES, MORE_FRONTIER = 3, 3
"""The differences that are worth a sentence."""


class OthelloTutor(Tutor):
    lesson = LESSON
    max_proof_moves = 14

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        return (
            _corner_lost(position, played, better)
            or _ending(played, better)
            or _mobility(position, played, better)
            or _beside_corner(position, played, better)
            or _frontier(position, played, better)
        )

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        move, side = best.moves[0], position.to_move or Side.FIRST
        board = after(position, move)
        if move in _corners(position):
            return Reason(Theme.CORNER, Note("a corner is there for the taking"), best.moves)
        if board.to_move and _count_moves(board) == 0:
            return Reason(Theme.MOBILITY, Note("one move makes the opponent pass"), best.moves)
        if _forces_corner(board, side, CORNER_MOVES - 1):
            return Reason(Theme.CORNER, Note("one move is sure to win a corner soon"), best.moves)
        if best.result is not None and best.result > 0:
            note = Note("one move wins the game by {count} discs", count=round(best.result))
            return Reason(Theme.ENDGAME, note, best.moves)
        counts = [_count_moves(after(position, each)) for each in position.legal_moves()]
        if (count := _count_moves(board)) == min(counts) < max(counts):
            note = Note("one move cuts the opponent's choice to {count}", count=count)
            return Reason(Theme.MOBILITY, note, best.moves)
        return None


def _corners(board: Position) -> tuple[int, ...]:
    return 0, board.cols - 1, board.pass_move - board.cols, board.pass_move - 1


def _count_moves(board: Position) -> int:
    return sum(move != board.pass_move for move in board.legal_moves())


def _forces_corner(board: Position, side: Side, moves: int) -> tuple[int, ...]:
    """A line in which `side` takes a corner within that many moves, if nothing can stop it."""
    legal, is_own = board.legal_moves(), board.to_move is side
    if is_own and (taken := [move for move in legal if move in _corners(board)]):
        return (taken[0],)
    longest: tuple[int, ...] = ()
    for move in legal if moves > is_own else ():
        board.play(move)
        rest = _forces_corner(board, side, moves - is_own)
        board.undo()
        if is_own == bool(rest):
            return (move, *rest) if rest else ()
        longest = max(longest, (move, *rest) if rest else (), key=len)
    return longest


def _corner_lost(position: Position, played: Line, better: Line) -> Reason | None:
    move, other, name = played.moves[0], better.moves[0], position.format_move
    opponent, corners = (position.to_move or Side.FIRST).other, _corners(position)
    for count in range(1, CORNER_MOVES + 1):
        if _forces_corner(after(position, other), opponent, count):
            break
        if line := _forces_corner(after(position, move), opponent, count):
            note = Note("it gives up a corner in {count} moves", count=count)
            if count == 1:
                note = Note("it gives up the corner {corner}", corner=name(line[-1]))
            return Reason(Theme.CORNER, note, (move, *line), frozenset(line[-1:]))
    if other in corners and move not in corners:
        note = Note("it could have taken the corner {corner}", corner=name(other))
        return Reason(Theme.CORNER, note, (other,), frozenset([other]))
    return None


def _ending(played: Line, better: Line) -> Reason | None:
    if played.result is None or better.result is None or played.result > 0:
        return None
    note = Note(
        "it loses the game by {count} discs against the best play", count=round(-played.result)
    )
    if not played.result:
        note = Note("it only draws a game that was won")
    return Reason(Theme.ENDGAME, note, played.moves)


def _mobility(position: Position, played: Line, better: Line) -> Reason | None:
    theirs, fewer = (_count_moves(after(position, each.moves[0])) for each in (played, better))
    if played.moves[1:] and better.moves[1:] and position.pass_move not in played.moves[:2]:
        ours, more = (_count_moves(after(position, *each.moves[:2])) for each in (played, better))
        if theirs - ours >= MORE_MOVES <= (theirs - ours) - (fewer - more):
            note = Note(
                "it gives the opponent {theirs} moves, and after {reply} has {ours} of its own",
                reply=position.format_move(played.moves[1]),
                ours=ours,
                theirs=theirs,
            )
            return Reason(Theme.MOBILITY, note, played.moves[:2])
    if theirs - fewer >= MORE_MOVES:
        note = Note(
            "it gives the opponent {count} moves, where {better} gives {fewer}",
            count=theirs,
            better=position.format_move(better.moves[0]),
            fewer=fewer,
        )
        return Reason(Theme.MOBILITY, note, played.moves[:1])
    return None


def _neighbours(board: Position, cell: int) -> list[int]:
    row, col = divmod(cell, board.cols)
    rows, cols = (range(max(at - 1, 0), min(at + 2, board.cols)) for at in (row, col))
    return [r * board.cols + c for r in rows for c in cols if (r, c) != (row, col)]


def _beside_corner(position: Position, played: Line, better: Line) -> Reason | None:
    cells = position.cells()
    beside = {n: c for c in _corners(position) if not cells[c] for n in _neighbours(position, c)}
    if (corner := beside.get(played.moves[0])) is None or better.moves[0] in beside:
        return None
    note = Note("it plays next to the empty corner {corner}", corner=position.format_move(corner))
    return Reason(Theme.CORNER, note, played.moves, frozenset([corner]))


def _frontier(position: Position, played: Line, better: Line) -> Reason | None:
    own = Cell.of(position.to_move or Side.FIRST)

    def frontier(move: int) -> frozenset[int]:
        cells = after(position, move).cells()
        discs = (cell for cell, content in enumerate(cells) if content == own)
        return frozenset(c for c in discs if not all(cells[n] for n in _neighbours(position, c)))

    exposed, fewer = frontier(played.moves[0]), len(frontier(better.moves[0]))
    if len(exposed) - fewer < MORE_FRONTIER:
        return None
    note = Note(
        "it leaves {count} of its discs beside empty squares, where {better} leaves {fewer}",
        count=len(exposed),
        better=position.format_move(better.moves[0]),
        fewer=fewer,
    )
    return Reason(Theme.FRONTIER, note, played.moves[:1], exposed)
