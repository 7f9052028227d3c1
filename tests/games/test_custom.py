"""Games that are written in Python."""

import functools
import operator
import random

import pytest

import plyground
from plyground import CustomGame, PlygroundError, Side, new_game, new_player
from plyground.games.custom.checking import check_game
from plyground.system.paths import ASSETS

NIM, CONNECT_FOUR = (ASSETS / "examples" / name for name in ("nim.py", "connect_four.py"))


@pytest.mark.parametrize("search", ["minimax:depth=12", "alphabeta:depth=12", "mcts:sims=3000"])
def test_every_search_plays_nim_by_its_theory(search):
    for moves in ("c3 c2", "b2 d3", "a1 c2"):
        position = new_game(f"custom:{NIM}", moves)
        position.play(new_player(search, 1).think(position).move)
        heaps = (position.array() > 0).sum(axis=1)
        assert functools.reduce(operator.xor, heaps) == 0


def test_connect_four_agrees_with_open_spiel():
    game, rng = pytest.importorskip("pyspiel").load_game("connect_four"), random.Random(1)
    for _ in range(30):
        ours, theirs = new_game(f"custom:{CONNECT_FOUR}"), game.new_initial_state()
        while not theirs.is_terminal():
            assert sorted(move % 7 for move in ours.legal_moves()) == theirs.legal_actions()
            ours.play(move := rng.choice(ours.legal_moves()))
            theirs.apply_action(move % 7)
        assert (
            ours.outcome().winner == {1: Side.FIRST, -1: Side.SECOND, 0: None}[theirs.returns()[0]]
        )


@pytest.mark.parametrize("path", [NIM, CONNECT_FOUR], ids=lambda path: path.stem)
def test_the_examples_are_short_and_pass_the_check(path):
    assert len(path.read_text().splitlines()) < 60
    assert sum(check_game(path).values()) == 100


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(CustomGame)", "", "no subclass"),
        ("else side.other", "else 1", "winner must return a Side"),
        ("[cell for", "[cell + 99 for", "a move must be from 0 to 15"),
        ("[cell for", "[(cell, 0) for", r"row \* cols \+ column, not \(0, 0\)"),
        ("[Cell.EMPTY] * (end - move)", "[]", "a list of 15 values"),
        ("board[move:end] =", "return", "return nothing"),
        ("board[move:end] =", "_ =", "moves"),
        ("(move // self.cols + 1) * self.cols", "move + 1 + 0 / 0", r"line \d+: ZeroDivision"),
        (
            "if content]",
            "if content][__import__('random').random() < 0.2 and sum(board) > 9 :]",
            "two results",
        ),
    ],
)
def test_the_check_names_a_fault(tmp_path, old, new, cause):
    (path := tmp_path / "game.py").write_text(NIM.read_text().replace(old, new))
    with pytest.raises(PlygroundError, match=cause):
        check_game(path)


def test_a_programs_own_class_is_played_and_raises_its_own_errors():
    class Corner(CustomGame):
        def legal_moves(self, board, side):
            return [cell for cell in range(9) if not board[cell]]

        def play(self, board, side, move):
            board[move] = 1 + (side is Side.SECOND)

        def winner(self, board, side):
            return (None, *Side)[board[8]]

    score = plyground.match(Corner, "alphabeta:depth=2", lambda at: at.legal_moves()[0], games=1)
    assert score.wins == 1

    class Broken(Corner):
        def evaluate(self, board, side):
            raise KeyError

    with pytest.raises(KeyError):
        new_player("alphabeta:depth=1").think(new_game(Broken))


def test_a_record_never_runs_a_file(tmp_path):
    (game := tmp_path / "game.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    record = tmp_path / "game.plyg"
    record.write_text(f"plyground record 1\ngame: custom:{game}\nmoves: a1\n")
    with pytest.raises(plyground.RecordError, match="is a program"):
        plyground.read(record)
    assert not (tmp_path / "ran").exists()
