"""Holds a user's game to its contract, in random games."""

import random
from pathlib import Path

from plyground.errors import UserCodeError
from plyground.games.custom import GAME
from plyground.games.custom.position import Custom
from plyground.games.custom.rules import load_rules
from plyground.games.position import Position
from plyground.system.host import Host
from plyground.system.host_process import Call

GAMES, SECONDS = 100, 10


def check_game(path: Path) -> dict[str, int]:
    """The wins of each side and the draws in random games. Raises UserCodeError for a fault."""
    host = Host(path)
    try:
        return dict(host.call(_check, seconds=SECONDS, progress=lambda _done: None))
    finally:
        host.close()


def _check(call: Call) -> dict[str, int]:
    rng, results, spec = (
        random.Random(1),
        {"first": 0, "second": 0, "draws": 0},
        GAME.spec(file=str(call.path)),
    )
    start, twin = (Custom(spec, load_rules(call.path)) for _ in range(2))
    if start.to_move is None:
        raise _fault("the game is over before it starts")
    for done in range(GAMES):
        position = start.copy()
        while position.to_move:
            call.context = (
                f"after {' '.join(map(position.format_move, position.moves))}:\n{position}"
            )
            position.evaluation()
            position.play(rng.choice(position.legal_moves()))
        _check_replay(position, twin)
        outcome = position.outcome()
        results[outcome.winner if outcome and outcome.winner else "draws"] += 1
        call.send("progress", done)
    return results


def _check_replay(end: Position, twin: Custom) -> None:
    """Asks other rules about the same boards, last first. They differ if a game keeps any state."""
    position = end.copy()
    while position.moves:
        seen, move = (position.cells(), tuple(position.legal_moves())), position.undo()
        if twin.rules.after(position.cells(), len(position.moves) % 2, move)[:2] != seen:
            raise _fault(
                "one move on one board gave two results; keep all state on the board, with no luck"
            )


def _fault(cause: str) -> UserCodeError:
    return UserCodeError("{cause}", cause=cause)
