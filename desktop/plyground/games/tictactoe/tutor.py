"""The reasons of Tic-tac-toe and five in a row: rows, threats and forks."""

from plyground.errors import Note
from plyground.games.coaching import Line, Reason, Step, Theme, Tutor, after
from plyground.games.position import Position
from plyground.games.tictactoe.knowledge import is_threat, winning_series
from plyground.games.tictactoe.lesson import LESSON
from plyground.system.stop import StopFlag

MAX_NODES = 200_000


class TicTacToeTutor(Tutor):
    lesson: tuple[Step, ...] = LESSON
    puzzle_boards: tuple[str, ...] = (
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
        own, board = forced_win(position), after(position, move)
        if len(own) == 1 and board.to_move:
            return Reason(
                Theme.ROW, Note("it could have won at once on {move}", move=name(own[0])), own
            )
        if theirs := forced_win(board):
            theme, reply = theme_of(board, theirs), name(theirs[0])
            note = {
                Theme.ROW: Note("it does not block the threat on {move}", move=reply),
                Theme.FORK: Note("it allows a fork on {move}, which makes two threats", move=reply),
                Theme.THREATS: Note(
                    "it allows a winning series of threats, from {move}", move=reply
                ),
            }[theme]
            return Reason(Theme.BLOCK if theme is Theme.ROW else theme, note, (move, *theirs))
        if own and not winning_series(board, True, MAX_NODES) and board.to_move:
            note = Note("it misses a winning series of threats, from {move}", move=name(own[0]))
            if theme_of(position, own) is Theme.FORK:
                note = Note(
                    "it misses a fork on {move}, which makes two threats", move=name(own[0])
                )
            return Reason(theme_of(position, own), note, own)
        return None

    def why_good(self, position: Position, best: Line, stop: StopFlag) -> Reason | None:
        if line := forced_win(position):
            theme = theme_of(position, line)
            note = {
                Theme.ROW: Note("a row can be completed at once"),
                Theme.FORK: Note("one move makes two threats at once"),
                Theme.THREATS: Note("a series of threats wins"),
            }[theme]
            return Reason(theme, note, line)
        if is_threat(position, best.moves[0]):
            return Reason(Theme.BLOCK, Note("the opponent threatens to complete a row"), best.moves)
        if best.result == 1:
            return None
        others = position.legal_moves()
        if not forced_win(after(position, best.moves[0])) and any(
            forced_win(after(position, m)) for m in others
        ):
            return Reason(
                Theme.DEFENCE, Note("a careless move here allows a winning attack"), best.moves
            )
        return None


def theme_of(position: Position, line: tuple[int, ...]) -> Theme:
    if len(line) == 3 and not after(position, line[0]).why_illegal(line[2]):
        return Theme.FORK
    return Theme.THREATS if line[1:] else Theme.ROW


def forced_win(position: Position) -> tuple[int, ...]:
    """The shortest win in which each move is a threat, and so each reply is forced."""
    return winning_series(position, False, MAX_NODES) or ()
