"""A GTP client for GNU Go, as an opponent and as a reference for counting."""

import math
import tempfile
from pathlib import Path

from plyground import Position
from plyground.games.go.rules import RULES
from plyground.gtp.client import Client
from plyground.gtp.command_line import CommandLine


class GnuGo:
    def __init__(self, rules: str, level: int = 10) -> None:
        counting = "--chinese-rules" if RULES[rules].by_area else "--japanese-rules"
        options = ["--mode=gtp", f"--level={level}", "--seed=1", "--never-resign", counting]
        if rules == "chinese":
            options.append("--positional-superko")
        self._client = Client(CommandLine(["gnugo", *options]))

    def __enter__(self) -> "GnuGo":
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def ask(self, command: str) -> str:
        return self._client.ask(command, timeout=math.inf)

    def load(self, sgf: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.sgf")
            path.write_text(sgf)
            self.ask(f"loadsgf {path}")

    def start(self, position: Position) -> None:
        values = position.parsed_spec.values
        self.ask(f"boardsize {values['size']}")
        self.ask(f"komi {values['komi']}")
        if values["handicap"] > 1:
            self.ask(f"fixed_handicap {values['handicap']}")

    def stones(self, status: str) -> set[str]:
        return set(self.ask(f"final_status_list {status}").split())

    def margin(self) -> float:
        """Black's lead in the final count."""
        winner, _, points = self.ask("final_score").partition("+")
        return float(points or 0) * (1 if winner == "B" else -1)
