"""Builds the Typer application, and runs a command line with it."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from plyground.cli.command import add_command
from plyground.errors import PlygroundError
from plyground.games import custom
from plyground.version import VERSION

COMMANDS = {
    "window": ["play"],
    "positions": ["show", "perft", "analyze", "solve"],
    "tree": ["tree"],
    "review": ["review"],
    "puzzles": ["puzzles"],
    "matches": ["match", "tournament"],
    "classes": ["check-bot", "check-game"],
    "sweep": ["sweep"],
    "scoring": ["score"],
    "records": ["read", "convert"],
    "library": ["library"],
    "learning": ["selfplay", "train"],
    "climbing": ["climb"],
    "gtp": ["gtp"],
    "installation": ["selftest", "menu-entry"],
}
"""The commands of each module of `cli`. Each is a function or a `Typer` of that name."""


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"plyground {VERSION}")
        raise typer.Exit


_FLAG = typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")


def plyground(version: Annotated[bool, _FLAG] = False) -> None:
    """Play board games against minimax, alpha-beta and MCTS.

    With no command, opens the window. With a FILE, opens that record in it.
    """


def build_app(modules: Iterable[str] = COMMANDS) -> typer.Typer:
    """Imports `modules`, and returns an application that has their commands."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, context_settings=settings
    )
    app.callback()(plyground)
    for module in modules:
        for name in COMMANDS[module]:
            command = getattr(import_module(f"plyground.cli.{module}"), name.replace("-", "_"))
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name)
            else:
                add_command(app, command)
    return app


def _is_file(word: str) -> bool:
    """Whether a word that is no command names a file, or is written like the name of one."""
    return not word.startswith("-") and (os.path.lexists(word) or any(c in word for c in "./\\"))


def run_command(arguments: list[str]) -> int:
    """Runs a command line and returns its exit status. All bad input raises PlygroundError."""
    for word in arguments:
        custom.allow(word)
    # Only the command's own module is imported, so that it starts quickly.
    modules = [module for module, names in COMMANDS.items() if arguments[0] in names]
    if not modules and (_is_file(arguments[0]) or arguments[0].startswith("--charset")):
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        add_command(app, import_module("plyground.cli.window").open_files)
    else:
        app = build_app(modules or COMMANDS)
    try:
        status: int | None = app(arguments, prog_name="plyground", standalone_mode=False)
    except typer.TyperException as error:
        raise PlygroundError(error.format_message()) from None
    return status or 0
