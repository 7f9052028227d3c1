import json
import shlex
from dataclasses import dataclass

import pytest

from plyground.__main__ import main


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    """Runs a command line, written as in a shell."""

    def run(line):
        return Result(main(shlex.split(line)), *capsys.readouterr())

    return run


@pytest.fixture
def run_json(run):
    """Runs a command that must succeed with one JSON object as its whole output."""

    def run_json(line):
        result = run(f"{line} --json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return run_json
