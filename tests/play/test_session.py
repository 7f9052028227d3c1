import pytest

from plyground.errors import RatingsError
from plyground.games import Side, level_set_of, new_game
from plyground.play.matches.match import play_series
from plyground.play.matches.series import Series
from plyground.play.session import DELAYS_BETWEEN_GAMES, Session
from plyground.rating.store import RatingStore
from plyground.records.tree import GameTree
from tests.play.helpers import play, run


@pytest.fixture
def ratings(tmp_path):
    return RatingStore(tmp_path)


@pytest.fixture
def begin(tasks, ratings):
    def begin_(game, a, b, moves="", games=1):
        return Session(new_game(game, moves), a, b, tasks, games, 1, ratings)

    return begin_


def players(session):
    return list(map(str, session.controller.lineup.specs.values()))


def finish_game(session):
    session.controller.paused = False
    run(session.controller)
    session.update(0)


def test_a_seeded_series_has_the_results_of_a_match_forced_passes_included(begin):
    session, series = (
        begin("othello:size=4", "random", "random", games=40),
        Series(new_game("othello:size=4"), 40, seed=1),
    )
    run(session)
    play_series(series, "random", "random")
    assert (session.is_over, session.series.results) == (True, series.results)


def test_a_finished_game_stays_for_a_while_and_then_the_sides_change(begin):
    session = begin("tictactoe", "random", "minimax:depth=1", games=2)
    session.controller.move_delay = 2
    finish_game(session)
    session.update(2 * DELAYS_BETWEEN_GAMES - 0.01)
    assert (session.pairing.index, len(session.series.results)) == (0, 1)
    session.update(2 * DELAYS_BETWEEN_GAMES)
    assert (players(session), session.controller.move_delay) == (["minimax:depth=1", "random"], 2)


def test_a_step_after_a_finished_game_starts_the_next_paused(begin):
    session = begin("tictactoe", "random", "random", games=2)
    finish_game(session)
    session.step()
    run(session)
    assert (session.pairing.index, session.controller.result) == (1, None)


def test_an_undone_result_leaves_the_score_and_the_machines_play_the_next_game(begin):
    session = begin("othello", "random", "random", games=2)
    session.controller.take_over()
    session.controller.resign()
    run(session)
    assert (len(session.series.results), session.pairing.index) == (1, 0)
    session.controller.undo()
    run(session)
    assert session.series.results == []
    session.controller.resign()
    session.next_game()
    assert (len(session.series.results), players(session)) == (1, ["random", "random"])


@pytest.mark.parametrize(("moves", "again"), [("b2", [4]), ("a1 a2 b1 b2 c1", [])])
def test_a_rematch_swaps_the_sides_and_starts_where_there_is_play(begin, moves, again):
    rematch = begin("tictactoe", "human", "random", moves).rematch()
    assert (players(rematch), rematch.controller.position.moves) == (["random", "human"], again)


def rated_games(ratings, game="tictactoe"):
    return ratings.history(level_set_of(new_game(game))).results


def test_a_loss_is_rated_once_whatever_happens_after_it(begin, ratings):
    session = begin("tictactoe", "human", "adaptive")
    rated, controller = session.rated_game, session.controller
    assert players(session) == ["human", f"level:{rated.level}"]
    assert (rated.update(7), ratings.is_open(7)) == (False, True)
    controller.resign()
    assert (rated.update(7), ratings.is_open(7), rated.gain < 0) == (True, False, True)
    controller.undo()
    controller.resign()
    assert (rated.update(7), rated.is_void) == (False, False)
    assert [(each.level, each.points) for each in rated_games(ratings)] == [(rated.level, 0)]


def test_a_rematch_against_adaptive_is_rated_from_the_other_side(begin):
    assert begin("tictactoe", "human", "adaptive").rematch().rated_game.side is Side.SECOND


@pytest.mark.parametrize(
    ("use", "is_help"),
    [
        (lambda controller: controller.undo(), True),
        (lambda controller: controller.ask_hint(), True),
        (lambda controller: (controller.seek(0), controller.play(0)), True),
        (lambda controller: (controller.seek(1), controller.play_on()), True),
        (lambda controller: controller.seek(0), False),
    ],
    ids=["undo", "hint", "another move", "another reply", "a look back"],
)
def test_help_voids_a_rated_game(begin, ratings, use, is_help):
    session = begin("tictactoe", "human", "adaptive")
    play(session.controller, "b2")
    use(session.controller)
    assert session.rated_game.update(7) == is_help != ratings.is_open(7)
    session.controller.seek(9)
    session.controller.resign()
    session.rated_game.update(7)
    assert len(rated_games(ratings)) == (not is_help)


def test_only_a_fresh_even_game_against_adaptive_is_rated(begin, tasks, ratings):
    assert begin("tictactoe", "human", "level:3").rated_game is None
    assert begin("tictactoe", "human", "adaptive", "b2").rated_game is None
    assert begin("go:handicap=2", "human", "adaptive").rated_game.is_void
    studied = GameTree.from_position(new_game("tictactoe", "b2"))
    studied.seek(0)
    assert Session(studied.fork(), "human", "adaptive", tasks, ratings=ratings).rated_game is None


def test_damaged_ratings_raise_once_and_are_left_as_they_are(begin, ratings):
    session = begin("tictactoe", "human", "adaptive")
    ratings.path.write_text("damaged")
    session.controller.resign()
    with pytest.raises(RatingsError, match="damaged"):
        session.rated_game.update(None)
    assert (session.rated_game.update(None), session.rated_game.is_void) == (False, True)
    assert ratings.path.read_text() == "damaged"
