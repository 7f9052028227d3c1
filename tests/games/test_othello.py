import random
from array import array
from dataclasses import replace

import pytest

from plyground import (
    Cell,
    Illegal,
    IllegalMoveError,
    NotationError,
    Outcome,
    Side,
    new_game,
    search,
)
from plyground.games.knowledge import features, knowledge_of, moves_left
from plyground.games.othello import GAME, knowledge
from plyground.games.othello import position as rules
from plyground.models.choice import shipped
from plyground.models.patterns import PatternEvaluator
from plyground.search.perft import perft
from tests.games.samples import names, random_game

BEFORE_A_PASS = "c4 c3 c2 b2 e6 c1 a1 a3"
START = "-" * 27 + "OX------XO" + "-" * 27


def test_perft():
    expected = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056]
    assert [perft(new_game("othello"), depth) for depth in range(1, 11)] == expected


def test_a_side_with_no_move_passes_and_the_game_goes_on():
    position = new_game("othello", BEFORE_A_PASS)
    assert position.legal_moves() == [position.pass_move]
    position.play(position.pass_move)
    assert names(position, position.legal_moves()) == {"c5", "f6"}


def test_a_forced_pass_may_be_left_out_of_written_moves():
    written = new_game("othello", BEFORE_A_PASS + " pass c5")
    assert new_game("othello", BEFORE_A_PASS + " c5").moves == written.moves


def test_empty_squares_count_for_the_winner():
    position = new_game("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert (position.outcome(), position.counts()) == (Outcome(Side.FIRST, 64), (13, 0))


@pytest.mark.parametrize(
    ("move", "reason"),
    [("a1", Illegal.FLIPS_NOTHING), ("d4", Illegal.OCCUPIED), ("pass", Illegal.NO_PASS)],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=f"move 1: {move} is illegal: {reason}"):
        new_game("othello", move)


def test_a_board_can_be_written_out():
    assert new_game("othello", board=f"{START} X").key == new_game("othello").key
    position = new_game("othello", "e3", board=f"{START.lower()} o;")
    assert position.counts() == (1, 4)
    assert position.copy().cells() == position.cells()
    assert new_game("othello", board="-" * 64 + " X").outcome() == Outcome(None, 0)


@pytest.mark.parametrize(
    ("board", "cause"),
    [(START, "64 symbols in all"), (f"{START} -", "ends with -"), (f"{START} B", "has 'B'")],
)
def test_a_bad_board_names_the_cause(board, cause):
    with pytest.raises(NotationError, match=cause):
        new_game("othello", board=board)


def test_the_evaluation_likes_a_corner_and_dislikes_giving_one_away():
    def with_disc(square: int) -> int:
        return new_game("othello", board=f"{START[:square]}X{START[square + 1 :]} X").evaluation()

    assert with_disc(0) > new_game("othello").evaluation() == 0 > with_disc(9)


def flips(cells: bytes, size: int, move: int, own: Cell) -> set[int]:
    """The rule, by walking along each line."""
    flipped = set()
    for down, across in [(d, a) for d in (-1, 0, 1) for a in (-1, 0, 1) if d or a]:
        row, col, run = move // size + down, move % size + across, set()
        while 0 <= row < size and 0 <= col < size and cells[row * size + col] != Cell.EMPTY:
            if cells[row * size + col] == own:
                flipped |= run
                break
            run.add(row * size + col)
            row, col = row + down, col + across
    return flipped if cells[move] == Cell.EMPTY else set()


@pytest.mark.parametrize("size", [4, 6])
def test_small_boards_agree_with_a_walk_along_each_line(size):
    for seed in range(20):
        for position in random_game(f"othello:size={size}", seed):
            cells = position.cells()
            options = {
                side: {m: f for m in range(size**2) if (f := flips(cells, size, m, Cell.of(side)))}
                for side in Side
            }
            assert any(options.values()) == bool(position.to_move)
            if position.to_move:
                own = options[position.to_move]
                assert position.legal_moves() == (list(own) or [position.pass_move])
                for move, flipped in own.items():
                    position.play(move)
                    changed = {i for i, cell in enumerate(position.cells()) if cell != cells[i]}
                    assert changed == flipped | {move}
                    position.undo()


def test_the_wide_and_the_portable_kernels_agree():
    if not rules.use_avx2(True):
        pytest.skip("this processor has no AVX2")
    portable = replace(
        GAME, knowledge=knowledge.OthelloKnowledge, evaluator=knowledge.FeatureEvaluator
    )
    weights = shipped("othello-levels").weights

    def everything(game) -> list:
        seen, rng = [search.perft(game.start(game.spec()), 7)], random.Random(1)
        for size in [8, 8, 6] * 20:
            position = game.start(game.spec(size=size))
            while position.to_move:
                seen.append((position.cells(), position.legal_moves(), position.evaluation()))
                if size == 8 and len(position.moves) % 8 == 0:
                    seen.append(PatternEvaluator(position, weights).evaluate(position))
                if moves_left(position) == 11:
                    solution = search.solve(position)
                    seen.append((solution.low, solution.nodes))
                position.play(rng.choice(position.legal_moves()))
        return seen

    wide = everything(GAME)
    try:
        assert not rules.use_avx2(False)
        assert type(knowledge_of(portable.start(portable.spec()))) is not GAME.knowledge
        assert everything(portable) == wide
    finally:
        rules.use_avx2(True)


def test_patterns_that_are_updated_move_by_move_are_those_read_from_scratch():
    model, rng, position = shipped("othello-levels"), random.Random(1), new_game("othello")
    weights, size = array("h", model.weights), knowledge_of(position).feature_spec.size
    evaluator, passes = PatternEvaluator(position, model.weights), 0
    for _ in range(6000):
        if position.to_move is None:
            position = position.initial()
        elif position.moves and rng.random() < 0.3:
            position.undo()
        else:
            position.play(move := rng.choice(position.legal_moves()))
            passes += move == position.pass_move
        if position.to_move and rng.random() < 0.7:
            stage, found = features(position)
            total = sum(weights[stage * size + index] for index, _ in found)
            assert position.to_move.sign * evaluator.evaluate(position) == int(total / 8)
    assert passes
