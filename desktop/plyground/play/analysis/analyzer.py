"""Searches that analyse a position: for a hint, for one move, or for as long as it is shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from plyground.errors import Note, PlygroundError
from plyground.games import Outcome, Position, Side, new_game
from plyground.games.arranging import arranged, cells_in
from plyground.players import Candidate, Player, SearchResult, StopFlag, new_player
from plyground.records import reading
from plyground.records.tree import GameTree
from plyground.search.alphabeta.deepening import MAX_DEPTH
from plyground.system.tasks import BackgroundTasks, Task

POSITION_SECONDS = 20
MOVE_SECONDS = 0.4
SEARCHES = {"alphabeta": f"depth={MAX_DEPTH}", "mcts": "sims=2000000"}
"""The searches that can analyse, each with a limit that is seldom reached.

A search with such a limit uses no opening book, and does not stop at a clear choice.
"""


def analysis_player(position: Position, seconds: float, search: str | None = None) -> Player:
    """A player of that search, by default the one that understands the game best."""
    search = search or position.game.default_search
    return new_player(f"{search}:time={seconds},{SEARCHES[search]}")


def search_job(
    position: Position, seconds: float, search: str | None = None
) -> Callable[[Task], SearchResult]:
    """A background job that analyses the position as it is now."""
    player, position = analysis_player(position, seconds, search), position.copy()
    return lambda task: player.think(position, stop=task.stop, progress=task.report)


def analyze_move(position: Position, move: int, stop: StopFlag) -> SearchResult:
    """A short search of the position, with `move` as its first candidate."""
    player, after = analysis_player(position, MOVE_SECONDS), position.copy()
    found = player.think(position, stop=stop)
    after.play(move)
    own = next((each for each in found.candidates if each.move == move), Candidate(move, 0, 0))
    if move != found.move and after.to_move is not None:  # It will have had little attention.
        reply = analysis_player(after, MOVE_SECONDS).think(after, stop=stop)
        own = Candidate(move, -reply.value, own.nodes, line=(reply.move, *reply.candidates[0].line))
    elif after.to_move is None and (outcome := after.outcome()) and (side := position.to_move):
        own = Candidate(move, outcome.winner.sign * side.sign if outcome.winner else 0, own.nodes)
    others = (each for each in found.candidates if each.move != move)
    return replace(found, candidates=(own, *others))


class Analyzer:
    """A search that follows the cursor of a tree. Its thread calls `update` often."""

    def __init__(self, tree: GameTree, tasks: BackgroundTasks) -> None:
        self._tasks, self.is_on = tasks, True
        self._started: object = None
        self._result: SearchResult | None = None
        self.outcome: Outcome | None = None
        """How the game has ended at the cursor, once it is counted."""
        self.error: Exception | None = None
        self.load(tree)

    def load(self, tree: GameTree) -> None:
        self.tree, self.search = tree, tree.position.game.default_search
        self.stop()

    @property
    def is_thinking(self) -> bool:
        return self._tasks.busy

    @property
    def result(self) -> SearchResult | None:
        """What has been found so far about the position at the cursor."""
        return self._result if self._started == self._request() else None

    def update(self) -> bool:
        """Starts a search if the cursor or the settings have changed. Says whether to redraw."""
        if self._started == self._request():
            return self._tasks.poll()
        self.stop()
        self._started = self._request()
        if self.tree.position.to_move is None:
            end, done = self.tree.position.copy(), partial(setattr, self, "outcome")
            self._tasks.start(lambda _task: end.outcome(), done, self._fail, replace=True)
        elif self.is_on:
            job = search_job(self.tree.position, POSITION_SECONDS, self.search)
            self._tasks.start(job, self._set_result, self._fail, self._set_result, replace=True)
        return True

    def stop(self) -> None:
        self._tasks.cancel()
        self._started = self._result = self.outcome = self.error = None

    def _request(self) -> object:
        return self.tree.node, self.search, self.is_on

    def _set_result(self, result: SearchResult) -> None:
        self._result = result

    def _fail(self, error: Exception) -> None:
        self.error = error


def parse_pasted(text: str, current: Position) -> tuple[GameTree, tuple[Note, ...]]:
    """Reads a drawn board, a board or moves in the current game's notation, or any record.

    The notes say what had to be assumed.
    """
    if (cells := cells_in(text, current)) is not None:
        named = next((side for side in Side if f"to move: {side}" in text.lower()), None)
        if named is None and current.game.from_board:
            with suppress(reading.NoRecordError):
                return _parse_record(text)
        position = arranged(current, cells, named or current.to_move or Side.FIRST)
        is_assumed = named is None and current.game.arrange is not None
        note = Note("the board does not say who is to move, so that stays as it was")
        return GameTree.from_position(position), (note,) * is_assumed
    with suppress(PlygroundError):
        if ";" not in text:  # A record's reader tells a comment after it from moves.
            return GameTree.from_position(new_game(current.parsed_spec, board=text)), ()
    try:
        return GameTree.from_position(new_game(current.parsed_spec, text)), ()
    except PlygroundError as error:
        try:
            return _parse_record(text)
        except reading.NoRecordError:
            raise error from None


def _parse_record(text: str) -> tuple[GameTree, tuple[Note, ...]]:
    record = reading.read_one(text.encode(errors="replace"))
    return GameTree.from_record(record), record.notes
