"""Gathers the commands, and turns Typer's usage errors into Plyground's own."""

import os
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli import (
    climbing,
    engine,
    learning,
    library,
    matches,
    positions,
    records,
    scoring,
    solving,
    studies,
    system,
    tournaments,
    window,
)
from plyground.errors import PlygroundError
from plyground.version import VERSION

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(window.play)
app.command()(positions.show)
app.command()(positions.perft)
app.command()(positions.analyze)
app.command()(solving.solve)
app.command()(studies.tree)
app.command()(studies.review)
app.command()(matches.match)
app.command()(tournaments.tournament)
app.command()(scoring.score)
app.command()(records.read)
app.command()(records.convert)
app.add_typer(library.app, name="library")
app.command()(learning.selfplay)
app.command()(learning.train)
app.add_typer(climbing.app, name="climb")
app.command()(engine.gtp)
app.command()(system.selftest)
app.command()(system.menu_entry)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"plyground {VERSION}")
        raise typer.Exit


@app.callback()
def plyground(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Play board games against minimax, alpha-beta and MCTS.

    With no command, opens the window. With a FILE, opens that record in it.
    """


def _is_file(word: str) -> bool:
    """A word that is no command is a file if there is one, or if it is written like one."""
    may_be_one = os.path.lexists(word) or any(mark in word for mark in "./\\")
    if word.startswith("-") or not may_be_one:
        return False
    return word not in typer.main.get_group(app).commands


def run_command(arguments: list[str]) -> int:
    """Returns the exit status. All bad input raises PlygroundError."""
    if _is_file(arguments[0]):
        window.open_files([Path(argument) for argument in arguments])
        return 0
    try:
        status: int | None = app(arguments, prog_name="plyground", standalone_mode=False)
    except typer.TyperException as error:
        raise PlygroundError(error.format_message()) from None
    return status or 0
