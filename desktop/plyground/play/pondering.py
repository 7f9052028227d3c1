"""Thinking on a person's time: the search of the reply to the move that a machine expects."""

from plyground.games import Position
from plyground.games.coaching import after
from plyground.players import Player, SearchResult
from plyground.players.searches import SearchPlayer
from plyground.records.formats.sgf.node import Node
from plyground.search import Limits
from plyground.search.limits import Clock
from plyground.system.tasks import BackgroundTasks, Task


class Ponderer:
    """It shares the tasks of the machine's own turns, so that the two never run at once."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._task: Task | None = None
        self._node: Node | None = None
        self._found: tuple[list[int], SearchResult] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.is_cancelled

    def start(self, machine: Player, node: Node, position: Position, clock: Clock | None) -> None:
        """Begins once after the machine's move at `node`. Levels keep to their fixed effort."""
        if node is self._node or not (node.analysis and isinstance(machine, SearchPlayer)):
            return
        self._node, self._found = node, None
        line = next((each.line for each in node.analysis.candidates if each.move == node.move), ())
        if (
            line
            and not position.why_illegal(line[0])
            and (board := after(position, line[0])).to_move
        ):
            self._task = self._tasks.start(
                lambda task: machine.think(board, stop=task.stop, limits=Limits(clock=clock)),
                lambda answer: self._end((board.moves, answer)),
                lambda _error: self._end(None),  # Its own turn will meet the error again.
                replace=True,
            )

    def answer(self, position: Position) -> SearchResult | None:
        """The move that is ready, if the person has played as expected."""
        found, self._found = self._found, None
        return found[1] if found and found[0] == position.moves and not found[1].resign else None

    def _end(self, found: tuple[list[int], SearchResult] | None) -> None:
        self._task, self._found = None, found
