"""Hands run.py's arguments to the app or to pytest, inside an up-to-date .venv.

The imports inside functions keep their cost off a start that has nothing to install.
"""

import os
import sys

from bootstrap import state
from bootstrap.errors import SetupError

FAILED = 1
INTERRUPTED = 130


def launch(arguments: list[str]) -> int:
    """Returns the exit status, unless the program takes over this process."""
    testing = arguments[:1] == ["test"]
    if status := prepare(["test"] if testing else []):
        return status
    if testing:
        os.chdir(state.ROOT)
        return _hand_over(["pytest", *arguments[1:]])
    return _hand_over(["plyground", *arguments])


def prepare(extras: list[str]) -> int:
    """Installs and compiles whatever is out of date, and returns an exit status."""
    try:
        if not state.is_current(extras):
            from bootstrap.install import install

            install(extras)
    except SetupError as error:
        print(f"run.py: {error}", file=sys.stderr)
        return FAILED
    except OSError as error:
        advice = "Plyground needs a complete checkout, in a folder that you can write to."
        print(f"run.py: {error}. {advice}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        print("\nrun.py: interrupted. The next start finishes the work.", file=sys.stderr)
        return INTERRUPTED
    return 0


def _hand_over(module_and_arguments: list[str]) -> int:
    # -P: a stray random.py in the user's working directory must not replace the real one.
    command = [state.PYTHON, "-P", "-m", *module_and_arguments]
    if os.name != "nt":
        os.execv(state.PYTHON, command)

    # Windows has no exec: wait for the program, and leave Ctrl-C to it.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
