"""Plays `alphabeta` against another checkout's, or against an Othello engine, on one core.

    python benchmarks/peers.py GAME LOG --time 0.05 --release OTHER/.venv/bin/python
    python benchmarks/peers.py othello LOG --engine "COMMAND"

An engine reads lines of 64 squares and the side to move, as X, O and -, and answers each with a
move and the processor seconds that it took. Our time for a move then follows its time, game by
game, so that both use as much in all. Each opening is played from both sides, and a second run goes
on from the log.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import time
from pathlib import Path

from plyground import Side, new_game, new_player

FIRST_SECONDS = 0.02


def serve(game: str, seconds: str) -> None:
    """Plays for the other checkout, through the public API alone. An empty line is a new game."""
    new_player("alphabeta:depth=1").think(new_game(game))  # Loads the model.
    for line in sys.stdin:
        if not line.strip():
            player = new_player(f"alphabeta:time={seconds}")
            continue
        position, started = new_game(game, line), time.process_time()
        move = position.format_move(player.think(position).move)
        print(move, time.process_time() - started, flush=True)


def openings_of(game: str, count: int) -> list[tuple[int, ...]]:
    from plyground.play.matches.openings import balanced_openings, choose_openings

    start, rng = new_game(game), random.Random(1)
    found = balanced_openings(start) or choose_openings(start, 1000, rng)
    rng.shuffle(found)
    return found[:count]


def play(game, opening, side, seconds, peer, is_engine) -> dict:
    position, player = new_game(game), new_player(f"alphabeta:time={seconds}")
    spent = {"ours": 0.0, "theirs": 0.0}
    for move in opening:
        position.play(move)
    if not is_engine:
        print(file=peer.stdin)
    while mover := position.to_move:
        if position.legal_moves() == [position.pass_move]:
            position.play(position.pass_move)
        elif mover is side:
            started = time.process_time()
            position.play(player.think(position).move)
            spent["ours"] += time.process_time() - started
        else:
            board = "".join("-XO"[cell] for cell in position.cells() if is_engine)
            moves = " ".join(map(position.format_move, position.moves))
            line = f"{board} {'XO'[mover is Side.SECOND]}" if is_engine else moves
            print(line, file=peer.stdin, flush=True)
            move, used = peer.stdout.readline().split()
            position.play(position.parse_move(move))
            spent["theirs"] += float(used)
    winner = position.outcome().winner
    return {"points": 0.5 if winner is None else int(winner is side), "time": seconds, **spent}


def main() -> None:
    from plyground.rating.elo import Score, expected_score

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--time", type=float, default=FIRST_SECONDS)
    peers = parser.add_mutually_exclusive_group(required=True)
    peers.add_argument("--release", help="the Python of the other checkout")
    peers.add_argument("--engine", help="the command that starts an engine")
    arguments = parser.parse_args()
    game, seconds, is_engine = arguments.game, arguments.time, bool(arguments.engine)
    serving = [arguments.release, "-P", __file__, "--serve", game, str(seconds)]
    command = shlex.split(arguments.engine) if is_engine else serving
    arguments.log.touch()
    games = [json.loads(line) for line in arguments.log.read_text().splitlines()]
    new_player("alphabeta:depth=1").think(new_game(game))
    pairings = [(each, side) for each in openings_of(game, arguments.games // 2) for side in Side]

    def total(key: str) -> float:
        return sum(each[key] for each in games)

    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        for opening, side in pairings[len(games) :]:
            if is_engine and games:
                seconds = max(total("time") / len(games) * total("theirs") / total("ours"), 0.001)
            games.append(play(game, opening, side, seconds, peer, is_engine))
            with arguments.log.open("a") as log:
                print(json.dumps(games[-1]), file=log)
    score = Score(*(sum(each["points"] == points for each in games) for points in (1, 0.5, 0)))
    low, high = map(expected_score, score.interval)
    print(f"{score}: {score.points / score.games:.1%} ({low:.1%} to {high:.1%})")
    print(f"Processor seconds: ours {total('ours'):.1f}, theirs {total('theirs'):.1f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(*sys.argv[2:])
    else:
        main()
