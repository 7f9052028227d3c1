"""The reasons of Tic-tac-toe and five in a row: rows, threats and forks."""

from functools import cache

from plyground.errors import Note
from plyground.games.coaching import Line, Reason, Theme, Tutor, after
from plyground.games.position import Position
from plyground.games.tictactoe.lesson import LESSON
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

MAX_THREATS = 4
"""The longest series of threats that is read, before its fork."""
MAX_NODES = 150


class TicTacToeTutor(Tutor):
    lesson = LESSON
    puzzle_boards = (
        "tictactoe",
        "tictactoe",
        "tictactoe:rows=3,cols=4",
        "tictactoe:rows=4,cols=4,k=3",
    )
    max_proof_moves = 15

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        move, name = played.moves[0], position.format_move
        own, board = _forced_win(position), after(position, move)
        if len(own) == 1 and board.to_move:
            return Reason(
                Theme.ROW, Note("it could have won at once on {move}", move=name(own[0])), own
            )
        if theirs := _forced_win(board):
            theme, reply = _theme(theirs), name(theirs[0])
            note = {
                Theme.ROW: Note("it does not block the threat on {move}", move=reply),
                Theme.FORK: Note("it allows a fork on {move}, which makes two threats", move=reply),
                Theme.THREATS: Note(
                    "it allows a winning series of threats, from {move}", move=reply
                ),
            }[theme]
            return Reason(Theme.BLOCK if theme is Theme.ROW else theme, note, (move, *theirs))
        if own and own[0] != move:
            note = Note("it misses a winning series of threats, from {move}", move=name(own[0]))
            if _theme(own) is Theme.FORK:
                note = Note(
                    "it misses a fork on {move}, which makes two threats", move=name(own[0])
                )
            return Reason(_theme(own), note, own)
        return None

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        if line := _forced_win(position, best.moves[0]):
            note = {
                Theme.ROW: Note("a row can be completed at once"),
                Theme.FORK: Note("one move makes two threats at once"),
                Theme.THREATS: Note("a series of threats wins"),
            }[_theme(line)]
            return Reason(_theme(line), note, line)
        if best.moves[0] in _gaps(position, (position.to_move or Side.FIRST).other, 1):
            return Reason(Theme.BLOCK, Note("the opponent threatens to complete a row"), best.moves)
        if best.result == 1:
            return None
        others = position.legal_moves()[: MAX_NODES // 10]
        if not _forced_win(after(position, best.moves[0])) and any(
            _forced_win(after(position, m)) for m in others
        ):
            return Reason(
                Theme.DEFENCE, Note("a careless move here allows a winning attack"), best.moves
            )
        return None


def _theme(line: tuple[int, ...]) -> Theme:
    return {1: Theme.ROW, 3: Theme.FORK}.get(len(line), Theme.THREATS)


@cache
def _rows(rows: int, cols: int, k: int) -> list[slice]:
    """Each row of `k` cells, as a slice of the board."""
    return [
        slice(start := row * cols + col, start + (step := down * cols + right) * (k - 1) + 1, step)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(rows - down * (k - 1))
        for col in range(cols)
        if 0 <= col + right * (k - 1) < cols
    ]


def _gaps(board: Position, side: Side, missing: int) -> list[int]:
    """The empty cells of the rows that lack only that many of a side's pieces."""
    cells, own, k = board.cells(), Cell.of(side), board.parsed_spec.values["k"]
    gaps: set[int] = set()
    for row in _rows(board.rows, board.cols, k):
        if (found := cells[row]).count(own) == k - missing and found.count(0) == missing:
            gaps.update(cell for cell in range(len(cells))[row] if not cells[cell])
    return sorted(gaps)


def _forced_win(position: Position, first: int | None = None) -> tuple[int, ...]:
    """The shortest win in which each move is a threat, and so each reply is forced."""
    board, nodes = position.copy(), 0

    def search(threats: int, only: int | None) -> tuple[int, ...]:
        nonlocal nodes
        if (side := board.to_move) is None or (nodes := nodes + 1) > MAX_NODES:
            return ()
        if wins := [move for move in _gaps(board, side, 1) if only in (None, move)]:
            return (wins[0],)
        for move in (move for move in _gaps(board, side, 2) if only in (None, move)):
            board.play(move)
            line, blocks = tuple[int, ...](), _gaps(board, side, 1)
            if board.to_move and not _gaps(board, side.other, 1):
                if blocks[1:]:
                    line = blocks[0], blocks[1]
                elif threats:
                    board.play(blocks[0])
                    line = (rest := search(threats - 1, None)) and (blocks[0], *rest)
                    board.undo()
            board.undo()
            if line:
                return move, *line
        return ()

    return next(filter(None, (search(threats, first) for threats in range(MAX_THREATS + 1))), ())
