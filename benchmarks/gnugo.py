"""GNU Go as a judge and an opponent, over GTP."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from plyground import Position
from plyground.games import parse_game


class GnuGo:
    def __init__(self, rules: str, level: int = 10) -> None:
        program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
        if program is None:
            sys.exit("GNU Go is not installed")
        counting = "--chinese-rules" if rules == "chinese" else "--japanese-rules"
        options = ["--mode=gtp", f"--level={level}", "--seed=1", "--never-resign", counting]
        if rules == "chinese":
            options.append("--positional-superko")
        self._process = subprocess.Popen(
            [program, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self) -> "GnuGo":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.communicate("quit\n")

    def ask(self, command: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        lines = []
        while line := self._process.stdout.readline().strip():
            lines.append(line)
        if not lines or not lines[0].startswith("="):
            raise RuntimeError(f"GNU Go answered {command!r} with {lines}")
        return " ".join(lines)[1:].strip()

    def load(self, sgf: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.sgf")
            path.write_text(sgf)
            self.ask(f"loadsgf {path}")

    def start(self, position: Position) -> None:
        values = parse_game(position.spec).values
        self.ask(f"boardsize {values['size']}")
        self.ask(f"komi {values['komi']}")
        if values["handicap"] > 1:
            self.ask(f"fixed_handicap {values['handicap']}")

    def stones(self, status: str) -> set[str]:
        return set(self.ask(f"final_status_list {status}").split())

    def margin(self) -> float:
        """Black's."""
        winner, _, points = self.ask("final_score").partition("+")
        return float(points or 0) * (1 if winner == "B" else -1)
