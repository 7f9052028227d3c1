"""The question whether a group is alive, and the playing out of its answer."""

from plyground.games import Cell, Position, Side
from plyground.games.arranging import arranged
from plyground.games.scoring import Reading, Scorer, Verdict
from plyground.system.tasks import BackgroundTasks


class GroupReading:
    """Reads the chain on one cell in the background. Its thread calls `update` often."""

    def __init__(
        self, position: Position, cell: int, scorer: Scorer, tasks: BackgroundTasks
    ) -> None:
        self.start, self.cell, self._tasks = position.copy(), cell, tasks
        self.owner = Side.FIRST if position.cells()[cell] == Cell.FIRST else Side.SECOND
        self.verdict: Verdict | None = None
        self.error: Exception | None = None
        self.first = self.owner.other
        """The side that moves first in the line that is shown."""
        self.step = 0
        """The number of that line's moves that are on the board."""
        self.boards = [self.start]
        """The position before that line, and after each of its moves."""
        asked = position.copy()
        tasks.start(
            lambda task: scorer.read(asked, cell, task.stop), self._answer, self._fail, replace=True
        )

    @property
    def reading(self) -> Reading | None:
        return self.verdict.readings[self.first] if self.verdict else None

    @property
    def played(self) -> list[tuple[int, Side]]:
        """The line's moves up to `step`, each with its side."""
        line = self.reading.line[: self.step] if self.reading else ()
        return [(move, self.first.other if n % 2 else self.first) for n, move in enumerate(line)]

    def update(self) -> bool:
        return self._tasks.poll()

    def show_line(self, first: Side) -> None:
        """Goes to the start of the line in which `first` begins."""
        self.first, self.step = first, 0
        board = arranged(self.start, self.start.cells(), first)
        self.boards = [board]
        for move in self.reading.line if self.reading else ():
            if board.why_illegal(move):
                break
            self.boards.append(board := board.copy())
            board.play(move)

    def _answer(self, verdict: Verdict) -> None:
        """Picks the line that says more: the try that fails, or else the attack."""
        self.verdict = verdict
        self.first = self.owner if verdict.is_dead else self.owner.other

    def _fail(self, error: Exception) -> None:
        self.error = error
