"""Drives games with no window, no thread and no real clock."""

import itertools

from plyground.system.tasks import Task

FORCED_PASS = "c4 c3 c2 b2 e6 c1 a1 a3"
"""Othello, with Black to move and no move to make."""
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5"
"""Go on 5x5, where Black leads by five points on the board."""

_clock = itertools.count(step=10)


class ManualTasks:
    """Stands in for BackgroundTasks. A job runs in the next `poll`, on the caller's thread."""

    def __init__(self):
        self._waiting = []

    @property
    def busy(self):
        return bool(self._waiting)

    def start(self, job, on_done, on_error, on_progress=None, *, replace=False):
        if replace:
            self.cancel()
        self._waiting.append((Task(on_progress or (lambda _value: None)), job, on_done, on_error))

    def hurry(self):
        for task, *_ in self._waiting:
            task.stop.set()

    def cancel(self):
        self._waiting.clear()

    def poll(self):
        waiting, self._waiting = self._waiting, []
        for task, job, on_done, on_error in waiting:
            try:
                answer = job(task)
            except Exception as error:
                on_error(error)
            else:
                on_done(answer)
        return bool(waiting)


def run(game):
    """Updates a controller or a session until nothing more happens by itself."""
    idle = 0
    while idle < 3:
        idle = 0 if game.update(next(_clock)) else idle + 1


def play(controller, moves):
    """Plays a person's moves, and lets the machine answer each."""
    for name in moves.split():
        assert controller.awaits_human
        controller.play(controller.position.parse_move(name))
        run(controller)


def written(tree, nodes):
    return " ".join(tree.position.format_move(node.move) for node in nodes if node.side)


def played(controller):
    """The moves up to the cursor."""
    return written(controller.tree, controller.tree.line[: controller.tree.cursor + 1])


def main_line(tree):
    return written(tree, tree.main_line)


def variations(tree):
    """Each line that the cursor's node offers."""
    return [written(tree, child.line()) for child in tree.node.variations]
