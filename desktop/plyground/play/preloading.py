"""Loads the players' networks in the background, before their first move needs them."""

from collections.abc import Iterable

from plyground.games import Position
from plyground.models.choice import has_shipped_network
from plyground.players.registry import prepare_player
from plyground.system.tasks import BackgroundTasks, Task


class Preloader:
    """Prepares the players of the game that was asked for last."""

    def __init__(self) -> None:
        self._tasks = BackgroundTasks()
        self._requested: object = None

    def request(self, position: Position, players: Iterable[str]) -> None:
        start, specs = position.copy(), sorted(players)

        def prepare(task: Task) -> None:
            for spec in specs:
                task.checkpoint()
                prepare_player(spec, start)

        if has_shipped_network(start) and self._requested != (start.rows, specs):
            self._requested = start.rows, specs
            self._tasks.poll()
            self._tasks.start(prepare, _ignore, _ignore, replace=True)

    def close(self) -> None:
        self._tasks.close()


def _ignore(_answer: object) -> None:
    """Nobody waits for the answer. An unexpected error is logged, and comes again in the game."""
