"""Plyground as a GTP engine, held to the specification, and to GNU Go and GRhino."""

import io
import random

import pytest

from plyground import new_game, new_player
from plyground.cli import gtp as cli_gtp
from plyground.cli.gtp import ENGINES
from plyground.gtp.client import Client, RefusedError
from plyground.gtp.command_line import parse_command
from plyground.gtp.protocol import serve
from plyground.models import loading
from plyground.search.limits import Clock
from tests.games.go_boards import SEKI, as_sgf
from tests.peers import installed

REQUIRED = "protocol_version name version known_command list_commands quit boardsize clear_board"
REQUIRED += " komi play genmove"
WALLS = "; ".join(f"play b E{row}; play w F{row}" for row in range(1, 10))


def raw(engine, data: bytes) -> bytes:
    serve(engine.commands, io.BytesIO(data), output := io.BytesIO())
    return output.getvalue()


def talker(game="go", player="mcts:sims=50"):
    """Takes commands joined by semicolons, and gives the last response."""
    engine = ENGINES[(start := new_game(game)).game.name](start, new_player(player, seed=1))

    def ask(commands):
        *earlier, last = (
            raw(engine, commands.replace(";", "\n").encode()).decode()[:-2].split("\n\n")
        )
        assert all(response.startswith("=") for response in earlier), earlier
        return last.strip()

    return ask


def test_ids_comments_blank_lines_and_control_characters():
    data = (
        b"# a comment\n\n \t \n7\tprotocol_\x01version # why\r\n8 nonsense\n9\nNAME\nname\n\xff\n"
    )
    assert raw(ENGINES["go"](new_game("go"), new_player("random")), data + b"10 quit\nname\n") == (
        b"=7 2\n\n?8 unknown command\n\n?9 unknown command\n\n? unknown command\n\n"
        b"= Plyground\n\n? unknown command\n\n=10 \n\n"
    )


@pytest.mark.parametrize("game", ["go", "othello"])
def test_it_knows_the_commands_that_it_lists(game):
    ask = talker(game)
    listed = ask("list_commands")[2:].split("\n")
    assert set(REQUIRED.split()) < set(listed)
    assert {ask(f"known_command {name}") for name in listed} == {"= true"}
    assert ask("known_command nonsense") == "= false"


