"""Times self-play and training through the command line, each in an empty library."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

WIDTH, HEIGHT, MARGIN = 640, 300, 50


def plyground(folder: str, *arguments: str) -> Any:
    command = [sys.executable, "-m", "plyground", *arguments, "--json"]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PLYGROUND_HOME": folder}))


def selfplay(folder: str, arguments: argparse.Namespace) -> None:
    """Stores games of self-play, learns from them, and tests the model, all on one core."""
    games, model = arguments.games, f"{folder}/model"
    played = plyground(folder, "selfplay", "othello", f"--games={games}", "--workers=1")
    print(f"{games:,} games in {played['seconds']:.0f} s", flush=True)
    trained = plyground(folder, "train", "othello", f"--out={model}", "--workers=1")
    print(f"learned in {trained['seconds']:.0f} s")
    against_hand_written(folder, "othello", model)


def against_hand_written(folder: str, game: str, model: str) -> None:
    players = (f"alphabeta:depth=4,model={each}" for each in (model, "none"))
    print(plyground(folder, "match", game, *players, "--games=1000", "--seed=99"))


def tictactoe(folder: str, arguments: argparse.Namespace) -> None:
    """Times learning Tic-tac-toe. The tests check that the result never loses."""
    trained = plyground(folder, "train", "tictactoe", f"--out={folder}/model")
    print(f"{trained['seconds']:.1f} s, loss {trained['validation']}")


def training(folder: str, arguments: argparse.Namespace) -> None:
    """Learns by self-play, then plays the model against the hand-written evaluation."""
    game, model = arguments.game, f"{folder}/model"
    trained = plyground(folder, "train", game, f"--out={model}", f"--play={arguments.seconds}")
    print(*trained["rounds"], f"{trained['seconds']:.0f} s", sep="\n")
    against_hand_written(folder, game, model)
    if arguments.plot:
        arguments.plot.write_text(plot(trained["rounds"]))


def plot(rounds: list[dict[str, float]]) -> str:
    """An SVG graph of each round's score against the games played, on a logarithmic axis."""
    first, last = math.log10(rounds[0]["games"]), math.ceil(math.log10(rounds[-1]["games"]))

    def x(power: float) -> float:
        return round(MARGIN + (WIDTH - 2 * MARGIN) * (power - first) / (last - first), 1)

    def y(share: float) -> float:
        return round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share, 1)

    def text(across: float, down: float, anchor: str, words: str) -> str:
        return f'<text x="{across}" y="{down}" text-anchor="{anchor}">{words}</text>'

    points = [(x(math.log10(each["games"])), y(each["score"])) for each in rounds]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        'font-family="sans-serif" font-size="13" fill="#444">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        text(MARGIN, MARGIN - 20, "start", "Score against the hand-written evaluation, at depth 4"),
        text(WIDTH / 2, HEIGHT - 10, "middle", "games played"),
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{MARGIN} {y(share)}H{WIDTH - MARGIN}" stroke="#ddd"/>')
        parts.append(text(MARGIN - 8, y(share) + 4, "end", f"{share:.0%}"))
    for power in range(math.ceil(first), last + 1):
        parts.append(text(x(power), y(0) + 20, "middle", f"{10**power:,}"))
    line = "L".join(f"{across} {down}" for across, down in points)
    parts.append(f'<path d="M{line}" fill="none" stroke="#0f7b67" stroke-width="2"/>')
    parts += [f'<circle cx="{a}" cy="{d}" r="3" fill="#0f7b67"/>' for a, d in points]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (selfplay, tictactoe, training):
        commands.add_parser(run.__name__).set_defaults(run=run)
    commands.choices["selfplay"].add_argument("--games", type=int, default=50_000)
    commands.choices["training"].add_argument("game")
    commands.choices["training"].add_argument("--seconds", type=int, default=600)
    commands.choices["training"].add_argument("--plot", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        arguments.run(folder, arguments)


if __name__ == "__main__":
    main()
