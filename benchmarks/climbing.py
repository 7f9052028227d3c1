"""Times `plyground climb`, with its start, beside the same methods in plain Python."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from plyground.climbing.methods import Method
from plyground.climbing.problem import Queens, Rng
from plyground.climbing.steps import steps

CLIMBS = 100_000
QUEENS = 1_000_000
PEER_QUEENS = 1000


def run_climb(*arguments: object) -> tuple[dict, str]:
    """Runs the command, and returns its JSON and a line on its time and memory."""
    line = [sys.executable, "-m", "plyground", "climb", "queens", "--json", *map(str, arguments)]
    began = time.perf_counter()
    process = subprocess.Popen(line, stdout=subprocess.PIPE)
    report, usage = json.load(process.stdout), os.wait4(process.pid, 0)[2]
    whole, memory = time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6
    return report, f"{report['seconds']:.2f} s ({whole:.2f} with the start), {memory:.0f} MB"


def python_seconds(method: Method, n: int, runs: int) -> float:
    queens, rng, began = Queens(n), Rng(1), time.perf_counter()
    for _ in range(runs):
        queens.randomize(rng)
        list(steps(queens, method, rng))
    return time.perf_counter() - began


def is_solution(rows: list[int]) -> bool:
    """Whether no two queens attack each other. It shares no code with the solver."""
    diagonals = ({row + slope * col for col, row in enumerate(rows)} for slope in (-1, 1))
    return sorted(rows) == list(range(1, QUEENS + 1)) and all(len(d) == QUEENS for d in diagonals)


def main() -> None:
    report, cost = run_climb("--runs", CLIMBS, "--seed", 1)
    print(f"{CLIMBS:,} steepest climbs: {cost}; {report['success_rate']:.1%} solved")
    print(f"  in plain Python: {python_seconds(Method.STEEPEST, 8, CLIMBS):.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(seed)) for seed in range(3)]
        for seed, path in enumerate(paths):
            report, cost = run_climb(
                "--n", QUEENS, "--method", "min-conflicts", "--out", path, "--seed", seed
            )
            print(f"{QUEENS:,} queens: {cost}; {report['steps_success']:.0f} repairs")
        print("  right:", *(is_solution(list(map(int, p.read_text().split()))) for p in paths))
    seconds = python_seconds(Method.MIN_CONFLICTS, PEER_QUEENS, 1)
    print(f"  {PEER_QUEENS:,} in plain Python: {seconds:.1f} s")


if __name__ == "__main__":
    main()
