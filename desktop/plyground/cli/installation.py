"""The commands that concern the installation itself."""

import logging
import sys
import time
from typing import Annotated

import typer

from plyground.cli.options import Json
from plyground.cli.output import Report
from plyground.errors import PlygroundError
from plyground.system import desktop_entry
from plyground.system.log import log_path

log = logging.getLogger(__name__)


def selftest(as_json: Json = False) -> int:
    """Check this installation: load all that it ships, and play every game off screen."""
    from plyground.ui.selftest import SkippedError, checks

    started, passed, skipped, failed = time.perf_counter(), [], {}, {}
    for name, check in checks():
        try:
            check()
            passed.append(name)
            line = f"ok      {name}"
        except SkippedError as reason:
            skipped[name] = str(reason)
            line = f"skipped {name}"
        except Exception as error:
            log.exception("The self-test failed at %s", name)
            failed[name] = f"{type(error).__name__}: {error}"
            line = f"FAILED  {name}: {failed[name]}"
        if not as_json:
            print(line)
    seconds = time.perf_counter() - started
    summary = f"All {len(passed)} passed in {seconds:.1f} s."
    if failed:
        summary = f"{len(failed)} failed. The details are in {log_path()}"
    summary += "".join(f"\nSkipped {name}: {reason}." for name, reason in skipped.items())
    Report(summary, passed=passed, skipped=skipped, failed=failed, seconds=seconds).print(as_json)
    return int(bool(failed))


def menu_entry(
    remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False,
) -> Report:
    """Linux: put Plyground in the applications menu."""
    if sys.platform in ("win32", "darwin"):
        raise PlygroundError("menu-entry is for Linux desktops")
    try:
        path = desktop_entry.remove() if remove else desktop_entry.add()
    except OSError as error:
        raise PlygroundError(f"cannot change {error.filename}: {error.strerror}") from None
    state = "no longer" if remove else "now"
    return Report(f"Plyground is {state} in the applications menu: {path}", path=str(path))
