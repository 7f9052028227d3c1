"""Measures the study board.

python benchmarks/study.py ffo FILE.obf   `analyze --all` against the published scores
python benchmarks/study.py tree           opening, scrolling and editing a record of 10,000 nodes
python benchmarks/study.py kills          edits that were shown and then lost, when it is killed
"""

import argparse
import itertools
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame
from sgfmill import sgf

from plyground import new_game
from plyground.games.knowledge import sensible_moves
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.driver import Driver

NODES, FRAMES, KILLS = 10_000, 600, 50


def ffo(arguments: argparse.Namespace) -> None:
    right, scores, seconds = 0, 0, []
    for line in filter(str.strip, arguments.file.read_text().splitlines()):
        published = {m.lower(): int(s) for m, s in re.findall(r"([A-H]\d):([-+]?\d+)", line)}
        command = "analyze", "othello", "--board", line[:66], "--all", "--json"
        started = time.perf_counter()
        found = json.loads(subprocess.check_output([sys.executable, "-m", "plyground", *command]))
        seconds.append(time.perf_counter() - started)
        leads = {each["move"]: each["lead"] for each in found["candidates"] if each["proven"]}
        right += sum(leads.get(move) == score for move, score in published.items())
        scores += len(published)
    print(f"{right} of {scores} scores in {len(seconds)} positions; slowest {max(seconds):.2f} s")


def large_record() -> bytes:
    """A game of 250 moves on 19x19, with variations within variations, and some comments."""
    tree, rng, count = GameTree.from_position(new_game("go:size=19")), random.Random(1), 0
    while count < NODES:
        tree.seek(rng.randrange(tree.cursor + 1))
        for _ in range(min(rng.randrange(5, 40) if count else 250, NODES - count)):
            tree.play(rng.choice(sensible_moves(tree.position)[:-1]))
            tree.node.set_text("C", "A comment of some length." * (rng.random() < 0.1))
            count += 1
        if rng.random() < 0.5:
            tree.go_to([0] * 250)
    return tree.to_record().text


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def tree(_arguments: argparse.Namespace) -> None:
    text, rng = large_record(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, closing(Driver(Path(folder))) as window:

        def open_() -> None:
            window.app.navigator.push(routes.Study(read_one(text)))
            window.wait(0)

        def frames(name: str, step: Callable[[int], object], count: int = FRAMES) -> None:
            times = sorted(1000 * timed(lambda n=n: step(n)) for n in range(count))
            median, high = statistics.median(times), times[count * 99 // 100]
            print(f"{name}: median {median:.1f} ms, 99th percentile {high:.1f} ms")

        def wheel(number: int) -> None:
            window.now += 1 / 60
            window.send(pygame.MOUSEWHEEL, precise_y=-1.0 if number // 200 % 2 == 0 else 1.0)

        print(f"opening: {timed(open_):.2f} s at first, {timed(open_):.2f} s again")
        print(f"sgfmill's parsing alone: {timed(lambda: sgf.Sgf_game.from_bytes(text)):.2f} s")
        for name in ("board", "tree"):
            window.hover(window.find(name).box.center)
            frames(f"the wheel over the {name}", wheel)
        legal = window.screen.position.legal_moves
        frames(
            "an edit",
            lambda _n: (window.screen.study.play(rng.choice(legal()[:-1])), window.wait(0)),
            30,
        )


def edit(arguments: argparse.Namespace) -> None:
    """Types a comment and plays moves without end, and prints what each frame has shown."""
    window, rng = Driver(arguments.file), random.Random()
    window.app.navigator.push(routes.Study(read_one(b"(;SZ[19])"), "Comment"))
    window.wait(0)
    for number in itertools.count():
        position = window.screen.position
        if number % 5:
            window.click("comment")
            window.type("가")
        else:
            window.click_at(window.point_of(rng.choice(sensible_moves(position)[:-1]), position))
        print(size_of(window.screen.tree), flush=True)


def size_of(game: GameTree) -> int:
    return sum(1 + len(node.comment) for node in game.root.walk())


def kills(_arguments: argparse.Namespace) -> None:
    lost, rng = 0, random.Random(1)
    for _ in range(KILLS):
        with tempfile.TemporaryDirectory() as folder:
            command = sys.executable, __file__, "edit", folder
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
                lines = [next(line for line in child.stdout if line.strip().isdigit())]
                time.sleep(rng.uniform(0, 0.4))
                child.kill()
                shown = int([*lines, *child.stdout][-1])
            with Library(Path(folder)) as library:
                [(_kind, text)] = library.texts(Filter())
            lost += size_of(GameTree.from_record(read_one(text))) < shown
    print(f"{lost} of {KILLS} kills lost an edit that was shown")


def main() -> None:
    parts = {part.__name__: part for part in (ffo, tree, kills, edit)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("file", type=Path, nargs="?")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
