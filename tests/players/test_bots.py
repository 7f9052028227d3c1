"""Users' own players, in processes of their own."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from plyground import PlygroundError, StopFlag, new_game, new_player
from plyground.errors import ForfeitError
from plyground.play.matches.match import play_series
from plyground.play.matches.series import Series
from plyground.players import check_player
from tests.games.go_boards import SEKI, drawn

MANUAL = Path(__file__).parents[2] / "docs/guide/bots.md"


@pytest.fixture
def bot(tmp_path):
    def write(source):
        (path := tmp_path / "내 bot, 1.py").write_text(source, encoding="utf-8")
        return f"bot:{path}"

    return write


def test_the_manuals_bot_beats_a_random_player(bot):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    play_series(series := Series(new_game("othello"), 10, seed=1), bot(source), "random", workers=2)
    assert series.score.wins > series.score.losses


def test_it_may_print_read_remember_and_import_its_neighbours(bot, tmp_path):
    (tmp_path / "helper.py").write_text("MOVES = ['e1', 76]")
    source = """
import os, sys, helper
print("hello" * 100_000)
def choose_move(position):
    os.write(1, b'{"move": 0}\\n')
    assert sys.stdin.read() == "" and position.cells().count(0) < 81
    position.play(position.pass_move)
    return helper.MOVES.pop(0)
"""
    player, position = new_player(bot(source)), drawn(SEKI.replace("X O . . . .", ". . . . . ."))
    assert [player.think(position).move for _ in range(2)] == [76, 76]
    assert not position.moves


def test_its_chance_repeats_with_the_seed(bot):
    spec = bot("import random\ndef choose_move(at): return random.choice(at.legal_moves())")
    moves = [new_player(spec, seed).think(new_game("go:size=19")).move for seed in (1, 1, 2)]
    assert moves[0] == moves[1] != moves[2]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose_move(at):\n  return {}[1 / 0]", "failed: line 2: ZeroDivisionError"),
        ("def choose_move(at)", "SyntaxError"),
        ("x = 1", r"defines no function choose_move\(position\)"),
        ("def choose_move(at): pass", "returned NoneType, not a move"),
        ("def choose_move(at): return 0", "played a1, which is illegal: it flips nothing"),
        ("def choose_move(at): return 999", "answered '999', which is not a move"),
        ("def choose_move(at): return '{z9}'", "answered '{z9}', which is not a move"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("import os; os._exit(3)", "ended with status 3"),
        ("def choose_move(at):\n  while True: pass", "did not answer within 0.5 s"),
        ("def choose_move(at): return 19, 'good'", "a value that is not a number"),
    ],
)
def test_a_fault_forfeits_and_leaves_no_process(bot, source, cause, monkeypatch):
    if "while" in source:
        monkeypatch.setenv("PLYGROUND_PATIENCE", "0.5")
    before = set(psutil.Process().children())
    with pytest.raises(ForfeitError, match=cause):
        new_player(bot(source)).think(new_game("othello"))
    assert set(psutil.Process().children()) <= before


def test_a_stop_is_no_forfeit(bot):
    (stop := StopFlag()).set()
    with pytest.raises(PlygroundError, match="was stopped") as caught:
        new_player(bot("while True: pass")).think(new_game("othello"), stop=stop)
    assert not isinstance(caught.value, ForfeitError)


@pytest.mark.parametrize(("spec", "cause"), [("bot", "needs a file"), ("bot:no.py", "no bot at")])
def test_a_missing_file_is_bad_input(spec, cause):
    with pytest.raises(PlygroundError, match=cause):
        check_player(spec, "go")


def test_it_gets_its_time_and_parameters_and_gives_a_value(bot):
    source = """
import pickle, time
class Own: pass
time.sleep(0.7)
def choose_move(position, time_left, weight, name, is_bold):
    assert isinstance(pickle.loads(pickle.dumps(Own())), Own)
    assert (time_left, name, is_bold) == (0.5, "x", True)
    return "b2", weight
"""
    player = new_player(f"{bot(source)},limit=0.5,weight=2.5,name=x,is_bold=true")
    result = player.think(new_game("tictactoe"))
    assert (result.move, result.candidates[0].score) == (4, 2.5)


def test_its_output_is_capped_and_its_error_shows_its_frames_and_the_position(bot, capsys):
    source = """
def helper(): return 1 / 0
def choose_move(position):
    print("first words")
    helper()
"""
    with pytest.raises(ForfeitError):
        new_player(bot(source)).think(new_game("tictactoe", "b2"))
    shown = capsys.readouterr().err
    assert all(each in shown for each in ("first words", "in choose_move", "in helper", '"b2"'))
    assert "bots.py" not in shown.replace("test_bots.py", "")
    flood = "def choose_move(at):\n  for n in range(9999): print(n)\n  return 0"
    (player := new_player(bot(flood))).think(new_game("tictactoe"))
    player.close()
    assert capsys.readouterr().err.splitlines()[-1].endswith("(the rest is not shown)")


@pytest.mark.skipif(sys.platform == "win32", reason="it looks for a process group")
def test_what_it_starts_ends_with_it(bot):
    source = """
import subprocess
child = subprocess.Popen(["sleep", "600"])
def choose_move(position): return 0, child.pid
"""
    player = new_player(bot(source))
    child = psutil.Process(int(player.think(new_game("tictactoe")).candidates[0].score))
    player.close()
    with suppress(psutil.NoSuchProcess):
        assert not psutil.wait_procs([child], 1)[1] or child.status() == psutil.STATUS_ZOMBIE
