"""Trains OpenSpiel's Python AlphaZero on 9x9 Gomoku, and plays it against a network of ours.

    taskset -c 0 python benchmarks/open_spiel_alphazero.py SECONDS FOLDER OURS.plym [--games N]

It needs jax, flax and chex. OpenSpiel's network has the size of ours, and its time counts from its
first checkpoint. Both sides play with 100 simulations, and each opening of two moves is played from
both sides. A folder that has checkpoints is not trained again.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.alpha_zero import evaluator, utils

from plyground import Side, new_game, new_player
from plyground.learning.alphazero.run import PLAYER
from plyground.play.matches.openings import choose_openings

OURS, THEIRS = "gomoku:size=9", "mnk(m=9,n=9,k=5)"
FLAGS = {
    "game": THEIRS,
    "nn_width": 32,
    "nn_depth": 2,
    "replay_buffer_size": 2048,
    "actors": 1,
    "evaluators": 0,
    "checkpoint_freq": 1,
    "max_steps": 0,
}


def checkpoints(folder: Path) -> list[int]:
    steps = (path.name.partition("-")[2] for path in folder.glob("checkpoint-*"))
    return sorted(int(step) for step in steps if step.isdigit())


def train(folder: Path, seconds: float) -> None:
    flags = [f"--{key}={value}" for key, value in (FLAGS | {"path": folder}).items()]
    command = [sys.executable, "-m", "open_spiel.python.examples.alpha_zero", *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, process_group=0) as process:
        while not checkpoints(folder):
            if process.poll() is not None:
                raise SystemExit("OpenSpiel's trainer has failed")
            time.sleep(0.1)
        time.sleep(seconds)
        os.killpg(process.pid, signal.SIGKILL)


def their_bot(game: pyspiel.Game, folder: Path) -> mcts.MCTSBot:
    config = json.loads((folder / "config.json").read_text())
    keys = (
        "nn_model observation_shape output_size nn_width nn_depth weight_decay learning_rate path"
    )
    model = utils.api_selector(config["nn_api_version"]).Model.build_model(
        *map(config.get, keys.split())
    )
    model.load_checkpoint(checkpoints(folder)[-1])
    network, select = evaluator.AlphaZeroEvaluator(game, model), mcts.SearchNode.puct_value
    return mcts.MCTSBot(game, config["uct_c"], 100, network, child_selection_fn=select)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seconds", type=float)
    parser.add_argument("folder", type=Path)
    parser.add_argument("ours", type=Path)
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    folder, game, points = arguments.folder.resolve(), pyspiel.load_game(THEIRS), 0.0
    if not checkpoints(folder):
        train(folder, arguments.seconds)
    bot = their_bot(game, folder)
    for opening in choose_openings(new_game(OURS), arguments.games // 2, random.Random(1)):
        for side in Side:
            position, state = new_game(OURS), game.new_initial_state()
            player, forced = new_player(PLAYER.format(model=arguments.ours), 1), list(opening[:2])
            while mover := position.to_move:
                if forced:
                    move = forced.pop(0)
                else:
                    move = player.think(position).move if mover is side else bot.step(state)
                position.play(move)
                state.apply_action(move)
            assert state.is_terminal()
            points += (state.returns()[side is Side.SECOND] + 1) / 2
    print(f"Ours scores {points:g} of {arguments.games} against step {checkpoints(folder)[-1]}")


if __name__ == "__main__":
    main()
