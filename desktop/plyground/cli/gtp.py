"""The command that makes Plyground an engine for another program."""

import sys
from functools import partial
from typing import Annotated

from plyground.cli.options import Player, Seed, argument
from plyground.errors import SpecError
from plyground.games import Position, new_game
from plyground.gtp.analysis_server import AnalysisCommands
from plyground.gtp.go_server import GoEngine
from plyground.gtp.othello_server import OthelloEngine
from plyground.gtp.protocol import serve
from plyground.play.analysis.estimates import estimate
from plyground.players import PLAYERS, new_player, parse_player
from plyground.players.registry import new_analyst, prepare_player
from plyground.search import Limits, Progress, SearchResult, StopFlag

ENGINES = {"go": GoEngine, "othello": OthelloEngine}
LIMIT_KEYS = ("depth", "sims", "time", "rank")
AN_HOUR = Limits(time=3600)
Game = Annotated[str, argument("GAME", f"{' or '.join(ENGINES)}, with any keys.")]


def gtp(game: Game, player: Player = None, seed: Seed = None) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    start = new_game(game)
    if (name := start.game.name) not in ENGINES:
        raise SpecError(f"GTP has no words for {name}; choose from {', '.join(ENGINES)}")
    player = player or start.game.default_search
    engine = ENGINES[name](start, new_player(player, seed))
    engine.prepare = partial(prepare_player, player)
    if isinstance(engine, GoEngine):
        has_figures = PLAYERS[parse_player(player).name].gives_candidates
        _add_analysis(engine, player if has_figures else start.game.default_search, seed)
    serve(engine.commands, sys.stdin.buffer if sys.stdin else (), sys.stdout.buffer)


def _add_analysis(engine: GoEngine, spec: str, seed: int | None) -> None:
    """Lets the engine analyse, with a search whose own limits and rank are lifted."""
    parsed = parse_player(spec)
    spec = str(parsed.replace(**{key: None for key in LIMIT_KEYS if key in parsed.values}))

    def analyze(position: Position, stop: StopFlag, progress: Progress) -> SearchResult:
        return new_analyst(spec, position, seed).analyze(position, AN_HOUR, stop, progress)

    AnalysisCommands(engine, analyze, lambda position: estimate(position).ownership)
