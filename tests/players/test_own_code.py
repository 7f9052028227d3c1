"""A user's evaluation and playouts, as functions and as files."""

import random
from xml.etree import ElementTree

import pytest

from plyground import Cell, PlygroundError, Side, StopFlag, new_game, new_player
from plyground.errors import ForfeitError
from plyground.games import GAMES
from plyground.system.paths import ASSETS

MOBILITY = ASSETS / "examples/evaluation.py"


def mobility(position):
    return len(position.moves_of(Side.FIRST)) - len(position.moves_of(Side.SECOND))


def after_random_moves(game, count, seed):
    position, rng = new_game(game), random.Random(seed)
    while len(position.moves) < count and position.to_move:
        position.play(rng.choice(position.legal_moves()))
    return position


@pytest.mark.parametrize("variant", ["queen", "crater", "knight"])
@pytest.mark.parametrize("search", ["minimax:depth=3", "alphabeta:depth=4,plain=true"])
def test_the_textbook_evaluation_written_in_python_searches_the_same_tree(variant, search):
    players = new_player(search), new_player(search, evaluate=mobility)
    for seed in range(5):
        position = after_random_moves(f"isolation:variant={variant},rows=6", 2 + seed, seed)
        if position.to_move:
            ours, theirs = (each.think(position) for each in players)
            assert (ours.move, ours.nodes) == (theirs.move, theirs.nodes)
            assert ours.value == pytest.approx(theirs.value)


def test_a_file_searches_as_its_function_does_and_is_read_again(tmp_path):
    (path := tmp_path / "평가.py").write_bytes(MOBILITY.read_bytes())
    position, search = new_game("isolation", "c3 a1"), "alphabeta:depth=3,plain=true"
    player = new_player(f"{search},eval={path}")
    hosted, direct = player.think(position), new_player(search, evaluate=mobility).think(position)
    assert (hosted.move, hosted.nodes, hosted.value) == (direct.move, direct.nodes, direct.value)
    path.write_text("def evaluate(position): return 0")
    assert player.think(position).value == 0 != direct.value


def test_mcts_follows_an_evaluation_and_a_playout_policy():
    position = new_game("tictactoe:rows=5,cols=5,k=5")
    liking = new_player("mcts:sims=300", 1, evaluate=lambda at: 99 * (at.cells()[3] == Cell.FIRST))
    assert liking.think(position).move == 3
    asked = []
    lowest = new_player(
        "mcts:sims=1,plain=true", 1, playout=lambda at: asked.append(at) or at.legal_moves()[0]
    )
    lowest.think(position)
    assert [len(at.moves) for at in asked] == list(range(1, len(asked) + 1))
    assert list(asked[-1].moves[1:]) == sorted(asked[-1].moves[1:])


@pytest.mark.parametrize(
    ("key", "source", "cause"),
    [
        ("eval", "def evaluate(at): return 1 / 0", "line 1: ZeroDivisionError"),
        ("eval", "def evaluate(at): pass", "NoneType, not a number"),
        ("eval", "x = 1", "no function evaluate"),
        ("eval", "import os\ndef evaluate(at): os.abort()", "own.py"),
        ("eval", "def evaluate(at):\n  while True: pass", "did not answer"),
        ("playout", "def choose_move(at): return 99", "not a move"),
    ],
)
def test_a_fault_in_a_file_forfeits(tmp_path, monkeypatch, key, source, cause):
    monkeypatch.setenv("PLYGROUND_PATIENCE", "0.5" if "while" in source else "30")
    (path := tmp_path / "own.py").write_text(source)
    with pytest.raises(ForfeitError, match=cause):
        new_player(f"mcts:sims=20,{key}={path}").think(new_game("tictactoe"))


def test_a_function_raises_its_own_error_and_a_files_search_can_be_stopped():
    with pytest.raises(ZeroDivisionError):
        new_player("alphabeta:depth=2", evaluate=lambda at: 1 / 0).think(new_game("othello"))
    position, stop = new_game("othello"), StopFlag()
    player = new_player(f"alphabeta:time=600,eval={MOBILITY}")
    result = player.think(position, stop=stop, progress=lambda _: stop.set())
    assert result.move in position.legal_moves()
    with pytest.raises(PlygroundError, match="minimax, alphabeta or mcts"):
        new_player("random", evaluate=mobility)


@pytest.mark.parametrize("game", GAMES)
def test_a_position_shows_its_pieces_its_array_and_a_picture(game):
    position = after_random_moves(game, 4, 1)
    assert position.moves_of(position.to_move) == position.legal_moves()
    assert position.array().shape == (position.rows, position.cols)
    for side in Side:
        held = (position.array().ravel() == Cell.of(side)).nonzero()[0]
        assert position.pieces(side) == [*held] != []
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("game", ["go", "tictactoe", "gomoku"])
def test_the_waiting_side_has_the_same_free_points(game):
    position = after_random_moves(game, 4, 1)
    waiting = position.moves_of(position.to_move.other)
    assert waiting == position.legal_moves()


def test_the_waiting_side_in_othello_has_the_moves_of_that_board_on_its_turn():
    position = after_random_moves("othello", 21, 3)
    board = "".join("-XO"[each] for each in position.cells())
    for side, letter in zip(Side, "XO", strict=True):
        assert (
            position.moves_of(side) == new_game("othello", board=f"{board} {letter}").legal_moves()
        )


def test_an_evaluation_may_keep_or_change_the_position_that_it_gets():
    kept, seen = [], []

    def meddle(position):
        seen.append(position.moves)
        if len(seen) % 3 == 0:
            kept.append((position, position.moves))
        elif len(seen) % 3 == 1:
            position.undo()
            position.play(position.legal_moves()[-1])
        return 0

    new_player("minimax:depth=2", evaluate=meddle).think(new_game("tictactoe"))
    assert seen == [[a, b] for a in range(9) for b in range(9) if a != b]
    assert all(position.moves == moves for position, moves in kept)
