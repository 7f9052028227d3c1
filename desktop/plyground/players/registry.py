"""The list of players, and the making of one from a spec."""

from contextlib import suppress

from plyground.errors import PlygroundError, SpecError
from plyground.games import Position, new_game
from plyground.games.rng import Rng
from plyground.players.bots import BOT
from plyground.players.engines import GTP
from plyground.players.levels import ADAPTIVE, LEVEL
from plyground.players.player import BasePlayer, PlayerKind
from plyground.players.random_player import RANDOM
from plyground.players.searches import ALPHABETA, MCTS, MINIMAX
from plyground.search import Player
from plyground.spec import HUMAN, Spec, parse_spec

PERSON = PlayerKind(HUMAN, (), None)
PLAYERS: dict[str, PlayerKind] = {
    kind.name: kind
    for kind in (PERSON, LEVEL, ADAPTIVE, RANDOM, MINIMAX, ALPHABETA, MCTS, GTP, BOT)
}


def parse_player(text: str) -> Spec:
    """Reads a player's spec, such as "mcts:sims=1000"."""
    return parse_spec(text, {name: kind.options for name, kind in PLAYERS.items()}, "player")


def new_player(spec: str | Spec, seed: int | None = None) -> Player:
    """Makes a player. With a seed and no time limit, its moves are the same in every run."""
    return _make(parse_player(str(spec) if isinstance(spec, Spec) else spec), seed)


def new_analyst(spec: str, position: Position, seed: int | None = None) -> BasePlayer:
    """Makes a player that can judge the moves of a position, or raises SpecError."""
    check_player(spec, position.spec)
    kind = PLAYERS[(parsed := parse_player(spec)).name]
    if not (kind.gives_candidates or position.game.name in kind.analyzes):
        raise SpecError(f"{kind.name} gives no values, so it cannot analyse or review a game")
    return _make(parsed, seed)


def _make(parsed: Spec, seed: int | None) -> BasePlayer:
    make = PLAYERS[parsed.name].make
    if make is None:
        machines = ", ".join(name for name, kind in PLAYERS.items() if kind.make)
        raise SpecError(f"{parsed.name} plays only in the window; choose from {machines}")
    return make(parsed, Rng(seed))


def check_player(spec: str, game: str) -> None:
    """Raises unless `spec` makes a machine that plays `game`."""
    parsed, start = parse_player(spec), new_game(game)
    _make(parsed, None).check(start)
    kind, name = PLAYERS[parsed.name], start.game.name
    if not kind.plays(name):
        raise SpecError(f"{kind.name} plays {' and '.join(kind.games or ())}, not {name}")


def prepare_player(spec: str, position: Position) -> None:
    """Loads the networks that a player needs on a board, so that its first move need not wait.

    What goes wrong is left for that move to report.
    """
    with suppress(PlygroundError):
        _make(parse_player(spec), None).prepare(position)
