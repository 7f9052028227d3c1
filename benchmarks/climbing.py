"""Times `plyground climb`, whole, beside the same methods in plain Python."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from plyground.climbing.methods import Method
from plyground.climbing.problem import Dice, Queens
from plyground.climbing.steps import steps

CLIMBS = 100_000
QUEENS = 1_000_000
PEER_QUEENS = 1000


def command(*arguments: object) -> tuple[dict, str]:
    line = [sys.executable, "-m", "plyground", "climb", "queens", "--json", *map(str, arguments)]
    began = time.perf_counter()
    process = subprocess.Popen(line, stdout=subprocess.PIPE)
    found, usage = json.load(process.stdout), os.wait4(process.pid, 0)[2]
    whole, memory = time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6
    return found, f"{found['seconds']:.2f} s ({whole:.2f} with the start), {memory:.0f} MB"


def plainly(method: Method, n: int, runs: int) -> float:
    queens, dice, began = Queens(n), Dice(1), time.perf_counter()
    for _ in range(runs):
        queens.scramble(dice)
        list(steps(queens, method, dice))
    return time.perf_counter() - began


def is_solution(rows: list[int]) -> bool:
    """Shares nothing with the program."""
    diagonals = ({row + slope * col for col, row in enumerate(rows)} for slope in (-1, 1))
    return sorted(rows) == list(range(1, QUEENS + 1)) and all(len(d) == QUEENS for d in diagonals)


def main() -> None:
    found, cost = command("--runs", CLIMBS, "--seed", 1)
    print(f"{CLIMBS:,} steepest climbs: {cost}; {found['success_rate']:.1%} solved")
    print(f"  in plain Python: {plainly(Method.STEEPEST, 8, CLIMBS):.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(seed)) for seed in range(3)]
        for seed, path in enumerate(paths):
            found, cost = command(
                "--n", QUEENS, "--method", "min-conflicts", "--out", path, "--seed", seed
            )
            print(f"{QUEENS:,} queens: {cost}; {found['steps_success']:.0f} repairs")
        print("  right:", *(is_solution(list(map(int, p.read_text().split()))) for p in paths))
    print(
        f"  {PEER_QUEENS:,} in plain Python: {plainly(Method.MIN_CONFLICTS, PEER_QUEENS, 1):.1f} s"
    )


if __name__ == "__main__":
    main()
