"""Other programs as players: real ones where they are installed, and one that misbehaves."""

import shlex
import sys
import time
from pathlib import Path

import pytest

from plyground.gtp.command_line import find_program

FAULTY = Path(__file__).with_name("faulty_engine.py")


def wait_until(condition, seconds=60):
    """Waits for what another thread or process is to bring about."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def installed(command: str) -> str:
    """A player's spec. Skips the test where the program is absent."""
    if find_program(command.split()[0]) is None:
        pytest.skip(f"{command.split()[0]} is not installed")
    return f"gtp:{command}"


def spec_of(*words: object) -> str:
    return "gtp:" + " ".join(f'"{word}"' for word in (sys.executable, *words))


def faulty(fault: str, log: Path) -> str:
    return spec_of(FAULTY, fault, log)


def ourselves(arguments: str) -> str:
    return spec_of("-m", "plyground", "gtp", *shlex.split(arguments))
