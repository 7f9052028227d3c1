"""Plays seeded random games in step with OpenSpiel, and compares every ply."""

import random

import pytest

from plyground import Cell, Illegal, Position, Side, new_game
from plyground.games.knowledge import sensible_moves

pyspiel = pytest.importorskip("pyspiel")

SYMBOLS = dict.fromkeys("+-.", Cell.EMPTY) | {"x": Cell.FIRST, "o": Cell.SECOND}


def their_cells(state) -> bytes:
    """Reads the board out of OpenSpiel's picture of it, which has headings in Go and Othello."""
    lines = str(state).lower().splitlines()
    rows = [line for line in lines if line.strip()[:1].isdigit()] or lines
    return bytes(SYMBOLS[symbol] for row in rows for symbol in row if symbol in SYMBOLS)


def assert_same(position: Position, state, legal: list[int]) -> None:
    assert their_cells(state) == position.cells()
    assert sorted(legal) == state.legal_actions()
    if position.to_move:
        assert list(Side)[state.current_player()] is position.to_move
    else:
        winner = position.raw_outcome().winner
        assert state.returns()[0] == (winner.sign if winner else 0)


@pytest.mark.parametrize(
    ("spec", "theirs", "games"),
    [
        ("othello", "othello", 100),
        ("tictactoe", "tic_tac_toe", 200),
        ("tictactoe:rows=3,cols=4", "mnk(m=4,n=3,k=3)", 100),
        ("tictactoe:rows=7,cols=5,k=4", "mnk(m=5,n=7,k=4)", 50),
        ("tictactoe:rows=15,cols=15,k=5", "mnk(m=15,n=15,k=5)", 10),
    ],
)
def test_games_whose_moves_are_numbered_alike(spec, theirs, games):
    chance = random.Random(1)
    for _ in range(games):
        position, state = new_game(spec), pyspiel.load_game(theirs).new_initial_state()
        while legal := position.legal_moves():
            assert_same(position, state, legal)
            move = chance.choice(legal)
            position.play(move)
            state.apply_action(move)
        assert_same(position, state, [])


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize(
    ("size", "komi", "games"), [(5, 0.0, 150), (6, -2.5, 40), (9, 7.5, 30), (19, 7.5, 2)]
)
def test_go(rules, size, komi, games):
    def action(move: int) -> int:
        row, col = divmod(move, size)
        return move if move == size * size else (size - 1 - row) * size + col

    chance = random.Random(size)
    their_game = pyspiel.load_game("go", {"board_size": size, "komi": komi})
    scored = 0
    for _ in range(games):
        position = new_game(f"go:size={size},komi={komi},rules={rules}")
        state, boards = their_game.new_initial_state(), {position.cells()}
        while position.to_move:
            # OpenSpiel allows a repetition, and calls it a draw.
            repeating = [m for m in range(size**2) if position.why_illegal(m) is Illegal.SUPERKO]
            assert all(their_cells(state.child(action(m))) in boards for m in repeating)
            assert_same(position, state, [action(m) for m in position.legal_moves() + repeating])
            move = chance.choice(sensible_moves(position))
            position.play(move)
            state.apply_action(action(move))
            if move != position.pass_move and position.cells() in boards:
                assert rules != "chinese"
                break
            if len(position.moves) == 2 * size * size:  # where OpenSpiel ends every game
                break
            boards.add(position.cells())
        else:
            assert_same(position, state, [])
            scored += 1
    assert scored >= games / 2
