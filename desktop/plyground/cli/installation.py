"""The commands that concern the installation itself."""

import logging
import sys
import time
from typing import Annotated

import typer

from plyground.cli.options import Json
from plyground.cli.output import print_json
from plyground.errors import PlygroundError
from plyground.system import desktop_entry
from plyground.system.log import log_path

log = logging.getLogger(__name__)


def selftest(as_json: Json = False) -> None:
    """Check this installation: load all that it ships, and play every game off screen."""
    from plyground.ui.selftest import checks

    started, passed, failed = time.perf_counter(), [], {}
    for name, check in checks():
        try:
            check()
            passed.append(name)
        except Exception as error:
            log.exception("The self-test failed at %s", name)
            failed[name] = f"{type(error).__name__}: {error}"
        if not as_json:
            print(f"FAILED  {name}: {failed[name]}" if name in failed else f"ok      {name}")
    seconds = time.perf_counter() - started
    if as_json:
        print_json(passed=passed, failed=failed, seconds=seconds)
    elif failed:
        print(f"{len(failed)} failed. The details are in {log_path()}")
    else:
        print(f"All {len(passed)} passed in {seconds:.1f} s.")
    raise typer.Exit(bool(failed))


def menu_entry(
    remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False,
    as_json: Json = False,
) -> None:
    """Linux: put Plyground in the applications menu."""
    if sys.platform in ("win32", "darwin"):
        raise PlygroundError("menu-entry is for Linux desktops")
    try:
        path = desktop_entry.remove() if remove else desktop_entry.add()
    except OSError as error:
        raise PlygroundError(f"cannot change {error.filename}: {error.strerror}") from None
    if as_json:
        print_json(path=str(path))
    else:
        print(f"Plyground is {'no longer' if remove else 'now'} in the applications menu: {path}")
