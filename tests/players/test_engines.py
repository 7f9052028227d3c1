"""Other programs as players."""

import os
import pickle
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from plyground import EngineError, Limits, Side, StopFlag, new_game, new_player
from plyground.errors import SpecError
from plyground.gtp import client, startup
from plyground.gtp.command_line import join_folder, parse_command, split_folder
from plyground.play.game_loop import play_game
from plyground.search.limits import Clock
from tests.games.go_boards import drawn
from tests.peers import FAULTY, faulty, installed, ourselves, wait_until


@pytest.fixture
def log(tmp_path):
    return tmp_path / "the log; $HOME.txt"


def told(log):
    return [line for line in log.read_text().splitlines() if not line.startswith("started")]


def starts(log):
    return [int(line.split()[1]) for line in log.read_text().splitlines() if "started" in line]


@pytest.mark.parametrize(
    ("game", "moves", "command"),
    [
        ("go:size=7,handicap=2", "", "gnugo --mode gtp --level 1 --positional-superko"),
        ("othello", "c4 c3 c2 b2 e6 c1 a1 a3", "gtp-rhino --level=1"),
    ],
)
def test_a_real_engine_beats_chance(game, moves, command):
    players = {Side.FIRST: new_player("random", 1), Side.SECOND: new_player(installed(command))}
    assert play_game(new_game(game, moves), players, StopFlag()).winner is Side.SECOND


def test_grhino_is_given_a_set_up_board():
    position = new_game("othello", board="XO" + "-" * 25 + "XX------XX" + "-" * 27 + " X")
    assert new_player(installed("gtp-rhino")).think(position).move == position.parse_move("c1")


@pytest.mark.parametrize("game", ["go:size=5,komi=0.5", "othello:size=6"])
def test_our_own_engine_plays_as_its_player_does(game):
    games = []
    for spec in ("alphabeta:depth=2", ourselves(f"{game} --player alphabeta:depth=2 --seed 1")):
        games.append(position := new_game(game))
        players = {Side.FIRST: new_player(spec, 1), Side.SECOND: new_player("random", 2)}
        play_game(position, players, StopFlag())
    assert games[0].moves == games[1].moves


def test_it_is_told_only_what_is_new_and_everything_after_an_undo(log):
    engine, position = new_player(faulty("pass", log)), new_game("go:komi=6.5", "E5")
    assert not log.exists()
    position.play(engine.think(position).move)
    position.play(position.parse_move("C3"))
    engine.think(position)
    engine.think(new_game("go:komi=6.5"))
    set_up = ["boardsize 9", "clear_board", "komi 6.5", "kata-set-rules chinese-ogs"]
    moves = ["play black E5", "genmove white", "play black C3", "genmove white"]
    assert told(log) == [*set_up, *moves, *set_up, "genmove black"]


def test_set_up_stones_are_played_where_they_are_no_handicap_or_it_is_refused(log):
    new_player(faulty("pass", log)).think(drawn("X O" + " ." * 23))
    new_player(faulty("set_free_handicap", log)).think(new_game("go:handicap=2"))
    plays = [line for line in told(log) if line.startswith("play")]
    assert plays == ["play black A5", "play white B5", "play black G7", "play black C3"]


@pytest.mark.parametrize(
    ("limits", "period"),
    [
        (Limits(time=5.9), "5 1"),
        (Limits(time=0.3), "1 4"),
    ],
)
def test_it_is_told_no_more_time_than_a_move_has_and_only_when_that_changes(limits, period, log):
    engine = new_player(faulty("pass", log))
    for each in (Limits(depth=3), limits, limits, None):
        engine.think(new_game("go"), limits=each)
    timed = [line for line in told(log) if line.startswith(("time", "genmove"))]
    move, settings = "genmove black", f"time_settings 0 {period}"
    assert timed == [move, settings, move, move, "time_settings 0 1 0", move]


@pytest.mark.parametrize(
    ("clock", "settings", "left"),
    [(Clock(400), "400 0 0", "400 0"), (Clock(20, 30, 5, 2), "0 30 5", "20 2")],
)
def test_it_is_told_a_clock_and_the_time_left_before_each_move(clock, settings, left, log):
    engine = new_player(faulty("pass", log))
    for _ in range(2):
        engine.think(new_game("go"), limits=Limits(clock=clock))
    timed = [line for line in told(log) if line.startswith(("time", "genmove"))]
    assert timed[:3] == [f"time_settings {settings}", f"time_left black {left}", "genmove black"]
    assert timed[-2:] == timed[1:3]


def test_it_plays_on_if_it_refuses_a_time_limit_and_is_told_again_after_a_restart(log):
    engine = new_player(faulty("time_settings", log))
    for _ in range(2):
        with pytest.raises(EngineError, match="answered 'time_settings', which is not a move"):
            engine.think(new_game("go"), limits=Limits(time=2))
    assert told(log).count("time_settings 0 2 1") == len(starts(log)) == 2


def test_our_own_engine_ends_an_endless_search_by_the_time_that_it_is_told():
    engine, position = (
        new_player(ourselves("othello --player minimax:depth=60")),
        new_game("othello"),
    )
    assert engine.think(position, limits=Limits(time=0.05)).move in position.legal_moves()


