"""Checks the moves that outside engines and bots answer with."""

from plyground.errors import EngineError
from plyground.games import Position
from plyground.system.process import excerpt


def legal_move(name: str, answer: str | int, position: Position) -> int:
    """The move that the program `name` has answered with."""
    try:
        move = position.parse_move(answer) if isinstance(answer, str) else answer
        written = position.format_move(move)
    except ValueError:
        raise not_a_move(name, str(answer)) from None
    if reason := position.why_illegal(move):
        raise EngineError(
            "{name} played {move}, which is illegal: {reason}",
            name=name,
            move=written,
            reason=reason,
        )
    return move


def not_a_move(name: str, answer: str) -> EngineError:
    return EngineError(
        "{name} answered {answer!r}, which is not a move", name=name, answer=excerpt(answer)
    )
