"""Times `plyground review` on whole games of 9x9 Go, beside GNU Go's replay of the same files."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from plyground import new_game, new_player

PAIRS = (("level:3", "level:4"), ("level:1", "level:2"), ("random", "random"))
"""The weaker the players, the longer the game."""


def sgf(pair: tuple[str, str]) -> tuple[str, int]:
    """A game played to its end, and its length."""
    position, nodes = new_game("go"), []
    players = [new_player(spec, seed) for seed, spec in enumerate(pair)]
    while position.to_move is not None:
        turn = len(nodes) % 2
        position.play(move := players[turn].think(position).move)
        point = "" if move == position.pass_move else "".join(chr(97 + n) for n in divmod(move, 9))
        nodes.append(f";{'BW'[turn]}[{point[::-1]}]")
    return f"(;GM[1]SZ[9]KM[7.5]RU[Chinese]{''.join(nodes)})", len(nodes)


def seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.sgf")
        for pair in PAIRS:
            text, moves = sgf(pair)
            path.write_text(text)
            ours = seconds(sys.executable, "-m", "plyground", "review", path)
            theirs = seconds("gnugo", "--level", 10, "--replay", "both", "--infile", path)
            print(f"{moves} moves: {ours:.1f} s; GNU Go {theirs:.1f} s")


if __name__ == "__main__":
    main()