def test_it_may_resign(log):
    position = new_game("go")
    answer = new_player(faulty("Resign", log)).think(position)
    assert (answer.resign, answer.move) == (True, position.pass_move)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("die", "ended with status 1: out of memory"),
        ("hang", "did not answer within 2 s"),
        ("flood", "gave an answer that has no end"),
        ("E5", "played E5, which is illegal: the cell is taken"),
        ("Z99", "answered 'Z99', which is not a move"),
        ("boardsize", "refused 'boardsize 9': no"),
    ],
)
def test_a_fault_is_named_and_the_program_is_ended(fault, cause, log, monkeypatch):
    psutil = pytest.importorskip("psutil")
    monkeypatch.setenv("PLYGROUND_PATIENCE", "2" if fault == "hang" else "60")
    position = new_game("go", "E5")
    engine = new_player(faulty(fault, log))
    with pytest.raises(EngineError, match=cause) as caught:
        engine.think(position)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert position.moves == [40]
    assert not psutil.pid_exists(starts(log)[0])


def test_after_a_fault_it_is_started_again(log):
    engine = new_player(faulty("E5", log))
    with pytest.raises(EngineError):
        engine.think(new_game("go", "E5"))
    assert engine.think(new_game("go")).move == 40
    assert len(starts(log)) == 2


def test_a_missing_program_is_named():
    with pytest.raises(EngineError, match="no-such-engine could not be started"):
        new_player("gtp:no-such-engine --mode gtp").think(new_game("go"))


def test_a_stop_leaves_it_running_and_its_late_answer_is_dropped(log):
    engine, stop = new_player(faulty("slow", log)), StopFlag()
    engine.think(new_game("go"))
    threading.Timer(0.05, stop.set).start()
    with pytest.raises(EngineError, match="was stopped"):
        engine.think(new_game("go"), stop=stop)
    assert engine.think(new_game("go")).move == 81
    assert len(starts(log)) == 1


def test_the_program_ends_with_its_player(log):
    psutil = pytest.importorskip("psutil")
    engine = new_player(faulty("pass", log))
    engine.think(new_game("go"))
    assert psutil.pid_exists(starts(log)[0])
    del engine
    assert not psutil.pid_exists(starts(log)[0])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder inside the current one, with an engine that writes its log where it runs."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "my engine's && 폴더").mkdir()
    shutil.copy(FAULTY, folder / "engine.py")
    (folder / "run").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{FAULTY}" E5 log\n')
    (folder / "run").chmod(0o755)
    return folder


def test_it_runs_in_its_working_folder(folder):
    engine = new_player(f'gtp:cd "{folder.name}" && "{sys.executable}" engine.py E5 log')
    assert engine.think(new_game("go")).move == 40
    assert starts(folder / "log")


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
@pytest.mark.parametrize(
    ("line", "is_inside"),
    [('cd "{}" && ./run', True), ('cd "~/{}" && run', True), ('"{}/run"', False)],
)
def test_a_relative_program_is_found_from_the_folder_that_it_runs_in(
    line, is_inside, folder, monkeypatch
):
    monkeypatch.setenv("HOME", str(folder.parent))
    assert new_player("gtp:" + line.format(folder.name)).think(new_game("go")).move == 40
    assert starts((folder if is_inside else folder.parent) / "log")


@pytest.mark.parametrize("folder", ["", "a", "~/a b", "it's", "a && b", "C:\\Go\\", "&&", "cd"])
def test_a_folder_and_a_command_come_apart_as_they_were_joined(folder):
    for command in ("", "x 'y z' && w", '"open'):
        assert split_folder(join_folder(folder, command)) == (folder, command)


def test_only_cd_at_the_start_names_a_folder():
    for line in ("dir=a,b c", "./cd a && b", "a cd b && c"):
        assert parse_command(line) == (line.split(), None)


def test_a_bad_folder_is_named():
    with pytest.raises(EngineError, match="x could not be started: there is no folder nowhere"):
        new_player("gtp:cd nowhere && x").think(new_game("go"))
    for line in ("cd a b && x", "cd a; x", "cd a&&x"):
        with pytest.raises(SpecError, match="a working folder is written as in"):
            new_player(f"gtp:{line}")


def test_a_start_has_no_limit_shows_its_output_and_is_no_part_of_the_move(log, monkeypatch):
    startups, skipped = [], [0]
    for module in ("system.process", "gtp.client", "players.engines"):
        clock = f"plyground.{module}.perf_counter"
        monkeypatch.setattr(clock, lambda: time.perf_counter() + skipped[0])

    def think():
        with startup.watching_startups(startups):
            return new_player(faulty("tune", log)).think(new_game("go"))

    with ThreadPoolExecutor() as pool:
        answer = pool.submit(think)
        try:
            wait_until(lambda: startups and startups[0].line == "tuning 2/55")
            skipped[0] = 100 * client.TIMEOUT
        finally:
            log.with_name("tuned").touch()
    assert answer.result().seconds < skipped[0]
    assert not startups


def test_a_slow_start_is_printed_and_the_variable_limits_it(log, monkeypatch, capsys):
    monkeypatch.setattr(startup, "QUIET_SECONDS", 0)
    monkeypatch.setenv("PLYGROUND_PATIENCE", "0.3")
    with pytest.raises(EngineError, match=r"did not answer within 0\.3 s"):
        new_player(faulty("tune", log)).think(new_game("go"))
    printed = capsys.readouterr()
    assert f"{Path(sys.executable).name} is starting" in printed.err
    assert not printed.out


def test_it_plays_no_other_game(log):
    with pytest.raises(EngineError, match="only Go and Othello"):
        new_player(faulty("pass", log)).think(new_game("tictactoe"))
    assert not log.exists()
