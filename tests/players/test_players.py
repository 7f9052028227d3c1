from collections import Counter
from dataclasses import replace

import pytest

from plyground import PlygroundError, Side, SpecError, new_game, new_player
from plyground.players import PLAYERS, parse_player
from tests.games.samples import VARIANTS, random_positions

MACHINES = (
    "random",
    "minimax:depth=2",
    "alphabeta:depth=2,plain=true",
    "alphabeta:depth=3",
    "mcts:sims=100,plain=true",
    "mcts:sims=100",
)


def results(game: str, a: str, b: str, games: int) -> Counter:
    """A's wins (1), draws (0) and losses (-1), with sides alternating."""
    tally = Counter()
    for seed in range(games):
        side = list(Side)[seed % 2]
        players = {side: new_player(a, seed), side.other: new_player(b, seed + games)}
        position = new_game(game)
        while position.to_move:
            position.play(players[position.to_move].think(position).move)
        winner = position.outcome().winner
        tally[side.sign * winner.sign if winner else 0] += 1
    return tally


def test_the_players_in_the_order_of_the_menu():
    assert list(PLAYERS) == [
        "human",
        "level",
        "adaptive",
        "random",
        "minimax",
        "alphabeta",
        "mcts",
        "gtp",
        "bot",
    ]


@pytest.mark.parametrize("player", MACHINES)
@pytest.mark.parametrize("spec", VARIANTS)
def test_every_player_answers_in_every_game_and_repeats_with_a_seed(player, spec):
    for position in random_positions(spec, 2):
        key, moves = position.key, position.moves
        result = new_player(player, seed=7).think(position)
        again = new_player(player, seed=7).think(position)
        assert replace(again, seconds=result.seconds) == result
        assert (position.key, position.moves) == (key, moves)
        assert result.move in position.legal_moves()

        values = [result.value, *(each.value for each in result.candidates)]
        assert all(-1 <= value <= 1 for value in values)
        for best in result.candidates[:1]:
            assert (best.move, best.value) == (result.move, result.value)
        for each in result.candidates[:5]:
            line = position.copy()
            for move in (each.move, *each.line):
                line.play(move)


@pytest.mark.parametrize("player", ["random", "alphabeta:depth=2", "mcts:sims=100"])
def test_other_seeds_give_other_games(player):
    assert len({new_player(player, seed).think(new_game("othello")).move for seed in range(9)}) > 1


@pytest.mark.parametrize(
    "game", ["go:size=7", "othello", "isolation:rows=7,cols=7", "tictactoe:rows=7,cols=7,k=4"]
)
@pytest.mark.parametrize("player", ["alphabeta:depth=3", "mcts:sims=300,model=none"])
def test_a_search_beats_chance(game, player):
    assert results(game, player, "random", 10)[1] >= 9


def test_plain_mcts_never_loses_to_chance_at_tictactoe():
    assert results("tictactoe", "mcts:sims=2000,plain=true", "random", 200)[-1] == 0


@pytest.mark.parametrize("player", ["mcts:sims=30", "mcts:sims=300,model=none"])
def test_at_go_the_default_mcts_beats_the_plain_one(player):
    assert results("go:size=7", player, "mcts:sims=300,plain=true", 10)[1] >= 9


def time_given(spec):
    """The time limit that the player's search gets."""
    player = new_player(spec)
    player.search = lambda position, limits, **options: limits.time
    return player.think(new_game("isolation"))


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "mcts"])
def test_with_no_limit_given_the_time_is_under_a_second(name):
    assert 0.5 < time_given(name) < 1


def test_a_limit_replaces_the_default_time():
    assert time_given("mcts:sims=5") is time_given("minimax:depth=5") is None
    assert new_player("mcts:sims=5,time=600").think(new_game("go")).nodes == 5


def test_a_forced_move_takes_little_time():
    position = new_game("othello", "c4 c3 c2 b2 e6 c1 a1 a3")
    assert new_player("mcts:time=86400").think(position).move == position.pass_move


@pytest.mark.parametrize("player", MACHINES)
def test_a_player_needs_a_game_that_is_going_on(player):
    with pytest.raises(PlygroundError, match="the game is over"):
        new_player(player).think(new_game("go", "pass pass"))
    with pytest.raises(TypeError, match="expected a Position"):
        new_player(player).think(None)


def test_a_parsed_spec_makes_a_player_and_is_checked_again():
    spec = parse_player("mcts:threads=1,model=none,sims=9")
    assert new_player(spec).think(new_game("go")).nodes == 9
    with pytest.raises(SpecError, match="sims must be"):
        new_player(spec.replace(sims=0))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("human", "human plays only in the window; choose from level, adaptive"),
        ("best", "unknown player 'best'; choose from human, level"),
        ("random:depth=2", "random has no key 'depth'; it takes none"),
        ("minimax:depth=0", "depth must be a whole number from 1 to 255"),
        ("mcts:time=0", "time must be a number from 0.001"),
        ("mcts:threads=0", "threads must be a whole number from 1 to 64"),
        ("alphabeta:threads=2,plain=true", "the textbook form, plain=true, has only one thread"),
        ("gtp", "gtp needs a command"),
        ("gtp:'gnugo", "the command cannot be read: no closing quotation"),
        ("gtp:a\nb", "the command must be one line of text"),
    ],
)
def test_a_bad_spec_names_the_cause(spec, cause):
    with pytest.raises(SpecError, match=cause):
        new_player(spec)
