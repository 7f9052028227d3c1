"""Searches that analyse a position: for a hint, for one move, or for as long as it is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from plyground.games import Outcome, Position
from plyground.players import SearchResult, StopFlag, new_player
from plyground.players.every_move import analyze_after, analyze_every_move
from plyground.players.player import BasePlayer
from plyground.players.registry import new_analyst
from plyground.players.searches import MCTS
from plyground.search import Limits
from plyground.search.alphabeta.deepening import MAX_DEPTH
from plyground.system.latest_answer import LatestAnswer
from plyground.system.tasks import BackgroundTasks, Task

POSITION_SECONDS = 20
MOVE_SECONDS = 0.4
SEARCHES = {"alphabeta": f"depth={MAX_DEPTH}", "mcts": "sims=2000000"}
"""The searches that can analyse, each with a limit that is seldom reached.

A search with such a limit uses no opening book, and does not stop at a clear choice.
"""


def analyst_for(position: Position, spec: str = "", seed: int | None = None) -> BasePlayer:
    """The player of a spec, or else the search that understands the game best."""
    return new_analyst(spec or position.game.default_search, position, seed)


def search_job(position: Position, seconds: float) -> Callable[[Task], SearchResult]:
    """A background job that chooses a move in the position as it is now."""
    search, position = position.game.default_search, position.copy()
    player = new_player(f"{search}:time={seconds},{SEARCHES[search]}")
    return lambda task: player.think(position, stop=task.stop, progress=task.report)


def analyze_move(position: Position, move: int, stop: StopFlag) -> SearchResult:
    """A short search of the position, with `move` as its first candidate."""
    player, limits = analyst_for(position), Limits(time=MOVE_SECONDS)
    found = player.analyze(position, limits, stop)
    own = next((each for each in found.candidates if each.move == move), None)
    if own is None or move != found.move:  # It will have had little attention.
        deeper = analyze_after(player, position, move, limits, stop)
        own = replace(deeper, nodes=own.nodes if own else 0)
    others = (each for each in found.candidates if each.move != move)
    return replace(found, candidates=(own, *others))


class Analyzer:
    """A search that follows the position on a board. Its thread calls `update` often."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks, self._answer = tasks, LatestAnswer[SearchResult | Outcome | None](tasks)
        self._players: dict[tuple[str, str], BasePlayer] = {}
        """The analyst of the last search, by game and spec. It keeps its engine or its cache."""

    @property
    def is_thinking(self) -> bool:
        return self._answer.is_busy

    @property
    def error(self) -> Exception | None:
        return self._answer.error

    def result(self, position: Position, analyst: str) -> SearchResult | Outcome | None:
        """What has been found so far about a position, or how the game has ended there."""
        return self._answer.to(_question(position, analyst))

    def update(self, position: Position, analyst: str) -> bool:
        """Starts a search if the position or the analyst has changed. Says whether to redraw."""
        job = partial(_analyze, self._players, position.copy(), analyst)
        return self._answer.ask(_question(position, analyst), job)

    def stop(self) -> None:
        self._answer.forget()

    def close(self) -> None:
        """Stops, and ends any engine in the background."""
        self.stop()
        players, self._players = self._players, {}
        self._tasks.after_all(partial(_close_all, players))


def _analyze(
    players: dict[tuple[str, str], BasePlayer], position: Position, analyst: str, task: Task
) -> SearchResult | Outcome | None:
    if position.to_move is None:
        return position.outcome()
    if (key := (position.game.name, analyst)) not in players:
        _close_all(players)
        players[key] = analyst_for(position, analyst)
    limits = Limits(time=POSITION_SECONDS)
    if lists_every_move(position):
        return analyze_every_move(players[key], position, limits, task.stop, task.report)
    return players[key].analyze(position, limits, task.stop, task.report)


def _close_all(players: dict[tuple[str, str], BasePlayer]) -> None:
    while players:
        players.popitem()[1].close()


def lists_every_move(position: Position) -> bool:
    """Whether the game is narrow enough for each legal move to get a value."""
    return position.game.default_search != MCTS.name


def _question(position: Position, analyst: str) -> object:
    return position.spec, position.key, position.moves, analyst
