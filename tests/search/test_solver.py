"""The solver, against published results and a plain Python search of every line."""

import json
from functools import cache

import pytest

from plyground import PlygroundError, Position, StopFlag, new_game, new_player, search
from plyground.games.knowledge import moves_left
from plyground.models.choice import ModelChoice
from plyground.search import Limits
from tests.games.go_boards import drawn
from tests.games.samples import names, random_game
from tests.search.test_alphabeta import SOLVED
from tests.shared import shared_file

LATE = {
    "othello": 8,
    "othello:size=6": 8,
    "othello:size=4": 9,
    "isolation:rows=4,cols=5": 12,
    "isolation:rows=4,cols=4,variant=crater": 14,
    "isolation:rows=5,cols=5,variant=knight": 19,
    "isolation:rows=9,cols=2,blocked=a5": 12,
    "tictactoe:cols=4": 9,
    "tictactoe:rows=4,cols=4,k=4": 9,
    "tictactoe:rows=2,cols=5,k=2": 10,
    "tictactoe:rows=5,cols=5,k=4": 8,
}
"""Games, and with how many empty cells the plain search can still finish them."""


def scores_by_move(position: Position) -> dict[int, int]:
    known = {}

    def score() -> int:
        """For the first side."""
        if outcome := position.raw_outcome():
            sign = outcome.winner.sign if outcome.winner else 0
            return outcome.margin if position.spec.startswith("othello") else sign
        if (state := (position.cells(), position.to_move)) not in known:
            known[state] = position.to_move.sign * max(after_each().values())
        return known[state]

    def after_each() -> dict[int, int]:
        sign, scores = position.to_move.sign, {}
        for move in position.legal_moves():
            position.play(move)
            scores[move] = sign * score()
            position.undo()
        return scores

    return after_each()


@cache
def late_positions(spec: str) -> list[tuple[Position, dict[int, int]]]:
    found = []
    for seed in range(16):
        for position in random_game(spec, seed):
            if position.to_move and position.cells().count(0) <= LATE[spec] - seed % 8:
                found.append((position, scores_by_move(position)))
                break
    return found


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("spec", LATE)
def test_it_agrees_with_a_search_of_every_line(spec, threads):
    assert late_positions(spec)
    for position, scores in late_positions(spec):
        top = max(scores.values())
        best = tuple(move for move, score in scores.items() if score == top)
        every = search.solve(position, every_move=True, threads=threads)
        assert (every.low, every.high, every.best, every.is_complete) == (top, top, best, True)
        one = search.solve(position, result_first=True, threads=threads)
        assert (one.low, one.high, one.best[0] in best) == (top, top, True)


@pytest.mark.parametrize("player", ["alphabeta:depth=20", "mcts:sims=3000"])
@pytest.mark.parametrize("spec", LATE)
def test_the_players_are_perfect_once_the_end_is_in_reach(spec, player):
    for position, scores in late_positions(spec):
        answer, top = new_player(player, seed=1).think(position), max(scores.values())
        assert (scores[answer.move], answer.value) == (top, (top > 0) - (top < 0))


def test_a_player_that_looks_one_move_ahead_does_not_use_it():
    position = new_game("isolation:rows=4,cols=4")
    assert abs(new_player("alphabeta:depth=1").think(position).value) < 1


@pytest.mark.parametrize(
    ("spec", "moves", "score", "best"),
    [
        ("tictactoe", "b1", 0, "a1 c1 b2 b3"),
        ("tictactoe:cols=4", "", 1, "a1 b1 c1 d1 b2 c2 a3 b3 c3 d3"),
        ("isolation:rows=2,cols=3,blocked=c2", "", 1, "a1 c1 a2"),
        ("isolation:variant=crater", "", 1, "c3"),
        ("isolation", "c2", 1, "c3"),
        ("tictactoe:rows=15,cols=15,k=5", "h8 a1 i8 a15 j8 o1", 1, None),
        ("tictactoe:rows=5,cols=5,k=4", "", 0, None),
        ("isolation:variant=knight", "", -1, None),
        ("isolation", "", -1, None),
        ("othello:size=4", "", -10, None),
    ],
)
def test_the_known_results(spec, moves, score, best):
    position = new_game(spec, moves)
    solution = search.solve(position, Limits(time=600), every_move=best is not None)
    assert solution.low == solution.high == score
    assert best is None or names(position, solution.best) == set(best.split())


