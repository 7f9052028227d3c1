"""Makes the manual's pictures of the screens, and the README's animation.

python tools/pictures.py
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from PIL import Image

from plyground.games import GAMES, new_game
from plyground.records.tree import GameTree
from plyground.search.traces import Kind
from plyground.ui import routes
from plyground.ui.driver import Driver

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
ANIMATION = (880, 550)
OTHELLO = (
    "e6 f4 c3 c4 d3 c6 d6 c2 b6 f6 f5 g6 g5 c7 e7 f8 e8 d8 d7 a5 h6 h5 g4 h7 c8 h3 g8 f7 f3 g7 "
    "h4 e3 d2 e1 a6 c5 e2 b8 h8 g2 b5 g3 d1 f2 a8 b4 b3 a4 c1 a3 b7 b2 h2 a7 h1 b1 f1 g1 a2 a1"
)
CORNER_IN_SIGHT = "b3 b4 e5 b2 a4 f6 e4 d5"
TRAINING_GAMES = 6000
MOVES = 22
MILLISECONDS = 650


def picture(window: Driver) -> Image.Image:
    window.send(pygame.WINDOWLEAVE)
    surface = window.app.display.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def game(window: Driver) -> Iterator[Image.Image]:
    """Yields a picture just before each move is played, with the search on the board."""
    window.app.launcher.start_at(new_game("go"), "mcts:sims=1500,c=2", "level:10", seed=4)
    while len(window.position.moves) < MOVES and not window.controller.is_over:
        window.wait(0)
        while window.app.worker.busy:
            time.sleep(0.01)
            window.wait(0)
        yield picture(window)
        window.wait(2)


def screens(window: Driver) -> Iterator[str]:
    app = window.app
    app.navigator.push(routes.Explorer(new_game("tictactoe", "b1 a1 a2 c1")))
    exploration = app.navigator.screen.exploration
    exploration.change(depth=2)
    window.settle()
    exploration.playback.seek(exploration.viewport.trace.find(Kind.CUT, 3))
    yield "explorer"
    tree = GameTree.from_position(new_game("othello", OTHELLO))
    app.navigator.push(routes.Study(tree.to_record(), "Review"))
    window.settle()
    window.press(pygame.K_b, pygame.K_b)
    window.click("better")
    window.press(pygame.K_0)
    time.sleep(0.3)  # For the reason.
    window.wait()
    yield "study"
    app.launcher.start_at(new_game("go", "E5 E4 D4 F5 D3 E6 F4 C7 E3 C5 G5 G6"), "human", "level:5")
    window.press(pygame.K_c)
    window.play("C3")
    window.wait_until(lambda: window.find("Take it back"))
    window.wait(9)
    yield "coach"
    window.press(pygame.K_c)
    app.navigator.push(routes.Lab())
    window.wait()
    window.press(pygame.K_RIGHT, pygame.K_RIGHT)
    yield "lab"
    app.navigator.push(routes.Arena())
    window.settle()
    app.arena_screen.runner.begin(
        "othello", ["level:4", "level:7", "alphabeta:depth=3", "mcts:sims=300"], 20
    )
    window.settle()
    yield "arena"
    for seed, spec in enumerate(3 * [*GAMES]):
        app.launcher.start_at(new_game(spec), "mcts:sims=300", "alphabeta:depth=2", seed=seed)
        while not window.controller.is_over:
            window.wait(9)
            time.sleep(0.001)
    app.navigator.push(routes.Library())
    window.settle()
    yield "library"
    app.navigator.push(routes.Train())
    window.wait()
    for name in ("game othello", "method Network", "Start", "Map"):
        window.click(name)
    window.wait_until(lambda: window.screen.progress.games >= TRAINING_GAMES, timeout=600)
    window.click("Stop")
    window.settle()
    for move in CORNER_IN_SIGHT.split():
        start = window.screen.progress.start
        window.click_at(window.point_of(start.parse_move(move), start))
    time.sleep(0.5)  # For the map.
    window.wait()
    yield "train"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        window = Driver(Path(folder))
        window.app.settings.change(language="en", motion=False)
        moves = list(game(window))
        moves[-1].save(IMAGES / "play.png", optimize=True)
        frames = [each.resize(ANIMATION, Image.Resampling.LANCZOS) for each in moves]
        palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
        first.save(
            IMAGES / "game.gif", append_images=rest, save_all=True, duration=MILLISECONDS, loop=0
        )
        for name in screens(window):
            window.send(pygame.WINDOWEXPOSED)
            picture(window).save(IMAGES / f"{name}.png", optimize=True)
        window.close()


if __name__ == "__main__":
    main()
