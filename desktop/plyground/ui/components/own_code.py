"""The row that picks a user's Python file, and the panel that shows what such code prints."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from plyground.system.host import OUTPUT
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame, Menu
from plyground.ui.kit.inputs import FORM_ROW
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import GAP, SMALL
from plyground.ui.services.own_files import OwnFiles

ROWS = {
    "eval": (N_("Your evaluation"), "evaluation.py"),
    "playout": (N_("Your playouts"), "playout.py"),
}
"""For each key of a spec, its label and its template."""


def file_row(
    frame: Frame,
    column: Box,
    own: OwnFiles,
    kind: str,
    file: str | None,
    change: Callable[[str | None], object],
    key: str,
) -> None:
    label, template = ROWS[kind]
    actions = [
        *own.actions(template, change),
        Action(_("Use none"), partial(change, None), "x", bool(file)),
    ]
    chosen = PurePath(file).name if file else _("None")
    name = f"{_(label)}: {chosen}"
    action = Action(name, partial(own.popups.open, Menu(key, actions)), key=key)
    dropdown(frame, column.take_top(FORM_ROW, GAP), action, bool(file))


def output_tab(frame: Frame, column: Box) -> None:
    for line in list(OUTPUT.kept or ()):
        frame.paragraph(line.replace(" ", "\u00a0", len(line) - len(line.lstrip())), column, SMALL)
    if not OUTPUT.kept:
        frame.note(_("What your code prints appears here."), column)


class OutputDialog(Dialog):
    title = N_("Output")
    width = 720

    def body(self, frame: Frame, column: Box) -> None:
        output_tab(frame, column)
