"""The `plyground` program: the window with no arguments, a command with any."""

import io
import os
import sys

from plyground.errors import PlygroundError

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_LOST = 1


def main(arguments: list[str] | None = None) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        # A closed pipe must show here and not at exit. Unlike flush(), this allows for no stdout.
        print(end="", flush=True)
    except PlygroundError as error:
        print("plyground:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OUTPUT_LOST
    return status


def _run(arguments: list[str]) -> int:
    # Imported here, so that the window never waits for Typer, nor a command for pygame.
    if arguments:
        from plyground.cli.app import run_command

        return run_command(arguments)

    from plyground.ui.main import open_window

    open_window()
    return 0


if __name__ == "__main__":
    sys.exit(main())
