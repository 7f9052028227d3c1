"""The compiled classes can be reached from Python, so they must survive any use."""

import pickle

import pytest

from plyground import Illegal, PlygroundError, Position, StopFlag, new_game, new_player
from plyground.games import GAMES, parse_game
from plyground.games.go.position import Go
from plyground.games.isolation.position import Isolation
from plyground.games.knowledge import knowledge_of, playout
from plyground.games.othello.position import Othello
from plyground.games.position import MAX_GAME_LENGTH
from plyground.games.rng import Rng
from plyground.games.tictactoe.position import TicTacToe
from plyground.search.mcts.tree import TreeCache
from plyground.search.perft import perft


@pytest.mark.parametrize(
    ("game", "arguments"),
    [
        (Go, (20, 7.5, True, (), (), False)),
        (Go, (-1, 7.5, True, (), (), False)),
        (Go, (9, float("nan"), True, (), (), False)),
        (Go, (9, 7.5, True, (81,), (), False)),
        (Go, (9, 7.5, True, (3,), (3,), False)),
        (Go, (9, 7.5, True, (0,), (1, 9), False)),
        (Go, (9, 7.5, True, None, (), False)),
        (Othello, (10, bytes(100), False)),
        (Othello, (8, bytes(3), False)),
        (Othello, (8, None, False)),
        (Isolation, (11, 5, "queen", ())),
        (Isolation, (5, 0, "queen", ())),
        (Isolation, (5, 5, "rook", ())),
        (TicTacToe, (16, 3, 3)),
        (TicTacToe, (3, 3, 1)),
        (TicTacToe, ()),
    ],
)
def test_a_kernel_refuses_a_board_that_it_cannot_hold(game, arguments):
    with pytest.raises((ValueError, TypeError)):
        game("spec", *arguments)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_cannot_be_left_unbuilt_or_be_built_again(name):
    position = new_game(name)
    with pytest.raises(TypeError):
        type(position).__new__(type(position))
    position.play(position.legal_moves()[0])
    position.__init__("spec", 100, 100)
    assert len(position.moves) == 1


def test_the_bare_base_class_is_a_finished_game():
    with pytest.raises(TypeError, match="new_game"):
        Position()
    bare = Position.__new__(Position)
    assert (bare.legal_moves(), bare.cells(), playout(bare, Rng(1))) == ([], b"", ([], None))
    assert bare.why_illegal(0) is Illegal.GAME_OVER
    for use in (
        bare.undo,
        bare.copy,
        lambda: perft(bare, 1),
        lambda: new_player("mcts").think(bare),
    ):
        with pytest.raises((PlygroundError, TypeError)):
            use()


def test_a_subclass_cannot_give_a_copy_something_else_to_start_from():
    class Empty(Position):
        def initial(self):
            return None

    with pytest.raises(TypeError):
        Empty.__new__(Empty).copy()


def test_only_the_stream_of_random_numbers_and_the_stop_flag_pickle_their_fields():
    position, stop = new_game("go"), StopFlag()
    stop.set()
    assert pickle.loads(pickle.dumps(stop)).is_set()
    assert pickle.loads(pickle.dumps(Rng(5))).below(1000) == Rng(5).below(1000)
    for kernel in (knowledge_of(position), position.game.evaluator(position), TreeCache()):
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(kernel)


def test_a_copy_does_not_ask_the_set_up_again():
    class Wandering:
        cell = 0

        def __index__(self):
            return self.cell

    cell = Wandering()
    positions = [
        Go(parse_game("go"), 5, 0, (cell,), (), False),
        Isolation(parse_game("isolation"), 5, 5, "queen", (cell,)),
    ]
    cell.cell = 1
    for position in positions:
        position.play(1)
        assert position.copy().cells() == position.cells()


def test_a_game_has_a_longest_length():
    # Passing only when they must, the sides fill their eyes and capture each other again and again.
    # A side that is wiped out repeats itself in the end, so a few seeds may be needed.
    for seed in range(20):
        position, rng = new_game("go:size=19"), Rng(seed)
        for _ in range(MAX_GAME_LENGTH):
            if not position.to_move:
                break
            # Guessing a legal point is far quicker than listing them all.
            guesses = (rng.below(position.pass_move) for _ in range(30))
            if (move := next((m for m in guesses if not position.why_illegal(m)), None)) is None:
                *stones, passing = position.legal_moves()
                move = stones[rng.below(len(stones))] if stones else passing
            position.play(move)
        if position.to_move:
            break
    with pytest.raises(PlygroundError, match="at most 100,000 moves"):
        position.play(position.pass_move)
    assert new_player("mcts:sims=50", 1).think(position).move in position.legal_moves()


def test_random_numbers_are_splitmix64():
    # Seed 0 scrambles to state 0, whose first output is published as 0xE220A8397B1DCDAF.
    assert Rng(0).below(2**30) == 0xE220A8397B1DCDAF >> 34


def test_random_streams_repeat_with_a_seed_and_differ_without():
    def draws(rng):
        return [rng.below(1000) for _ in range(10)]

    assert draws(Rng(-5)) == draws(Rng(-5)) != draws(Rng(5))
    assert draws(Rng(5).split()) == draws(Rng(5).split()) != draws(Rng(5))
    assert draws(Rng()) != draws(Rng())
    with pytest.raises(ValueError, match="at least 1"):
        Rng().below(0)
