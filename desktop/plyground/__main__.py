"""The `plyground` program: the window with no arguments, a command with any."""

import gc
import logging
import sys
from pathlib import Path

from plyground.errors import BAD_INPUT, Note, PlygroundError, explained, shorten
from plyground.system import host_process
from plyground.system.log import log_path, logging_to_file
from plyground.system.notices import receiving
from plyground.system.programs import keep_blas_to_one_thread
from plyground.system.signals import interruptible
from plyground.system.streams import prepare_streams

FAILED = 1
INTERRUPTED = 130

log = logging.getLogger("plyground")


def main(arguments: list[str] | None = None, *, windowed: bool = False) -> int:
    """Runs the program and returns its exit status. With `windowed`, errors get a dialog too."""
    prepare_streams()
    keep_blas_to_one_thread()
    arguments = sys.argv[1:] if arguments is None else arguments
    if len(arguments) == 2 and arguments[0] == host_process.FLAG:
        return host_process.serve(Path(arguments[1]))
    with logging_to_file(), receiving(_print_notice), interruptible() as handler:
        try:
            status = _run_and_report(arguments, windowed)
        except KeyboardInterrupt:
            status = INTERRUPTED
        return handler.status or status


def _run_and_report(arguments: list[str], windowed: bool) -> int:
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()  # A closed pipe or a full disk must show here and not at exit.
    except BrokenPipeError:
        return FAILED
    except Exception as error:
        if isinstance(known := explained(error), PlygroundError):
            _report_error(str(known), windowed)
            return BAD_INPUT
        log.exception("Plyground failed")
        cause = shorten(f"{type(error).__name__}: {error}")
        message = f"unexpected error ({cause}).\n\nThe details are in {log_path()}"
        _report_error(message, windowed or not arguments)
        return FAILED


def _print_notice(note: Note) -> None:
    print("plyground:", note, file=sys.stderr)


def _report_error(message: str, in_dialog: bool) -> None:
    print("plyground:", *message.split(), file=sys.stderr)
    if in_dialog:
        from plyground.ui.platform.alert import alert

        log.error("%s", message)
        alert(message[:1].upper() + message[1:])


def _run(arguments: list[str]) -> int:
    # Imported here, so that the window never waits for Typer, nor a command for pygame.
    if arguments:
        from plyground.cli.app import run_command

        return run_command(arguments)

    gc.disable()  # Until the window is open: imports leave no garbage, yet set off collections.
    from plyground.ui.main import open_window

    open_window()
    return 0


if __name__ == "__main__":
    sys.exit(main())
