"""Holds every game and variant to the Position contract."""

import contextlib
import copy
import pickle
import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground import Cell, Illegal, IllegalMoveError, NotationError, PlygroundError, Position
from plyground.games import GAMES, new_game, parse_game
from plyground.games.knowledge import features, moves_left, observe, playout, sensible_moves
from plyground.games.rng import Rng
from tests.games.samples import VARIANTS, random_game, random_positions

each_variant = pytest.mark.parametrize("spec", VARIANTS)
SEEDS = range(3)
MAX_EVALUATION = 100_000


def state(position: Position) -> tuple[object, ...]:
    return (
        position.cells(),
        position.key,
        position.to_move,
        position.moves,
        position.legal_moves(),
        sensible_moves(position),
        position.outcome(),
        position.counts(),
        position.evaluation(),
        position.winning_cells(),
    )


def test_every_game_has_a_variant_here():
    assert {parse_game(spec).name for spec in VARIANTS} == set(GAMES)


@each_variant
def test_undo_restores_every_earlier_state(spec):
    for seed in SEEDS:
        seen = [(position, state(position)) for position in random_game(spec, seed)]
        position, _ = seen.pop()
        for _, before in reversed(seen):
            last = position.moves[-1]
            assert position.undo() == last
            assert state(position) == before
        with pytest.raises(PlygroundError, match="no move to undo"):
            position.undo()


@each_variant
def test_a_walk_with_undos_ends_where_its_moves_lead(spec):
    chance = random.Random(1)
    position = new_game(spec)
    for step in range(600):
        if not position.to_move or (position.moves and chance.random() < 0.3):
            position.undo()
        else:
            position.play(chance.choice(position.legal_moves()))
        if step % 20 == 0:
            replayed = new_game(spec, " ".join(map(position.format_move, position.moves)))
            assert state(position) == state(replayed)


@each_variant
def test_exactly_the_legal_moves_can_be_played(spec):
    for position in random_positions(spec, 8):
        before, legal = state(position), position.legal_moves()
        for move in range(-1, position.pass_move + 2):
            reason = position.why_illegal(move)
            assert (reason is None) == (move in legal)
            if reason is None:
                position.play(move)
                position.undo()
            else:
                with pytest.raises(IllegalMoveError) as caught:
                    position.play(move)
                assert caught.value.reason is reason
        assert state(position) == before


@each_variant
def test_sides_alternate_until_there_is_an_outcome_and_no_move(spec):
    for seed in SEEDS:
        previous = None
        for position in random_game(spec, seed):
            legal, sensible = position.legal_moves(), sensible_moves(position)
            assert legal == sorted(set(legal))
            assert set(sensible) <= set(legal)
            assert bool(legal) == bool(sensible) == bool(position.to_move)
            assert bool(legal) == (position.outcome() is None)
            assert position.to_move is not previous
            assert abs(position.evaluation()) <= MAX_EVALUATION
            assert len(position.cells()) == position.rows * position.cols == position.pass_move
            assert set(position.cells()) <= set(Cell)
            previous = position.to_move
        assert position.why_illegal(0) is Illegal.GAME_OVER
        outcome = position.outcome()
        if outcome.margin is not None:
            sign = outcome.winner.sign if outcome.winner else 0
            assert (outcome.margin > 0) - (outcome.margin < 0) == sign


@each_variant
def test_keys_tell_positions_apart(spec):
    boards = {}
    for seed in range(6):
        for position in random_game(spec, seed):
            if position.to_move:
                board = (position.cells(), position.to_move)
                assert boards.setdefault(position.key, board) == board


@pytest.mark.parametrize(
    ("spec", "one_way", "another"),
    [
        ("go", "C3 G7 E5", "E5 G7 C3"),
        ("othello", "f5 f6 e6", "e6 f6 f5"),
        ("isolation", "a1 e5 b1 e4 b2", "b1 e5 a1 e4 b2"),
        ("tictactoe", "a1 b2 c1", "c1 b2 a1"),
    ],
)
def test_a_transposition_has_the_same_key(spec, one_way, another):
    assert new_game(spec, one_way).key == new_game(spec, another).key


@each_variant
@pytest.mark.parametrize(
    "duplicate",
    [
        Position.copy,
        copy.copy,
        copy.deepcopy,
        lambda position: pickle.loads(pickle.dumps(position)),
    ],
    ids=["method", "copy", "deepcopy", "pickle"],
)
def test_a_copy_is_equal_and_independent(spec, duplicate):
    for position in random_positions(spec, 2):
        before = state(position)
        twin = duplicate(position)
        assert (twin.spec, state(twin)) == (position.spec, before)
        twin.play(twin.legal_moves()[0])
        while twin.moves:
            twin.undo()
        assert state(twin) == state(new_game(spec))
        assert state(position) == before


@each_variant
def test_text_round_trips(spec):
    position = new_game(spec)
    assert state(new_game(position.spec)) == state(position)
    for move in range(position.pass_move + 1):
        text = position.format_move(move)
        assert position.parse_move(text.upper()) == position.parse_move(text.lower()) == move
    assert len(str(position).splitlines()) == position.rows + 1


@each_variant
def test_a_playout_is_a_game_and_leaves_the_position_alone(spec):
    finished = 0
    for seed, position in enumerate(random_positions(spec, 12)):
        before = state(position)
        moves, winner = playout(position, Rng(seed))
        assert state(position) == before
        assert playout(position, Rng(seed)) == (moves, winner)
        for move in moves:
            # A Go playout knows simple ko only, so it may run into a repetition.
            if position.why_illegal(move) in (Illegal.SUPERKO, Illegal.GAME_OVER):
                assert spec.startswith("go")
                break
            position.play(move)
        else:
            assert position.raw_outcome().winner is winner
            finished += 1
    assert finished >= 9


ANYTHING = st.one_of(
    st.integers(-3, 400),
    st.integers(),
    st.just(10**5000),
    st.floats(),
    st.text(max_size=4),
    st.binary(max_size=2),
    st.none(),
    st.just([]),
)


@pytest.mark.parametrize("name", GAMES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(arguments=st.lists(ANYTHING, max_size=8))
def test_no_argument_does_worse_than_raise(name, arguments):
    position = new_game(name)
    for argument in arguments:
        for method in ("play", "why_illegal", "format_move", "parse_move"):
            with contextlib.suppress(PlygroundError, TypeError):
                getattr(position, method)(argument)
        for function in (sensible_moves, moves_left, features, observe, partial(playout, position)):
            with contextlib.suppress(PlygroundError, TypeError):
                function(argument)
    assert state(position) == state(position.copy())


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("text", ["", "a", "1", "a0", "z1", "a99", "a-1", "a 1", "a１", "passs"])
def test_text_that_is_no_move_names_the_cells(name, text):
    with pytest.raises(NotationError, match=r"is not a move; the cells are [aA]1 to"):
        new_game(name).parse_move(text)