@pytest.mark.skipif(not SOLVED.exists(), reason="the solved positions are not in the repository")
def test_solved_isolation_positions():
    for case in map(json.loads, SOLVED.read_text().splitlines()):
        position = new_game(case["game"], case["moves"])
        solution = search.solve(position, every_move=True)
        assert solution.result == (1 if case["winning"] else -1)
        assert names(position, solution.best) == set(case["winning"] or case["legal"])


@pytest.mark.parametrize("threads", [1, 2])
def test_the_first_ffo_problems(threads):
    for line in shared_file("othello/fforum-1-19.obf").read_text().splitlines():
        board, *answers = filter(None, map(str.strip, line.split(";")))
        scores = {move.lower(): int(score) for move, score in (a.split(":") for a in answers)}
        position, top = new_game("othello", board=board), max(scores.values())
        solution = search.solve(position, every_move=True, threads=threads)
        assert solution.low == top
        assert names(position, solution.best) == {m for m in scores if scores[m] == top}


LAST_POINT = """
    . X O O .
    X X X O O
    . X . O .
    X X O O O
    . X X O .
"""


@pytest.mark.parametrize(("komi", "score"), [(0.5, 1), (1, 0), (1.5, -1)])
def test_go_is_solved_once_the_groups_are_safe(komi, score):
    position = drawn(LAST_POINT, komi=komi)  # Each side has 12, and Black takes the last point.
    solution = search.solve(position, Limits(time=600), every_move=score >= 0)
    assert solution.result == score
    assert score < 0 or names(position, solution.best) == {"C3"}


def test_go_by_territory_is_refused():
    with pytest.raises(PlygroundError, match="cannot be solved"):
        search.solve(new_game("go:rules=japanese"))


def test_a_limit_leaves_bounds_that_hold():
    board = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X"
    solution = search.solve(
        new_game("othello", board=board), Limits(nodes=500_000), result_first=True
    )
    assert not solution.is_complete
    assert 0 < solution.low <= 38 <= solution.high
    assert solution.result == 1


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("spec", ["othello:size=6", "go", "tictactoe:rows=15,cols=15,k=5"])
def test_it_reports_and_stops(spec, threads):
    stop = StopFlag()
    solution = search.solve(
        new_game(spec), Limits(time=600), threads=threads, stop=stop, progress=lambda _: stop.set()
    )
    assert (stop.is_set(), solution.is_complete, solution.result) == (True, False, None)


def test_selective_results_come_first_and_leave_the_proof_exact():
    evaluator, close = ModelChoice().pattern_evaluator(new_game("othello")), []
    for seed in range(6):
        position = next(p for p in random_game("othello", seed) if moves_left(p) == 17)
        exact, early = (
            search.solve(position),
            search.solve(position, evaluator=evaluator, confidence=0.8),
        )
        assert (early.is_complete, early.best, early.estimate.confidence) == (False, (), 0.8)
        assert (early.low, early.high) == (-64, 64)
        close.append(abs(early.estimate.score - exact.low))
        for threads in (1, 2):
            proof = search.solve(position, evaluator=evaluator, threads=threads)
            assert (proof.low, proof.high, proof.estimate) == (exact.low, exact.low, None)
    assert sum(close) <= 2 * len(close)


def test_an_analysis_that_runs_out_marks_its_selective_results():
    position = next(p for p in random_game("othello", 1) if moves_left(p) == 20)
    player = new_player("alphabeta")
    found = player.analyze(position, Limits(nodes=2_500_000), StopFlag(), every_move=True)
    assert any(each.confidence for each in found.candidates)
    assert all(each.lead == round(each.lead) for each in found.candidates if each.confidence)
    assert not any(each.confidence and each.is_proven for each in found.candidates)
