"""Gathers the commands, and turns Typer's usage errors into Plyground's own."""

from typing import Annotated

import typer

from plyground.cli import matches, positions, scoring, system, window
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
app.command()(matches.match)
app.command()(scoring.score)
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
    """Play board games against minimax, alpha-beta and MCTS. With no command, opens the window."""


def run_command(arguments: list[str]) -> int:
    """Returns the exit status. All bad input raises PlygroundError."""
    try:
        status: int | None = app(arguments, prog_name="plyground", standalone_mode=False)
    except typer.TyperException as error:
        raise PlygroundError(error.format_message()) from None
    return status or 0
