"""The settings of a network's new run."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from plyground.games import Position
from plyground.learning.alphazero.settings import PARENT_RATE, RATE, SHAPE, Settings
from plyground.models.choice import has_shipped_network, shipped_network_file
from plyground.models.network.architecture import Shape
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame
from plyground.ui.kit.inputs import form_row, segments, slider_row
from plyground.ui.kit.theme import PAD

SIMULATIONS = (2, 4, 8, 16, 32, 64, 128, 256)
SHAPES = sorted({SHAPE, *(Shape(*each) for each in ((1, 8), (2, 16), (3, 32), (4, 48), (6, 64)))})
RATES = sorted({RATE, PARENT_RATE, 0.0003, 0.003, 0.03, 0.1, 0.3, 1})
EXPLORATIONS = (0, 0.25, 0.5, 1, 2, 4)


class RunDialog(Dialog):
    title = N_("New run")
    width = 600

    def __init__(
        self, start: Position, snapshot: str, begin: Callable[[Settings, str], object]
    ) -> None:
        """`snapshot` is the file of the one in view, if any. `begin` gets any parent's file."""
        self._begin, self._settings, self._parent = begin, Settings(), ""
        self._parents = {"": N_("Nothing")} | ({snapshot: N_("This snapshot")} if snapshot else {})
        if has_shipped_network(start):
            self._parents[str(shipped_network_file(start))] = N_("The shipped network")

    def body(self, frame: Frame, column: Box) -> None:
        if len(self._parents) > 1:
            names = {file: _(name) for file, name in self._parents.items()}
            row = form_row(frame, column, _("Start from"))
            segments(frame, row, "parent", names, self._parent, self._set_parent)
        note = _("More make each move a better lesson, and leave time for fewer games.")
        self._row(frame, column, _("Simulations"), "simulations", SIMULATIONS, note)
        if not self._parent:
            shape = self._settings.shape
            shown = f"{shape.blocks} × {shape.channels}"
            slider_row(frame, column, _("Size"), SHAPES, shape, self._set_shape, shown, "size")
            frame.note(
                _("Blocks and channels. A larger network goes further, more slowly."), column
            )
            column.take_top(PAD)
        note = _("The length of each step of learning. Too long a step undoes the ones before.")
        self._row(frame, column, _("Learning rate"), "rate", RATES, note)
        note = _("The noise that makes it try moves which it does not like yet.")
        self._row(frame, column, _("Exploration"), "exploration", EXPLORATIONS, note)

    def actions(self) -> list[Action]:
        begin = partial(self._begin, self._settings, self._parent)
        return [Action(_("Start"), begin, "play", primary=True, key="begin", is_default=True)]

    def _row(
        self, frame: Frame, column: Box, label: str, key: str, stops: Sequence[float], note: str
    ) -> None:
        value = getattr(self._settings, key)
        slider_row(frame, column, label, stops, value, partial(self._set, key), f"{value:g}", key)
        frame.note(note, column)
        column.take_top(PAD)

    def _set(self, key: str, value: Any) -> None:
        self._settings = self._settings._replace(**{key: value})

    def _set_shape(self, shape: Shape) -> None:
        self._settings = self._settings._replace(blocks=shape.blocks, channels=shape.channels)

    def _set_parent(self, parent: str) -> None:
        self._parent = parent
        self._set("rate", PARENT_RATE if parent else RATE)
