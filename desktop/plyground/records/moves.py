"""Plays a plain list of moves, and takes the result from the final position."""

from collections.abc import Iterable

from plyground.errors import IllegalMoveError, RecordError
from plyground.games import Position
from plyground.records.game_info import result_of
from plyground.records.record import GameInfo


def illegal(number: int, error: IllegalMoveError) -> RecordError:
    values = {"number": number, "move": error.move, "reason": error.reason}
    return RecordError("move {number}, {move}, is illegal: {reason}", **values)


def play_moves(position: Position, moves: Iterable[int], before: int = 0) -> None:
    """Plays moves among which forced passes may be missing. Errors number them after `before`."""
    pass_move = position.pass_move
    for number, move in enumerate(moves, start=before + 1):
        try:
            try:
                position.play(move)
            except IllegalMoveError:
                if position.legal_moves() == [pass_move]:
                    position.play(pass_move)
                    position.play(move)
                elif move != pass_move or position.to_move is not None:
                    raise
        except IllegalMoveError as error:
            raise illegal(number, error) from None


def with_result(info: GameInfo, position: Position) -> GameInfo:
    """`info` with the result on the board, if the game is over and has no other."""
    if info.result or (outcome := position.outcome()) is None:
        return info
    return info._replace(result=result_of(outcome.winner, outcome.margin))
