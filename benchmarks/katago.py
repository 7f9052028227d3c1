"""A GTP client for KataGo's network, as a reference for the lead and the best moves."""

from pathlib import Path

from plyground import Position
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import CommandLine
from plyground.gtp.dialects import COLOURS, DIALECTS
from plyground.learning.network.teacher import Label, parse_label


class KataGo:
    def __init__(self, folder: Path) -> None:
        files = "-model", folder / "katago-b6c96.bin.gz", "-config", folder / "katago.cfg"
        self._client = Client(CommandLine(["katago", "gtp", *map(str, files)]))

    def __enter__(self) -> "KataGo":
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    def label(self, position: Position) -> Label | None:
        """What the network says with no search, unless KataGo's rules forbid the game."""
        commands = [*commands_for(position), "kata-raw-nn 0"]
        try:
            answer = self._client.ask_all(commands)[-1]
        except RefusedError:
            return None
        return parse_label(answer, position.pass_move, -position.to_move.sign, "KataGo")


def commands_for(position: Position) -> list[str]:
    """The GTP commands that bring an engine to a position."""
    commands: list[str] = []
    DIALECTS["go"].set_up(commands.append, board := position.initial())
    for move in position.moves:
        commands.append(f"play {COLOURS[board.to_move]} {board.format_move(move)}")
        board.play(move)
    return commands