@pytest.mark.parametrize(
    ("commands", "response"),
    [
        ("boardsize 25", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("boardsize", "? syntax error"),
        ("komi nan", "? syntax error"),
        ("komi 1e30", "="),
        ("play red E5", "? syntax error"),
        ("play b I5", "? syntax error"),
        ("play b T19", "? illegal move"),
        ("play BLACK e5; play W E5", "? illegal move"),
        ("play b A2; play b B1; play w A1", "? illegal move"),
        ("play b A2; play w A1; play b J9; play w B2; play b B1; play w A1", "? illegal move"),
        ("play b PASS; play w pass; play b E5; undo; undo; undo; undo", "? cannot undo"),
        ("fixed_handicap 2; undo", "? cannot undo"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("place_free_handicap 1", "? invalid number of stones"),
        ("play b E5; fixed_handicap 2", "? board not empty"),
        ("set_free_handicap A1 A1", "? bad vertex list"),
        ("set_free_handicap A1 pass", "? bad vertex list"),
        ("set_free_handicap A1 B2; play w B2", "? illegal move"),
        ("loadsgf no-such-file.sgf", "? cannot load file"),
        ("loadsgf .", "? cannot load file"),
        ("final_status_list undead", "? syntax error"),
        (f"{WALLS}; play b C7; play w A9; play b C3; final_score", "= B+1.5"),
        (f"{WALLS}; play b C7; play w A9; play b C3; komi 9; final_score", "= 0"),
        (f"{WALLS}; play b C7; play w A9; play b C3; final_status_list dead", "= A9"),
    ],
)
def test_go(commands, response):
    assert talker()(commands) == response


def test_genmove_plays_for_either_side_and_reg_genmove_does_not():
    ask = talker()
    empty = ask("showboard")
    assert (ask("reg_genmove w")[0], ask("showboard")) == ("=", empty)
    stones = [ask("genmove w")[2:], ask("genmove white")[2:]]
    assert ask("showboard").count("O") == 2
    assert {ask(f"play b {stone}") for stone in stones} == {"? illegal move"}
    assert ask("undo; undo; showboard") == empty


@pytest.mark.parametrize(("size", "stones"), [(5, 3), (9, 4), (9, 12), (19, 40)])
def test_free_handicaps(size, stones):
    ask = talker()
    placed = ask(f"boardsize {size}; place_free_handicap {stones}").split()[1:]
    assert len(set(placed)) == stones == ask("showboard").count("X")


def test_loadsgf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.sgf").write_text("(;GM[1]SZ[7]KM[3]AB[aa];W[bb];B[cc];W[dd])")
    (tmp_path / "seki.sgf").write_text(as_sgf(SEKI, "KM[0]RU[Chinese]"))
    ask = talker()
    assert [ask("loadsgf game.sgf; showboard").count(mark) for mark in "XO."] == [2, 2, 45]
    assert ask("loadsgf game.sgf 3; showboard") == ask("loadsgf game.sgf; undo; showboard")
    assert ask("loadsgf seki.sgf; final_score") == "= W+14"
    assert set(ask("final_status_list seki").split()[1:]) == {
        "B9",
        "A8",
        "B8",
        "C8",
        "D9",
        "F9",
        "D8",
        "E8",
        "F8",
    }


def peer(command):
    controller = Client(parse_command(installed(command).removeprefix("gtp:")))

    def ask(line):
        try:
            return f"= {controller.ask(line)}".strip()
        except RefusedError as error:
            return f"? {error.note.values['reason']}"

    return ask


def test_it_accepts_the_same_moves_and_handicaps_as_gnu_go():
    ours, theirs, chance = talker("go:rules=japanese"), peer("gnugo --mode gtp"), random.Random(1)
    for size, stones in ((7, 4), (7, 5), (9, 5), (13, 7), (19, 9)):
        for line in (f"boardsize {size}", f"fixed_handicap {stones}"):
            a, b = ours(line), theirs(line)
            assert set(a.split()) == set(b.split()) or a[0] == b[0] == "?"
    ours("boardsize 5"), theirs("boardsize 5")
    for _ in range(600):
        line = f"play {chance.choice('bw')} {chance.choice('ABCDE')}{chance.randint(1, 5)}"
        line = "undo" if chance.random() < 0.1 else line
        assert ours(line) == theirs(line)


def test_in_othello_it_answers_as_grhino_does():
    ours, theirs = talker("othello"), peer("gtp-rhino --level=1")
    position, lines = new_game("othello"), ["undo", "boardsize 9", "set_game Go", "final_score"]
    for name in ["c4", "c3", "c2", "b2", "e6", "c1", "a1", "a3", "pass"]:
        colour = "black" if position.to_move == "first" else "white"
        lines += [f"play {colour} h8", f"{'genmove' if name == 'pass' else 'play'} {colour} {name}"]
        position.play(position.parse_move(name))
    lines[-1] = "genmove black"
    lines += ["play black f6", "play white f6", "grhino-show_history", "undo", "clear_board"]
    for index, name in enumerate(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]):
        lines.append(f"play {'bw'[index % 2]} {name}")
    for line in [*lines, "genmove white", "list_games"]:
        assert (line, ours(line)) == (line, theirs(line))
        assert ours("showboard").split() == theirs("showboard").split()
    assert ours("final_score") == "= B+64"


def test_in_othello_a_forced_pass_may_be_said():
    ask = talker("othello")
    for index, name in enumerate(["c4", "c3", "c2", "b2", "e6", "c1", "a1", "a3"]):
        assert ask(f"play {'bw'[index % 2]} pass") == "? illegal move"
        ask(f"play {'bw'[index % 2]} {name}")
    before = ask("showboard")
    assert ask("play b pass; play w f6; undo; undo; showboard") == before


@pytest.mark.parametrize("size", [9, 13])
def test_the_clock_ends_a_search_that_would_go_on(size):
    ask = talker(player="mcts:time=3600")
    assert ask(f"boardsize {size}; time_settings 3600 0 0; time_left b 1 0; genmove b")[0] == "="


def test_each_move_gets_what_is_left_of_its_own_clock():
    clocks, player = [], new_player("random", seed=1)

    class Listener:
        def think(self, position, *, stop, limits, progress):
            clocks.append(limits.clock)
            return player.think(position)

    commands = b"genmove b\ntime_settings 600 30 5\ntime_left w 20 3\n"
    commands += b"genmove w\ngenmove b\ngenmove w\n"
    raw(ENGINES["go"](new_game("go"), Listener()), commands)
    assert clocks[:3] == [None, Clock(20, 30, 5, 3), Clock(600, 30, 5)]
    assert (clocks[3].stones, clocks[3].seconds < 20) == (2, True)


def clock_after(commands):
    """The clock with which Black's next move is thought about."""
    clocks, player = [], new_player("random", seed=1)

    class Listener:
        def think(self, position, *, stop, limits, progress):
            clocks.append(limits.clock)
            return player.think(position)

    lines = f"{commands}; genmove b".replace(";", "\n").encode()
    assert b"?" not in raw(ENGINES["go"](new_game("go"), Listener()), lines)
    return clocks[-1]


BYOYOMI = "kgs-time_settings byoyomi 600 30 5"


@pytest.mark.parametrize(
    ("commands", "clock"),
    [
        ("time_settings 60 0 0; kgs-time_settings none", None),
        ("kgs-time_settings none; time_left b 0 0", None),
        ("time_settings 0 1 0; time_left b 5 0", None),
        ("kgs-time_settings absolute 300", Clock(300)),
        ("kgs-time_settings canadian 600 300 25; time_left b 90 3", Clock(90, 300, 25, 3)),
        ("kgs-time_settings byoyomi 600 30 0", Clock(600)),
        (BYOYOMI, Clock(600, 30, 1, 0, 5)),
        (f"{BYOYOMI}; time_left b 100 0", Clock(100, 30, 1, 0, 5)),
        (f"{BYOYOMI}; time_left b 28 3", Clock(28, 30, 1, 1, 3)),
        (f"{BYOYOMI}; time_left b 0 3", Clock(30, 30, 1, 1, 3)),
        (f"{BYOYOMI}; time_left b 90 3", Clock(30, 30, 1, 1, 3)),
        (f"{BYOYOMI}; time_left b 28 3; clear_board", Clock(600, 30, 1, 0, 5)),
        ("time_left b 40 0", Clock(40)),
        ("time_left b 40 1; genmove b", Clock(40, 40, 1, 1)),
        ("time_left w 40 0", None),
        ("time_left b 40 0; clear_board", None),
    ],
)
def test_each_time_system_sets_the_clock(commands, clock):
    assert clock_after(commands) == clock


@pytest.mark.parametrize(
    "words", ["", "fischer 1 2", "absolute", "absolute -1", "byoyomi 1 2", "byoyomi 1 x 3"]
)
def test_a_bad_time_system_is_refused(words):
    assert talker()(f"kgs-time_settings {words}") == "? syntax error"


def test_a_new_board_loads_its_networks_before_the_first_move(monkeypatch):
    loaded = []

    def lines():
        for line in (b"boardsize 6\n", b"genmove b\n"):
            yield line
            loaded.append(loading._network.cache_info().currsize)

    loading._network.cache_clear()
    monkeypatch.setattr(
        cli_gtp, "serve", lambda commands, *_: serve(commands, lines(), io.BytesIO())
    )
    cli_gtp.gtp("go", "mcts:sims=2")
    assert loaded == [2, 2]


LOST_STONE = f"{WALLS}; play w A9; play b C7; play w pass"


@pytest.mark.parametrize(
    ("set_up", "command", "captures"),
    [
        ("komi 7.5", "genmove", False),
        ("komi 7.5", "kgs-genmove_cleanup", True),
        ("kgs-rules japanese; komi 6.5", "kgs-genmove_cleanup", True),
        ("kgs-rules tromp-taylor", "genmove", True),
    ],
)
def test_dead_stones_are_captured_only_where_they_would_count(set_up, command, captures):
    ask = talker()
    ask(f"{set_up}; {LOST_STONE}")
    for _ in range(10):
        if ask(f"{command} b") == "= pass":
            break
        ask("play w pass")
    assert (" 9 O" not in ask("showboard")) == captures


def test_kgs_names_the_rules_and_play_goes_on_after_two_passes():
    ask = talker()
    assert ask("kgs-rules martian") == "? unknown rules"
    assert ask("kgs-rules aga; play b E5; play w pass; play b pass; play w C3") == "="
    ask("kgs-rules new_zealand; clear_board; komi 0; fixed_handicap 2")
    assert ask("final_score") == "= B+81"
