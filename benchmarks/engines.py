"""Times the playouts, the solver and the threads, beside any peers whose paths are given.

Leave the machine otherwise idle.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from plyground import Position, new_game, new_player, search
from plyground.games.knowledge import sensible_moves
from plyground.models.choice import ModelChoice

ROUNDS = 5
Measure = Callable[[], float]


def compare(title: str, measures: dict[str, Measure], rounds: int = ROUNDS) -> None:
    """Takes the measures in turns, and prints the median and the range of each."""
    figures = [[measure() for measure in measures.values()] for _ in range(rounds)]
    print(f"{title}, median of {rounds}")
    for name, column in zip(measures, zip(*figures, strict=True), strict=True):
        low, middle, high = min(column), statistics.median(column), max(column)
        print(f"  {name:16}{middle:12,.2f}  (from {low:,.2f} to {high:,.2f})")


def run_peer(command: list[str], lines: str, pattern: str, folder: Path | None = None) -> float:
    """Sends a program `lines`, and returns the number that `pattern` finds in its output."""
    run = subprocess.run(command, input=lines, capture_output=True, text=True, cwd=folder)
    found = re.search(pattern, run.stdout + run.stderr)
    if found is None:
        raise SystemExit(f"{command[0]} did not report its speed")
    return float(found[1])


def playouts(arguments: argparse.Namespace) -> None:
    """Times Go playouts. Ours run inside a search, so their time includes the tree's."""
    uniform: dict[str, Measure] = {"Plyground": partial(mcts_speed, "go", "plain=true")}
    if libego := arguments.libego:
        uniform["libego"] = lambda: 1000 * run_peer([libego], "benchmark 50000\n", r"([\d.]+) kpps")
    compare("Uniform 9x9 playouts a second", uniform)
    patterns: dict[str, Measure] = {"Plyground": partial(mcts_speed, "go", "threads=1")}
    if pachi := arguments.pachi:
        command = [pachi, "-t", "=10000", "--nopatterns", "--nojoseki", "threads=1"]
        lines = "boardsize 9\nclear_board\nkomi 7.5\ngenmove b\n"
        patterns["Pachi"] = lambda: run_peer(command, lines, r"(\d+) games/s")
    compare("Pattern playouts a second", patterns)


def mcts_speed(game: str, keys: str) -> float:
    """Simulations a second."""
    result = new_player(f"mcts:time=1,model=none,{keys}").think(new_game(game))
    return result.nodes / result.seconds


def read_problems(folder: Path) -> dict[int, tuple[str, dict[str, int]]]:
    """The FFO problems by number, each as its board and the score of every move."""
    found = {}
    for path in folder.glob("fforum-*.obf"):
        first = int(path.stem.split("-")[1])
        for number, line in enumerate(path.read_text().splitlines(), first):
            board, *moves = filter(None, map(str.strip, line.split(";")))
            found[number] = board, {m[:2].lower(): int(m[3:]) for m in moves}
    return dict(sorted(found.items()))


def solve_and_check(board: str, scores: dict[str, int], threads: int = 1) -> search.Solution:
    position = new_game("othello", board=board)
    evaluator = ModelChoice(None).pattern_evaluator(position)
    solution = search.solve(position, threads=threads, evaluator=evaluator)
    if not solution.low == max(scores.values()) == scores[position.format_move(solution.best[0])]:
        raise SystemExit(f"Wrong: {board}: {solution}")
    return solution


def ffo(arguments: argparse.Namespace) -> None:
    known, (first, last) = read_problems(arguments.folder), arguments.problems
    timed = [known[number] for number in range(first, last + 1)]
    if arguments.all:
        for number in range(1, first):
            solution = solve_and_check(*known[number])
            print(f"{number:2} exact {solution.nodes:14,} nodes {solution.seconds:7.2f} s")

    def ours(threads: int) -> float:
        return sum(solve_and_check(*problem, threads).seconds for problem in timed)

    def release() -> float:
        boards = (["othello", "--board", board] for board, _ in timed)
        return sum(seconds_to_solve(arguments.release, *each) for each in boards)

    def zebra() -> float:
        with tempfile.TemporaryDirectory() as folder:
            script, program = Path(folder, "boards"), arguments.zebra.resolve()
            script.write_text("".join(f"{board}\n" for board, _ in timed))
            command = [str(program), "-n", "1", "-script", str(script), f"{script}.out"]
            return run_peer(command, "", r"Total time: +([\d.]+)", program.parent)

    measures: dict[str, Measure] = {
        f"threads={count}": partial(ours, count) for count in arguments.threads
    }
    if arguments.release:
        measures["the release"] = release
    if arguments.zebra:
        measures["Zebra"] = zebra
    compare(f"Seconds for FFO {first} to {last}", measures, arguments.rounds)


def seconds_to_solve(python: str, *position: str) -> float:
    command = [python, "-P", "-m", "plyground", "solve", *position, "--threads", "1", "--json"]
    return json.loads(subprocess.check_output(command))["seconds"]


def isolation(arguments: argparse.Namespace) -> None:
    pythons = {"Plyground": sys.executable, "the release": arguments.release}
    seconds = {
        name: partial(seconds_to_solve, python, "isolation")
        for name, python in pythons.items()
        if python
    }
    compare("Seconds to solve 5x5 queen Isolation", seconds)


def threads(arguments: argparse.Namespace) -> None:
    for game in ("go", "othello"):
        measures: dict[str, Measure] = {
            f"threads={count}": partial(mcts_speed, game, f"threads={count}") for count in (1, 2)
        }
        compare(f"Simulations a second in {game}", measures)


def overrun(arguments: argparse.Namespace) -> None:
    """Measures how far searches exceed a time limit, including set-up and freeing memory."""
    games = (
        "go",
        "go:size=19",
        "othello",
        "isolation:rows=7,cols=7",
        "tictactoe:rows=15,cols=15,k=5",
    )
    for name in ("minimax:", "alphabeta:", "alphabeta:threads=2,", "mcts:", "mcts:threads=2,"):
        overruns = []
        for game in games:
            for limit, count in ((0.05, 8), (1, 1)):
                player = new_player(f"{name}time={limit}")
                for position in sample_positions(game, count):
                    started = time.perf_counter()
                    player.think(position)
                    overruns.append(1000 * (time.perf_counter() - started - limit))
        print(f"{name.rstrip(':,'):22} worst overrun of {len(overruns)}: {max(overruns):5.1f} ms")


def sample_positions(game: str, count: int) -> list[Position]:
    """Positions that are evenly spaced through a random game."""
    position, rng, seen = new_game(game), random.Random(1), []
    while position.to_move:
        seen.append(position.copy())
        position.play(rng.choice(sensible_moves(position)))
    return [seen[len(seen) * index // count] for index in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (playouts, ffo, isolation, threads, overrun):
        commands.add_parser(run.__name__).set_defaults(run=run)
    commands.choices["playouts"].add_argument("--libego", help="its GTP engine")
    commands.choices["playouts"].add_argument("--pachi")
    solving = commands.choices["ffo"]
    solving.add_argument("folder", type=Path, help="of the fforum-*.obf files")
    solving.add_argument("--problems", type=int, nargs=2, default=(40, 44), help="first and last")
    solving.add_argument("--threads", type=int, nargs="+", default=(1, 2))
    solving.add_argument("--rounds", type=int, default=3)
    solving.add_argument("--zebra", type=Path, help="its scrzebra")
    solving.add_argument("--all", action="store_true", help="check the earlier problems first")
    for name in ("ffo", "isolation"):
        commands.choices[name].add_argument("--release", help="the Python of another checkout")
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
