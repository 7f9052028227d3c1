"""Measures the window on a real display: its start, its frames under a search, and idling.

    xvfb-run -s "-screen 0 2560x1440x24 -noreset" python benchmarks/window.py [--peer iagno]

Starts are timed from outside, to the first frame on the X server, and need xdotool and xwd.
"""

import argparse
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

STARTS = 7
FRAMES = 600
WARM_UP, IDLE = 5, 20
"""Seconds to wait before measuring an idle window, and seconds to measure it."""
SCENES = {
    "9x9 Go, 1280x800": ("go", 40, (1280, 800)),
    "full 19x19 Go, 2560x1440": ("go:size=19", 330, (2560, 1440)),
}


def random_position(game: str, plies: int):
    from plyground.games import new_game
    from plyground.games.knowledge import sensible_moves

    position, rng = new_game(game), random.Random(1)
    for _ in range(plies):
        position.play(rng.choice([m for m in sensible_moves(position) if m < position.pass_move]))
    return position


def find_window(title: str) -> str:
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(search, capture_output=True, text=True).stdout.partition("\n")[0]


def has_drawn(window: str) -> bool:
    """Whether an X window has been painted. Until then it is all of one colour."""
    dump = subprocess.run(["xwd", "-silent", "-id", window], capture_output=True).stdout
    return len(set(dump[len(dump) // 3 :: 997])) > 16


def launch(command: list[str], title: str) -> tuple[subprocess.Popen, str, float]:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not ((window := find_window(title)) and has_drawn(window)):
        if process.poll() is not None:
            raise SystemExit(f"{command[0]} ended with status {process.returncode}")
        time.sleep(0.005)
    return process, window, time.perf_counter() - began


def stop(process: subprocess.Popen) -> None:
    process.terminate()
    process.wait()


def report_start(name: str, command: list[str], title: str) -> None:
    times = []
    for _ in range(STARTS):
        process, _, seconds = launch(command, title)
        stop(process)
        times.append(seconds)
    print(f"start, {name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


def report_idle(name: str, command: list[str], title: str, size: tuple[int, int] | None) -> None:
    process, window, _ = launch(command, title)
    try:
        if size:
            subprocess.run(["xdotool", "windowsize", window, *map(str, size)], check=True)
        time.sleep(WARM_UP)
        watched = psutil.Process(process.pid)
        share = watched.cpu_percent(IDLE)
        print(f"idle, {name}: {share:.1f}% of a core, {watched.memory_info().rss / 1e6:.0f} MB")
    finally:
        stop(process)


def frame_times(app, events) -> list[float]:
    """The milliseconds of one turn of the loop for each event, from handling it to showing it."""
    import pygame

    times = []
    for event in events:
        pygame.event.post(event)
        began = time.perf_counter()
        has_drawn_a_frame = app.step()
        times.append(1000 * (time.perf_counter() - began))
        assert has_drawn_a_frame
        time.sleep(max(1 / 60 - times[-1] / 1000, 0))
    return times


def pointer_moves(app, position):
    """Mouse events that go back and forth between the board's free points and two buttons."""
    import pygame

    controls = {control.key: control.box for control in app.controls.all}
    board, cols = controls["board"], position.cols
    points = [
        (board.x + board.w * (m % cols + 0.5) / cols, board.y + board.h * (m // cols + 0.5) / cols)
        for m in position.legal_moves()[:-1]
    ]
    buttons = [controls[name].center for name in ("Resign", "menu")]
    stops = [stop for i, point in enumerate(points) for stop in (point, buttons[i % 2])]
    scale = app.frame.scale
    for x, y in itertools.islice(itertools.cycle(stops), FRAMES):
        yield pygame.Event(pygame.MOUSEMOTION, pos=(x * scale, y * scale))


def report_frames(folder: Path) -> None:
    import pygame

    from plyground.games import Side
    from plyground.ui.app import App

    app = App(folder)
    for name, (game, plies, size) in SCENES.items():
        app.display.window.size = size
        app.display.window.position = 0, 0
        position = random_position(game, plies)
        for player in ("human", "mcts:time=600", "alphabeta:time=600"):
            seats = dict.fromkeys(Side, "human") | {position.to_move: player}
            app.launcher.start_at(position, *seats.values())
            app.step()
            exposures = (pygame.Event(pygame.WINDOWEXPOSED) for _ in range(FRAMES))
            for kind, events in (("pointer", pointer_moves(app, position)), ("whole", exposures)):
                times = frame_times(app, events)
                median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
                print(f"frame, {name}, {kind}, {player}: {median:.1f} ms, 99th {worst:.1f} ms")
            assert app.sessions.current.controller.is_thinking == (player != "human")
    app.close()


def report_training(folder: Path) -> None:
    """Times frames as the pointer moves over the Train screen, while a network learns Go."""
    import pygame

    from plyground.ui import routes
    from plyground.ui.app import App

    app = App(folder)
    app.display.window.size = 1280, 800
    app.navigator.push(routes.Train())
    app.step()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode=""))
    app.step()
    buttons = [
        control.box.center for control in app.controls.all if control.key.startswith("game ")
    ]
    points = itertools.islice(itertools.cycle(buttons), 5 * FRAMES)
    times = frame_times(app, (pygame.Event(pygame.MOUSEMOTION, pos=point) for point in points))
    assert app.navigator.screen.progress.games, "it has not trained"
    median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"frame, training: {median:.1f} ms, 99th {worst:.1f} ms, longest {max(times):.1f} ms")
    app.close()


def report_tree(folder: Path) -> None:
    """Times frames while a tree of over 100,000 nodes is dragged, at six zoom levels."""
    import pygame

    from plyground.games import new_game
    from plyground.search.traces import Method
    from plyground.ui import routes
    from plyground.ui.app import App

    app = App(folder)
    app.display.window.size = 1280, 800
    app.navigator.push(routes.Explorer(new_game("othello", "f5 d6 c3 d3")))
    exploration = app.navigator.screen.exploration
    exploration.change(method=Method.MINIMAX, depth=6)
    while app.step() | app.tasks.busy:
        time.sleep(0.01)
    viewport = exploration.viewport
    exploration.playback.seek(viewport.trace.last)
    for notches in (33, -4, -4, -6, -6, -8):
        viewport.zoom(notches, about=(100, 700))
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        app.step()
        before = app.frame.display_list
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(700, 700), button=1))
        places = ((700 - 15 * min(n % 400, -n % 400), 700 + n % 2) for n in range(1, FRAMES))
        times = frame_times(app, (pygame.Event(pygame.MOUSEMOTION, pos=at) for at in places))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1))
        assert app.frame.display_list.paint(app.display.surface.copy(), previous=before), (
            "it did not move"
        )
        median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"frame, {viewport.trace.visited:,} nodes: {median:.1f} ms, 99th {worst:.1f} ms")
    app.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["start", "idle", "frames", "training", "tree"])
    parser.add_argument("--program", help="a bundle's executable, in place of run.py")
    parser.add_argument("--peer", help="another program to start and leave idle")
    parser.add_argument("--peer-title", default="Reversi|Iagno")
    arguments = parser.parse_args()
    run_py = [sys.executable, str(Path(__file__).parents[1] / "run.py")]
    ours = [arguments.program] if arguments.program else run_py
    programs = [("Plyground", ours, "^Plyground$")]
    if arguments.peer:
        programs.append((arguments.peer, [arguments.peer], arguments.peer_title))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLYGROUND_HOME"] = folder
        if "start" in arguments.parts:
            for program in programs:
                report_start(*program)
        if "idle" in arguments.parts:
            for name, (game, plies, size) in SCENES.items():
                position = random_position(game, plies)
                moves = " ".join(map(position.format_move, position.moves))
                # The machine makes one move first, so that all that it needs is loaded.
                seats = ["--first", "mcts:time=1", "--second", "human"]
                command = [*ours, "play", game, "--moves", moves, *seats]
                report_idle(name, command, "^Plyground$", size)
            for program in programs[1:]:
                report_idle(*program, None)
        if "frames" in arguments.parts:
            report_frames(Path(folder))
        if "training" in arguments.parts:
            report_training(Path(folder))
        if "tree" in arguments.parts:
            report_tree(Path(folder))


if __name__ == "__main__":
    main()
