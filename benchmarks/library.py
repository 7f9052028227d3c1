"""Imports large collections into an empty library beside sgfmill, then filters and scrolls it.

    xvfb-run -s "-screen 0 1280x800x24" python benchmarks/library.py GO.sgf.gz WTHOR.tar.xz

The first file is a gzipped SGF collection with a game to a line, which sgfmill parses too.
"""

import gzip
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sgfmill import sgf

PEER_GAMES = 20_000
ROUNDS = 7
FRAMES = 600


def report_import(folder: Path, files: list[str]) -> None:
    command = [sys.executable, "-m", "plyground", "library", "import", "--json"]
    for file in files:
        began = time.perf_counter()
        counts = json.loads(subprocess.check_output([*command, file]))
        seconds, games = time.perf_counter() - began, counts["added"] + counts["duplicates"]
        print(
            f"import, {Path(file).name}: {games:,} games ({counts['duplicates']} duplicates, "
            f"{counts['failed']} failed), {games / seconds:,.0f} a second"
        )
    memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    size = sum(path.stat().st_size for path in folder.glob("library.*"))
    print(f"most memory {memory / 1e6:.0f} MB, library {size / 1e6:.0f} MB")


def report_peer(file: str) -> None:
    with gzip.open(file) as games:
        lines = [line for line, _ in zip(games, range(PEER_GAMES), strict=False)]
    began = time.perf_counter()
    for line in lines:
        for node in sgf.Sgf_game.from_bytes(line).get_main_sequence():
            node.get_move()
    print(f"sgfmill, parsing only: {len(lines) / (time.perf_counter() - began):,.0f} a second")


def report_filters(folder: Path) -> None:
    from plyground.records.library.filters import Ending, Filter
    from plyground.records.library.store import Library
    from plyground.ui.screens.library.paged_games import PAGE

    filters = {
        "none": Filter(),
        "a name": Filter(name="tastet"),
        "a name that nobody has": Filter(name="이세돌"),
        "game": Filter(game="go"),
        "player": Filter(player="Tastet Marc"),
        "rank": Filter(levels=(-4, -3)),
        "result": Filter(ending=Ending.DRAW),
        "own wins": Filter(ending=Ending.WON),
        "date": Filter(since="1990", until="1999"),
        "four at once": Filter("marc", "othello", ending=Ending.FIRST, since="2000"),
    }
    for name, wanted in filters.items():
        times = []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            with Library(folder) as library:
                _entries, total = library.first_page(wanted, PAGE)
            times.append(1000 * (time.perf_counter() - began))
        print(f"filter, {name}: {total:,} games, {statistics.median(times):.0f} ms")


def report_frames(folder: Path, file: str) -> None:
    import pygame
    from window import frame_times

    from plyground.ui import routes
    from plyground.ui.app import App

    app = App(folder)
    app.navigator.push(routes.Library())
    while not app.library_screen.pages.total:
        app.step()
    app.controls.move_pointer(app.controls.scrolls[0].box.center)
    for name, start in (("top", 0), ("middle", 0.5), ("middle, while importing", 0.55)):
        if "importing" in name:
            app.drop([Path(file)])
            while not (app.importer.stats and app.importer.stats.duplicates > 5000):
                app.step()
                time.sleep(0.02)
        scroll = app.controls.scrolls[0]
        scroll.offset = start * scroll.limit
        notches = (pygame.Event(pygame.MOUSEWHEEL, precise_y=-1) for _ in range(FRAMES))
        times = frame_times(app, notches)
        median, worst = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"scrolling, {name}: {median:.1f} ms, 99th {worst:.1f} ms")
    app.close()


def main(files: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLYGROUND_HOME"] = folder
        report_import(Path(folder), files)
        report_peer(files[0])
        report_filters(Path(folder))
        report_frames(Path(folder), files[0])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
