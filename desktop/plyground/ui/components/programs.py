"""What would keep an engine or a bot from starting, as far as can be told without starting it."""

import os

from plyground.errors import SpecError
from plyground.players.bots import path_of
from plyground.players.controller import find_program, split_command
from plyground.spec import Spec
from plyground.ui.i18n import N_, _

TYPED = {"command": N_("Command"), "file": N_("The bot's file")}
"""The keys that are typed in, and their labels."""


def problem_with(player: Spec) -> str:
    if "command" in player.values:
        return _with_command(player.values["command"])
    if "file" not in player.values:
        return ""
    if not player.values["file"]:
        return _("Type the path of its file.")
    is_there = os.path.isfile(path_of(player.values["file"]))  # noqa: PTH113 - never raises
    return "" if is_there else _("There is no such file.")


def _with_command(command: str) -> str:
    try:
        program = split_command(command)[0]
    except SpecError:
        return (
            _("A quotation mark is not closed.") if command.strip("\"' ") else _("Type a command.")
        )
    if find_program(program) is None:
        return _("There is no such program. Install it, or type its whole path.")
    return ""
