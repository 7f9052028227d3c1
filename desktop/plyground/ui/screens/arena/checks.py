"""The dialog that tries each bot, and says what is wrong with it."""

from collections.abc import Callable
from functools import partial

from plyground.games import Position
from plyground.play.matches.bot_check import fault_of
from plyground.players.bots import file_of
from plyground.system.pool import thread_pool
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui import words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Dialog, Frame
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG


class CheckDialog(Dialog):
    title = N_("Check the bots")
    width = 720

    def __init__(self, start: Position, bots: list[str], tasks: BackgroundTasks) -> None:
        self._bots, self._faults = bots, list[str | None]()

        def job(task: Task) -> None:
            with thread_pool(checkpoint=task.checkpoint) as pool:
                for fault in pool.run(partial(fault_of, start, bot, pool.stop) for bot in bots):
                    task.report(fault)

        def fail(error: Exception) -> None:
            self._faults += [words.cause(error)] * (len(bots) - len(self._faults))

        self._cancel = tasks.start(job, lambda _none: None, fail, self._faults.append).cancel

    def draw(self, frame: Frame, close: Callable[[], object]) -> None:
        def leave() -> None:
            self._cancel()
            close()

        super().draw(frame, leave)

    def body(self, frame: Frame, column: Box) -> None:
        theme, sound = frame.theme, self._faults.count(None)
        text = _("Checked: {done} of {count}. Without a fault: {sound}.")
        frame.paragraph(
            text.format(done=len(self._faults), count=len(self._bots), sound=sound), column
        )
        for bot, fault in zip(self._bots, self._faults, strict=False):
            if fault is not None:
                column.take_top(GAP)
                frame.paragraph("/".join(file_of(bot).parts[-2:]), column, SMALL_STRONG)
                frame.paragraph(fault, column, SMALL, theme.danger)
