"""When the searches pass, play on and resign in Go."""

from copy import copy

import pytest

from plyground import Cell, Side, StopFlag, new_game, new_player
from plyground.games.go import GAME
from plyground.games.go.goban import Goban
from plyground.games.knowledge import knowledge_of
from tests.games.go_boards import FINISHED, SEKI, drawn, play
from tests.games.samples import random_game

SEARCHES = (
    "minimax:depth=1",
    "minimax:depth=2",
    "alphabeta:depth=3",
    "mcts:sims=1",
    "mcts:sims=300",
)

OPEN_BORDER = """
    . . . . X O . . .
    . . . X X O . O .
    X X X . X O O . .
    . . X X X O . O .
    . X . . . O O . .
    . . X . X O . O O
    . X . X X O O . .
    . . X . X O . O .
    . . . . X O . . .
"""
VITAL_POINT = """
    . . . O X . X O .
    O O O O X . X O .
    X X X X X . X O O
    . . . . X X X O .
    . X X . X O O O .
    . . . X X O . . O
    . X . . X O O O .
    . . X X X O . . .
    . . . . X O . O .
"""
OPEN_KO = """
    . . . X O . O . .
    . . . X X O O O .
    X X X . X O . . .
    . . X X X O . O .
    . X . . X O O . .
    . . X . X O . O O
    . X . X X O O . .
    . . X . X O . O .
    . . . . X O . . .
"""
LOPSIDED = """
    . X O . . O . . .
    . X O . O . . O .
    X X O O . O O . .
    . X . O . . . O .
    X X O O O . O . .
    . X O . . O . O O
    X X O . O . O . .
    . X O O . O . O .
    . X O . . . . . .
"""


def answer(player, position):
    return position.format_move(new_player(player, seed=1).think(position).move)


def after_many_moves(komi):
    """The sides have built walls on the E and F columns, and left a neutral point at F9."""
    black = "E1 E2 E3 E4 E5 E6 E7 E8 E9 C1 C2 C3 C4 C5 C6 C7 C8 C9"
    white = "F1 F2 F3 F4 F5 F6 F7 F8 G8 G9 H7 H6 H5 H4 H3 H2 H1 J5"
    moves = (move for pair in zip(black.split(), white.split(), strict=True) for move in pair)
    return new_game(f"go:komi={komi}", " ".join(moves))


@pytest.mark.parametrize("player", [*SEARCHES, "mcts", "alphabeta", "minimax"])
@pytest.mark.parametrize("chinese", [True, False])
@pytest.mark.parametrize("picture", [FINISHED, SEKI], ids=["dead stones", "seki"])
def test_winner_and_loser_both_pass_when_nothing_is_left(player, chinese, picture):
    position = drawn(picture, rules="chinese" if chinese else "japanese", komi=0.5)
    values = {}
    while side := position.to_move:
        result = new_player(player, seed=1).think(position)
        assert position.format_move(result.move) == "pass"
        values[side] = result.value
        position.play(result.move)
    winner = position.outcome().winner
    assert values == {winner: 1, winner.other: -1}


@pytest.mark.parametrize("player", SEARCHES)
@pytest.mark.parametrize("chinese", [True, False])
@pytest.mark.parametrize("komi", [-40, 40])
@pytest.mark.parametrize(
    ("picture", "side", "moves"),
    [
        (OPEN_BORDER, Side.FIRST, {"E5", "D5"}),
        (VITAL_POINT, Side.FIRST, {"B9"}),
        (VITAL_POINT, Side.SECOND, {"B9"}),
        (OPEN_KO, Side.FIRST, {"F9"}),
        (OPEN_KO, Side.SECOND, {"F9"}),
    ],
    ids=["close a border", "kill", "live", "take a ko", "fill a ko"],
)
def test_a_pass_is_not_returned_while_something_is_open(
    player, chinese, komi, picture, side, moves
):
    position = drawn(
        picture,
        rules="chinese" if chinese else "japanese",
        komi=komi,
        white_starts=side is Side.FIRST,
    )
    assert answer(player, play(position, "pass")) in moves


@pytest.mark.parametrize("player", SEARCHES)
@pytest.mark.parametrize("moves", ["pass", "E5 pass", "E5 C3 pass"])
def test_an_early_pass_does_not_end_the_game(player, moves):
    assert answer(player, new_game("go", moves)) != "pass"


@pytest.mark.parametrize("player", SEARCHES)
def test_a_neutral_point_is_filled_only_where_it_counts(player):
    answers = [
        answer(
            player,
            play(
                drawn(LOPSIDED, rules="chinese" if chinese else "japanese", white_starts=True),
                "pass",
            ),
        )
        for chinese in (True, False)
    ]
    assert answers == ["C6", "pass"]


@pytest.mark.parametrize("player", SEARCHES)
def test_only_a_hopeless_game_is_resigned(player):
    def resigns(position):
        result = new_player(player, seed=1).think(position)
        assert result.move in position.legal_moves()
        return result.resign

    # Black leads by 9 or 11 on the board.
    assert [resigns(after_many_moves(komi)) for komi in (0.5, 13.5, 60)] == [False, False, True]
    assert not resigns(new_game("go:komi=60"))
    assert not resigns(new_game("go:handicap=9"))


@pytest.mark.parametrize("player", ["alphabeta:depth=1,plain=true", "mcts:sims=200,plain=true"])
def test_the_textbook_forms_weigh_every_move_and_never_resign(player):
    for position in (drawn(FINISHED), after_many_moves(60)):
        result = new_player(player, seed=1).think(position)
        assert {each.move for each in result.candidates} == set(position.legal_moves())
        assert not result.resign


def test_the_advice_stops_when_its_time_is_up():
    position = drawn(VITAL_POINT)
    advice = knowledge_of(position).advice
    hurried, full = advice(position, lambda: False), advice(position, lambda: True)
    assert 0 < 5 * hurried.playouts < full.playouts
    assert position.parse_move("B9") in hurried.moves


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "mcts"])
def test_a_search_that_is_stopped_at_once_does_not_pass_on_an_open_border(name):
    stop, position = StopFlag(), drawn(OPEN_BORDER)
    stop.set()
    move = new_player(f"{name}:time=86400", seed=1).think(position, stop=stop).move
    assert move in set(position.legal_moves()) - {position.pass_move}


@pytest.mark.parametrize("player", ["minimax:depth=1", "alphabeta:depth=2", "mcts:sims=200"])
@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp-taylor"])
def test_a_whole_game_ends_with_closed_borders_and_unfilled_territory(player, rules):
    position, machine = new_game(f"go:size=7,rules={rules}"), new_player(player, seed=1)
    while position.to_move and len(position.moves) < 2 * position.pass_move:
        position.play(machine.think(position).move)
    assert GAME.scorer.is_due(position)
    living = Goban(7, position.cells()).without(GAME.scorer.propose(position))
    assert all(len(space) <= 2 for space in living.components(living.neutral))
    assert any(len(space) > 1 for space in living.spaces)


def test_a_legal_suicide_is_never_advised():
    for seed in range(8):
        for position in list(map(copy, random_game("go:size=5,rules=nz", seed)))[15:-1:3]:
            advice, goban = (
                knowledge_of(position).advice(position, lambda: True),
                position.sheet().goban,
            )
            stones = set(advice.moves if advice else ()) - {position.pass_move}
            assert not any(goban.is_suicide(move, Cell.of(position.to_move)) for move in stones)
