"""Kills the program at random moments. KILLS sets how often, for each of the two tests."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

from plyground.records.library.filters import Filter
from plyground.records.library.store import FILE_NAME, Library
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from tests.records.samples import random_record

KILLS = int(os.environ.get("KILLS", "3"))
# After each frame that the window has shown, it prints which game it is at, and the moves.
WATCHING = """
import itertools, os, pathlib, sys
from plyground import new_game
from plyground.games import GAMES
from plyground.ui.app import App
app = App(pathlib.Path(sys.argv[1]), itertools.count().__next__)
for game in itertools.cycle(GAMES):
    if app.sessions.current is None or app.sessions.current.is_over:
        app.launcher.start_at(new_game(game), "random", "random")
    app.launcher.open(app.sessions.current)
    while not app.sessions.current.is_over:
        if app.step() and (moves := (table := app.sessions.current.controller).position.moves):
            words = "shown", app.sessions.autosaver.slot_of(table).id, *moves
            os.write(1, " ".join(map(str, words)).encode() + b"\\n")
"""


def assert_sound(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if connection.execute("PRAGMA user_version").fetchone() != (0,):
            orphans = "SELECT id FROM games EXCEPT SELECT id FROM contents"
            assert connection.execute(orphans).fetchall() == []


def test_no_move_that_was_shown_is_lost(tmp_path):
    chance, shown = random.Random(1), {}
    for _ in range(KILLS):
        command = [sys.executable, "-c", WATCHING, str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as window:
            lines = (line.split() for line in window.stdout if line.startswith(b"shown"))
            seen = [next(lines) for _ in range(chance.randint(1, 150))]
            time.sleep(chance.uniform(0, 0.01))
            window.kill()
            shown |= {int(game): [*map(int, moves)] for _, game, *moves in [*seen, *lines]}
        assert_sound(tmp_path)
        with Library(tmp_path) as library:
            for game, moves in shown.items():
                tree = GameTree.from_record(read_one(library.load(game).text))
                assert tree.position.moves[: len(moves)] == moves


def test_an_import_leaves_whole_games_and_can_be_done_again(tmp_path, monkeypatch):
    chance, game = random.Random(1), random_record("go", 1, first="@").text
    texts = [game.replace(b"@", b"%d" % number) for number in range(4000)]
    (tmp_path / "games.sgf").write_bytes(b"".join(texts))
    command = [sys.executable, "-m", "plyground", "library", "import", str(tmp_path / "games.sgf")]
    for kill in range(KILLS):
        home = tmp_path / str(kill)
        monkeypatch.setenv("PLYGROUND_HOME", str(home))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing:
            while importing.poll() is None and not (home / FILE_NAME).exists():
                time.sleep(0.001)
            time.sleep(chance.uniform(0, 0.7) ** 2)
            importing.kill()
        assert_sound(home)
        with Library(home) as library:
            kept = [text for _, text in library.texts(Filter())]
            assert kept == texts[: len(kept)]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            assert [text for _, text in library.texts(Filter())] == texts
