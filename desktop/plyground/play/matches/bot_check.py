"""Tries a bot quickly, and says what is wrong with it."""

from contextlib import closing

from plyground.errors import EngineError
from plyground.games import Position, Side
from plyground.games.rng import Rng
from plyground.players import StopFlag, new_player
from plyground.players.bots import Bot

MAX_SECONDS = 2
"""A bot's time for each side, after which it is not asked for more moves."""
MAX_MOVES = 500


def fault_of(start: Position, file: str, stop: StopFlag | None) -> str | None:
    """The first fault of a bot, in a game on each side against random moves."""
    opponent = new_player("random", 1)
    try:
        for side in Side:
            position, spent = start.copy(), 0.0
            with closing(Bot(file, Rng(1))) as bot:
                while position.to_move and spent < MAX_SECONDS and len(position.moves) < MAX_MOVES:
                    answer = (bot if position.to_move is side else opponent).think(
                        position, stop=stop
                    )
                    spent += answer.seconds
                    position.play(answer.move)
    except EngineError as error:
        return str(error)
    return None
