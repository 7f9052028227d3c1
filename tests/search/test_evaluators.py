"""Every search with every evaluator that suits it."""

import pickle
import random
import sys
import threading
from functools import partial

import pytest

from plyground import Limits, PlygroundError, Position, StopFlag, new_game, search
from plyground.games import GAMES, Evaluator
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice, shipped
from plyground.models.loading import network_evaluator
from plyground.search.evaluators import FunctionEvaluator, PlayoutEvaluator
from plyground.search.steps import minimax_steps

BY_DEPTH = {
    "minimax": partial(search.minimax, limits=Limits(depth=2)),
    "alpha-beta": partial(search.plain_alphabeta, limits=Limits(depth=2)),
    "PVS": partial(search.pvs, limits=Limits(depth=2), rng=Rng(1)),
}
MONTE_CARLO = {
    name: partial(getattr(search, name), limits=Limits(nodes=400), rng=Rng(1))
    for name in ("uct", "rave", "puct")
}
SEARCHES = BY_DEPTH | MONTE_CARLO
each_search = pytest.mark.parametrize("run", SEARCHES.values(), ids=SEARCHES)


def othello():
    return new_game("othello", "f5 d6 c3")


@each_search
@pytest.mark.parametrize("wanted", othello().legal_moves())
def test_a_function_decides_the_move(run, wanted):
    position = othello()
    evaluator = FunctionEvaluator(position, lambda leaf: -30 if leaf.moves[3:4] == [wanted] else 30)
    assert run(position, evaluator=evaluator).move == wanted


@pytest.mark.parametrize("game", GAMES)
def test_the_textbook_evaluation_as_a_function_gives_the_same_scores(game):
    position = new_game(game)
    evaluator = FunctionEvaluator(position, Position.evaluation)
    compiled, interpreted = (
        BY_DEPTH["minimax"](position, evaluator=each).candidates for each in (None, evaluator)
    )
    assert [(c.move, c.score) for c in compiled] == [(c.move, c.score) for c in interpreted]


@each_search
def test_every_search_takes_a_games_own_evaluators_the_patterns_and_the_network(run):
    position = new_game("isolation", "c3 b1")
    cases = [
        (position, make(position))
        for make in (position.game.evaluator, position.game.tuned_evaluator)
    ]
    uneven = new_game("othello", "f5 f4 g3 g6")
    cases.append((uneven, ModelChoice().pattern_evaluator(uneven)))
    small = new_game("go", "E5")
    cases.append((small, network_evaluator(shipped("go"), small)))
    for position, evaluator in cases:
        moves = position.legal_moves()[:2]
        result = run(position, evaluator=evaluator, moves=moves)
        assert result.move in moves
        assert 0 < abs(result.value) <= 1


def test_a_network_gives_alpha_beta_its_lead():
    position = new_game("go:komi=40.5", "E5")
    evaluator = network_evaluator(shipped("go"), position)
    lead = evaluator.predict(position, 1).lead
    assert evaluator.evaluate(position) / evaluator.unit == pytest.approx(-lead, abs=0.1)
    assert search.pvs(position, Limits(depth=1), rng=Rng(1), evaluator=evaluator).value > 0.9


@pytest.mark.parametrize("run", MONTE_CARLO.values(), ids=MONTE_CARLO)
@pytest.mark.parametrize("heavy", [False, True])
def test_playouts_find_the_only_block(run, heavy):
    position = new_game("tictactoe", "a1 b2 b1")
    result = run(position, evaluator=PlayoutEvaluator(position, heavy=heavy))
    assert position.format_move(result.move) == "c1"


@pytest.mark.parametrize("run", BY_DEPTH.values(), ids=BY_DEPTH)
def test_playouts_do_not_suit_a_search_by_depth(run):
    with pytest.raises(PlygroundError, match="only MCTS"):
        run(othello(), evaluator=PlayoutEvaluator(othello()))


@each_search
@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda position: 1 / 0, ZeroDivisionError),
        (lambda position: "ahead", TypeError),
        (lambda position: float("nan"), ValueError),
    ],
)
def test_a_functions_fault_reaches_the_caller_once(run, function, error):
    faults = iter([function])
    evaluator = FunctionEvaluator(othello(), lambda leaf: next(faults, lambda _: 0)(leaf))
    with pytest.raises(error):
        run(othello(), evaluator=evaluator)
    assert run(othello(), evaluator=evaluator).move in othello().legal_moves()


@each_search
def test_a_function_never_sees_a_finished_game_and_a_win_counts_most(run):
    position = new_game("tictactoe", "a1 b2 b1 c3")
    evaluator = FunctionEvaluator(position, lambda leaf: leaf.to_move.sign)
    assert position.format_move(run(position, evaluator=evaluator).move) == "c1"


@each_search
def test_other_threads_run_beside_an_evaluator_that_needs_no_gil(run):
    # With switching put off, this thread gets the GIL back only when the search gives it up.
    stop, results, interval = StopFlag(), [], sys.getswitchinterval()
    endless = partial(run, othello(), limits=Limits(time=20), stop=stop)
    thread = threading.Thread(target=lambda: results.append(endless()))
    sys.setswitchinterval(1000)
    try:
        thread.start()
        ran_meanwhile = not results
        stop.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
    assert len(results) == 1


@each_search
def test_an_unknown_option_is_refused(run):
    with pytest.raises(TypeError, match="no option evaluater"):
        run(othello(), evaluater=None)


@each_search
def test_a_function_cannot_disturb_the_search(run):
    def meddle(leaf):
        while leaf.moves:
            leaf.undo()
        return random.Random(leaf.key).choice([float("inf"), -1e300])

    result = run(othello(), evaluator=FunctionEvaluator(othello(), meddle))
    assert result.move in othello().legal_moves()
    assert abs(result.value) <= 1


@each_search
@pytest.mark.parametrize("other", ["go", "othello:size=6"])
def test_an_evaluator_of_another_game_or_board_is_refused(run, other):
    start = new_game(other)
    evaluator = start.game.evaluator(start)
    for use in (partial(run, evaluator=evaluator), evaluator.evaluate):
        with pytest.raises(ValueError, match="not made for"):
            use(othello())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_classes_take_only_its_own_positions(game):
    stranger = new_game("go" if game.name == "othello" else "othello")
    for make in filter(None, (game.evaluator, game.tuned_evaluator, game.knowledge)):
        for wrong in (stranger, None):
            with pytest.raises(TypeError):
                make(wrong)


def test_the_bare_evaluator_gives_no_score():
    with pytest.raises(NotImplementedError):
        Evaluator(othello()).evaluate(othello())


def test_a_pickled_position_is_evaluated_the_same():
    position, patterns = othello(), ModelChoice().pattern_evaluator(othello())
    twin = pickle.loads(pickle.dumps(position))
    assert twin.game is position.game
    assert patterns.evaluate(twin) == patterns.evaluate(position) != position.evaluation()
    assert list(minimax_steps(twin, 2)) == list(minimax_steps(position, 2))
