import pytest

WIPE_OUT = 'othello --moves "e6 f4 e3 f6 g5 d6 e7 f5 c5"'
BLACK_MUST_PASS = "c4 c3 c2 b2 e6 c1 a1 a3"
START = "-" * 27 + "OX------XO" + "-" * 27


@pytest.mark.parametrize(
    ("position", "to_move", "legal", "winner", "margin"),
    [
        ("othello", "first", {"d3", "c4", "f5", "e6"}, None, None),
        (f'othello --board "{START} O"', "second", {"e3", "f4", "c5", "d6"}, None, None),
        (f'othello --moves "{BLACK_MUST_PASS}"', "first", {"pass"}, None, None),
        (f'othello --moves "{BLACK_MUST_PASS} PASS"', "second", {"c5", "f6"}, None, None),
        (WIPE_OUT, None, set(), "first", 64),
        ('go:komi=6.5 --moves "pass pass"', None, set(), "second", -6.5),
        ('go:komi=0 --moves "pass pass"', None, set(), "draw", 0),
        ('tictactoe --moves "b2 a1 a2 c2 b1 b3 c1 a3 c3"', None, set(), "draw", None),
    ],
)
def test_show(run_json, position, to_move, legal, winner, margin):
    shown = run_json(f"show {position}")
    assert sorted(shown.pop("legal")) == sorted(legal)
    assert shown == {"to_move": to_move, "winner": winner, "margin": margin}


def test_a_forced_pass_may_be_left_out(run):
    short = run(f'show othello --moves "{BLACK_MUST_PASS} c5"')
    assert short.status == 0
    assert short == run(f'show othello --moves "{BLACK_MUST_PASS} pass c5"')


def test_show_words_a_result(run):
    assert run(f"show {WIPE_OUT}").out.endswith("Game over: first wins by 64\n")


@pytest.mark.parametrize(
    ("position", "depth", "leaves"),
    [
        ("othello", 0, 1),
        ("othello", 6, 8200),
        ("go", 2, 6643),
        ("isolation:variant=crater", 4, 69140),
        ("isolation:rows=2,cols=3,blocked=c2", 5, 63),
        ("tictactoe", 9, 127872),
        ("tictactoe", 10, 0),
        (f'othello --moves "{BLACK_MUST_PASS}"', 2, 2),
    ],
)
def test_perft(run_json, position, depth, leaves):
    counted = run_json(f"perft {position} --depth {depth}")
    assert counted.keys() == {"leaves", "seconds"}
    assert counted["leaves"] == leaves


def test_analyze_counts_the_whole_tic_tac_toe_tree(run_json):
    analysis = run_json("analyze tictactoe --player minimax:depth=9")
    assert analysis.keys() >= {"move", "value", "nodes", "seconds", "candidates"}
    assert (analysis["nodes"], analysis["value"]) == (549_946, 0)
    assert [candidate["value"] for candidate in analysis["candidates"]] == [0] * 9


@pytest.mark.parametrize("player", ["minimax:depth=3", "alphabeta:depth=3", "mcts:sims=500"])
def test_the_value_is_for_the_side_to_move(run_json, player):
    analysis = run_json(f'analyze tictactoe --moves "a1 b1 a2 b2 c3" --player {player} --seed 1')
    assert analysis["move"] == analysis["candidates"][0]["move"]
    assert 0.5 < analysis["value"] <= 1
    assert analysis["move"] == "b3"


def test_a_seed_repeats_an_analysis(run_json):
    one, again, other = (
        run_json(f"analyze go --player mcts:sims=300 --seed {seed}") | {"seconds": 0}
        for seed in (1, 1, 2)
    )
    assert one == again != other
    assert one["nodes"] == 300
