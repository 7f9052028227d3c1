"""A GTP client for KataGo's network, as a reference for the lead, the moves and the ownership."""

from pathlib import Path

from plyground import Position
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import CommandLine
from plyground.gtp.dialects import COLOURS
from plyground.learning.network.teacher import Label, commands_for, parse_label

RAW = "kata-raw-nn 0"


class KataGo:
    def __init__(self, folder: Path, network: Path | None = None) -> None:
        files = (
            "-model",
            network or folder / "katago-b6c96.bin.gz",
            "-config",
            folder / "katago.cfg",
        )
        self._client = Client(CommandLine(["katago", "gtp", *map(str, files)]))
        with self._client.starting():
            self._client.ask("name")

    def __enter__(self) -> "KataGo":
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def label(self, position: Position) -> Label | None:
        """What the network says with no search, unless KataGo's rules forbid the game."""
        try:
            return self.label_and_legal_moves(position)[0]
        except RefusedError:
            return None

    def label_of_board(self, start: Position) -> Label | None:
        """The same for set-up stones. KataGo's Black starts, so the colours may be swapped."""
        cells, is_swapped = start.cells(), start.to_move.sign < 0
        stones = (
            f"{'bw'[(cell == 2) != is_swapped]} {start.format_move(at)}"
            for at, cell in enumerate(cells)
            if cell
        )
        commands = f"boardsize {start.rows}", "kata-set-rules japanese", "komi 0"
        try:
            answers = self._client.ask_all([*commands, f"set_position {' '.join(stones)}", RAW])
            # The ownership is only sound in a close game, so the komi is set to make it one.
            lead = parse_label(answers[-1], len(cells), -1, "KataGo").lead
            komi = f"komi {max(-150, min(round(lead), 150))}"
            return parse_label(self._client.ask_all([komi, RAW])[-1], len(cells), -1, "KataGo")
        except RefusedError:
            return None

    def label_and_legal_moves(self, position: Position) -> tuple[Label, list[int]]:
        answer = self._client.ask_all([*commands_for(position), RAW])[-1]
        label = parse_label(answer, position.pass_move, -position.to_move.sign, "KataGo")
        policy = answer.partition("policy")[2].split()[: position.pass_move]
        legal = [move for move, share in enumerate(policy) if share.lower() != "nan"]
        return label, [*legal, position.pass_move]

    def move(self, position: Position) -> int:
        commands = [*commands_for(position), f"genmove {COLOURS[position.to_move]}"]
        return position.parse_move(self._client.ask_all(commands)[-1])
