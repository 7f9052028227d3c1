"""Times this checkout beside another one, such as the last release, on the same work.

    python benchmarks/compare.py OTHER/.venv/bin/python [NAME...] [--records FILE...]

It uses only the public API and commands, so both run the same code. They take turns, each round in
a new process, and the best process CPU time of each counts. Leave the machine otherwise idle.
"""

import argparse
import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time

GOMOKU = "tictactoe:rows=15,cols=15,k=5"
OPENING = "f5 d6 c3 d3 c4 f4 f6 g5"
FFO_40 = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X"
SEARCHES = {
    "plain MCTS, Go": ("mcts:plain=true,sims=40000", "go", ""),
    "plain MCTS, Othello": ("mcts:plain=true,sims=200000", "othello", ""),
    "plain MCTS, Tic-tac-toe": ("mcts:plain=true,sims=2000000", "tictactoe", ""),
    "plain alpha-beta, Othello": ("alphabeta:plain=true,depth=9", "othello", OPENING),
    "plain alpha-beta, Isolation": ("alphabeta:plain=true,depth=10", "isolation:rows=7", "c3 d4"),
    "alpha-beta, Othello": ("alphabeta:depth=17", "othello", OPENING),
    "alpha-beta, Isolation": ("alphabeta:depth=9", "isolation:rows=7,cols=7", "c3 d4"),
    "alpha-beta, five in a row": ("alphabeta:depth=8", GOMOKU, "h8 h9 g7"),
    "MCTS, five in a row": ("mcts:sims=30000", GOMOKU, "h8 h9 g7"),
    "pattern playouts, Go": ("mcts:model=none,sims=12000", "go", ""),
    "the network, Go": ("mcts:sims=5000", "go", "E5"),
}
COMMANDS = {
    "solving FFO 40": ["solve", "othello", "--board", FFO_40, "--model", "none"],
    "solving Isolation": ["solve", "isolation"],
    "a match of random players": ["match", "tictactoe", "random", "random", "--games", "5000"],
    "a match of levels": ["match", "othello", "level:3", "level:4", "--games", "100"],
    "self-play": ["selfplay", "othello", "--games", "150", "--workers", "1"],
    "hill climbing": ["climb", "queens", "--runs", "200000"],
}
SEEDED = ("match", "selfplay", "climb")


def cpu_seconds() -> float:
    """The CPU time of this process and of its ended children."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def measure(name: str) -> float:
    """The seconds that one piece of work takes in this interpreter. A command's include imports."""
    started = cpu_seconds()
    if name in SEARCHES:
        from plyground import new_game, new_player

        player, game, moves = SEARCHES[name]
        new_player(player.partition(":")[0] + ":time=0.01").think(new_game(game))  # Loads models.
        started = cpu_seconds()
        new_player(player, seed=1).think(new_game(game, moves))
    else:
        from plyground.__main__ import main

        command = COMMANDS.get(name) or ["library", "import", name]
        with contextlib.redirect_stdout(io.StringIO()):
            if main(command + ["--seed", "1"] * (command[0] in SEEDED)):
                raise SystemExit(f"{name} failed")
    return cpu_seconds() - started


def measure_in(python: str, name: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        command = [python, "-P", __file__, "--measure", name]
        environment = os.environ | {"PLYGROUND_HOME": home}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", help="the Python of the other checkout")
    parser.add_argument("names", nargs="*", help="parts of the names of the rows to run")
    parser.add_argument("--records", nargs="+", default=[], help="files whose import is timed")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_intermixed_args()
    wanted = arguments.names or [""]
    names = [name for name in (*SEARCHES, *COMMANDS) if any(part in name for part in wanted)]
    print(f"{'':32}{'this':>9}{'other':>9}{'ratio':>8}")
    for name in names + arguments.records:
        rounds = [
            (measure_in(sys.executable, name), measure_in(arguments.other, name))
            for _ in range(arguments.rounds)
        ]
        this, other = map(min, zip(*rounds, strict=True))
        print(f"{name[-31:]:32}{this:8.3f}s{other:8.3f}s{this / other:8.3f}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(measure(sys.argv[2]))
    else:
        main()
