"""The list of players, and the making of one from a spec."""

from collections.abc import Callable
from contextlib import suppress

from plyground.errors import PlygroundError, SpecError
from plyground.games import Position, new_game
from plyground.games.rng import Rng
from plyground.players.bots import BOT, move_of
from plyground.players.engines import GTP
from plyground.players.hosted import HostedSearch, own_files
from plyground.players.levels import ADAPTIVE, LEVEL
from plyground.players.player import BasePlayer, PlayerKind
from plyground.players.random_player import RANDOM
from plyground.players.searches import ALPHABETA, MCTS, MINIMAX, SearchPlayer, limits_of
from plyground.search import Player
from plyground.search.evaluators import FunctionEvaluator, PolicyEvaluator
from plyground.spec import HUMAN, Spec, parse_spec

PERSON = PlayerKind(HUMAN, (), None)
PLAYERS: dict[str, PlayerKind] = {
    kind.name: kind
    for kind in (PERSON, LEVEL, ADAPTIVE, RANDOM, MINIMAX, ALPHABETA, MCTS, GTP, BOT)
}


def parse_player(text: str) -> Spec:
    """Reads a player's spec, such as "mcts:sims=1000"."""
    return parse_spec(text, {name: kind.options for name, kind in PLAYERS.items()}, "player")


def new_player(
    spec: str | Spec,
    seed: int | None = None,
    *,
    evaluate: Callable[[Position], float] | None = None,
    playout: Callable[[Position], object] | None = None,
) -> Player:
    """Makes a player. With a seed and no time limit, its moves are the same in every run.

    `evaluate` gives a search the first side's lead, and `playout` plays the playouts of MCTS.
    """
    player = _make(parsed := parse_player(str(spec) if isinstance(spec, Spec) else spec), seed)
    if evaluate is None and playout is None:
        return player
    if not callable(evaluate or playout):
        raise TypeError("evaluate and playout must be functions")
    if not isinstance(player, SearchPlayer) or (playout and (evaluate or parsed.name != MCTS.name)):
        raise SpecError("evaluate is for minimax, alphabeta or mcts, or else playout for mcts")
    if playout:
        player.use(
            lambda at: PolicyEvaluator(at, lambda board: move_of(playout(board.copy()), board))
        )
    elif evaluate:
        player.use(lambda at: FunctionEvaluator(at, evaluate, _clear_lead(at)))
    return player


def _clear_lead(position: Position) -> float:
    """That of the game's textbook evaluation, by which a user's is turned into a value."""
    textbook = position.game.evaluator(position)
    return min(textbook.scale / textbook.unit, 1000)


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
    if own_files(parsed):
        return HostedSearch(parsed, limits_of(parsed), Rng(seed), new_player)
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
