"""Hands run.py's arguments to the app, the tests or the bundler, inside an up-to-date .venv.

The imports inside functions keep their cost off a start that has nothing to install.
"""

import os
import sys

from bootstrap import state
from bootstrap.errors import SetupError

FAILED = 1
INTERRUPTED = 130
TASKS = {"test": "pytest", "build": "bundle"}
"""The module that runs each task, in the checkout, with the extra of the task's name installed."""


def launch(arguments: list[str]) -> int:
    """Runs the app or a task, and returns its exit status unless it replaces this process."""
    if not arguments or arguments[0] not in TASKS:
        # -P: a stray random.py in the user's working directory must not replace the real one.
        return prepare([]) or _exec_in_venv(["-P", "-m", "plyground", *arguments])
    os.chdir(state.ROOT)
    return prepare(arguments[:1]) or _exec_in_venv(["-m", TASKS[arguments[0]], *arguments[1:]])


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


def _exec_in_venv(arguments: list[str]) -> int:
    command = [state.PYTHON, *arguments]
    if os.name != "nt":
        os.execv(state.PYTHON, command)

    # Windows has no exec: wait for the program, and leave Ctrl-C to it.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
