"""A board on which both sides' moves are tried, with a search that follows it."""

from contextlib import suppress
from dataclasses import replace

from plyground.errors import PlygroundError
from plyground.games import Position, Side, new_game
from plyground.games.arranging import arranged, cells_in
from plyground.play.line import Line
from plyground.players import Candidate, Player, SearchResult, StopFlag, new_player
from plyground.records import reading
from plyground.records.tree import Tree
from plyground.search.deepening import MAX_DEPTH
from plyground.system.tasks import BackgroundTasks

SECONDS = 20
OPINION_SECONDS = 0.4
LIMITS = {"alphabeta": f"depth={MAX_DEPTH}", "mcts": "sims=2000000"}
"""Seldom reached. A search with one uses no opening book, and does not stop at a clear choice."""


def analyst_of(position: Position) -> str:
    return position.game.analyst


def analyst(position: Position, seconds: float, search: str | None = None) -> Player:
    search = search or analyst_of(position)
    return new_player(f"{search}:time={seconds},{LIMITS[search]}")


def second_opinion(position: Position, move: int, stop: StopFlag) -> SearchResult:
    """A short search's view of the position, with `move` as its first candidate."""
    found, after = analyst(position, OPINION_SECONDS).think(position, stop=stop), position.copy()
    after.play(move)
    own = next((each for each in found.candidates if each.move == move), Candidate(move, 0, 0))
    if move != found.move and after.to_move is not None:  # It will have had little attention.
        reply = analyst(after, OPINION_SECONDS).think(after, stop=stop)
        own = Candidate(move, -reply.value, own.nodes, line=(reply.move, *reply.candidates[0].line))
    elif after.to_move is None and (outcome := after.outcome()) and (side := position.to_move):
        own = Candidate(move, outcome.winner.sign * side.sign if outcome.winner else 0, own.nodes)
    others = (each for each in found.candidates if each.move != move)
    return replace(found, candidates=(own, *others))


class Analysis:
    """Belongs to one thread, which calls `update` often."""

    def __init__(self, position: Position, worker: BackgroundTasks) -> None:
        self._worker = worker
        self.is_on = True
        self.error: Exception | None = None
        self._asked: object = None
        self._thought: SearchResult | None = None
        self.take(position)

    def take(self, position: Position) -> None:
        self.line, self.search = Line(position), analyst_of(position)
        self.leave()

    @property
    def is_thinking(self) -> bool:
        return self._worker.busy

    @property
    def thought(self) -> SearchResult | None:
        """Of the position that is shown."""
        return self._thought if self._asked == self._wanted() else None

    def play(self, move: int) -> None:
        """The move that comes next on the line leaves the rest of it. Raises IllegalMoveError."""
        line = self.line
        if not line.at_end and line.turns[line.cursor].move == move:
            line.seek(line.cursor + 1)
        else:
            line.play(move)

    def update(self) -> bool:
        if self._asked == (wanted := self._wanted()):
            return self._worker.poll()
        self.leave()
        self._asked, position = wanted, self.line.position.copy()
        if self.is_on and position.to_move is not None:
            player = analyst(position, SECONDS, self.search)
            self._worker.start(
                lambda task: player.think(position, stop=task.stop, progress=task.report),
                self._note,
                self._fail,
                self._note,
                replace=True,
            )
        return True

    def leave(self) -> None:
        self._worker.cancel()
        self._asked = self._thought = self.error = None

    def _wanted(self) -> object:
        return self.line.position.key, self.line.cursor, self.search, self.is_on

    def _note(self, thought: SearchResult) -> None:
        self._thought = thought

    def _fail(self, error: Exception) -> None:
        self.error = error


def position_in(text: str, current: Position) -> Position:
    """From a drawn board, a board in the game's notation or moves of this game, or any record."""
    if (cells := cells_in(text, current)) is not None:
        named = (side for side in Side if f"to move: {side}" in text.lower())
        return arranged(current, cells, next(named, current.to_move or Side.FIRST))
    with suppress(PlygroundError):
        return new_game(current.spec, board=text)
    try:
        return new_game(current.spec, text)
    except PlygroundError as error:
        try:
            tree = Tree(reading.read_one(text.encode(errors="replace")))
        except reading.NoRecordError:
            raise error from None
    return tree.scene(tree.main_line()).position
