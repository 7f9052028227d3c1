"""Runs OpenSpiel's Python AlphaZero on 9x9 Gomoku, and counts its games and its steps of learning.

    taskset -c 0 python benchmarks/open_spiel_alphazero.py SECONDS FOLDER

It needs jax, flax and chex. The network has the size of ours, and the time counts from its first
checkpoint. A folder that has checkpoints is only counted again.
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

FLAGS = {
    "game": "mnk(m=9,n=9,k=5)",
    "nn_width": 32,
    "nn_depth": 2,
    "replay_buffer_size": 2048,
    "actors": 1,
    "evaluators": 0,
    "checkpoint_freq": 1,
    "max_steps": 0,
}


def checkpoints(folder: Path) -> list[int]:
    steps = (path.name.partition("-")[2] for path in folder.glob("checkpoint-*"))
    return sorted(int(step) for step in steps if step.isdigit())


def train(folder: Path, seconds: float) -> None:
    flags = [f"--{key}={value}" for key, value in (FLAGS | {"path": folder}).items()]
    command = [sys.executable, "-m", "open_spiel.python.examples.alpha_zero", *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, process_group=0) as process:
        while not checkpoints(folder):
            if process.poll() is not None:
                raise SystemExit("OpenSpiel's trainer has failed")
            time.sleep(0.1)
        time.sleep(seconds)
        os.killpg(process.pid, signal.SIGKILL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seconds", type=float)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if not checkpoints(folder := arguments.folder.resolve()):
        train(folder, arguments.seconds)
    games = (folder / "log-actor-0.txt").read_text().count("Returns:")
    print(f"{games} games, and {checkpoints(folder)[-1]} steps of learning")


if __name__ == "__main__":
    main()
