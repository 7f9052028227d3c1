"""The shipped puzzles, their judges, problem files and the lessons."""

import datetime
import json
import random

import pytest

from plyground import PlygroundError, StopFlag, new_game, new_player
from plyground.games import GAMES, level_set_of
from plyground.games.coaching import after
from plyground.records import reading
from plyground.teaching.progress import INTERVALS, Mistake, Progress, ProgressStore
from plyground.teaching.puzzles import problems, puzzle, sets
from plyground.teaching.puzzles.exercise import Attempt, State
from plyground.teaching.puzzles.judges import exercise_of
from plyground.teaching.puzzles.making import make_puzzles, self_play

AT_LEAST = {"go": 300, "othello": 300, "isolation": 100, "tictactoe": 20, "gomoku": 200}
PROBLEM = (
    "(;SZ[19]AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da]C[Black to kill.]"
    "(;B[aa]C[{wrong}];W[ba])(;B[ba](;W[ca]C[Short.];B[aa]{right})(;W[aa];B[ca];W[ba];B[ca]{right})))"
)


def tried(attempt, move=None):
    """Plays a move, or else the judge's own answer, and waits for the verdict."""
    if move is None:
        move = attempt.exercise.judge.answer(attempt.played, StopFlag())
    attempt.play(attempt.position.parse_move(move) if isinstance(move, str) else move)
    while not attempt.update():
        attempt._tasks.join(1)
    assert attempt.error is None
    return attempt.state


def result_of(position, move):
    """The mover's result by the textbook search, which shares nothing with the solver."""
    board = after(position, move)
    if outcome := board.outcome():
        return outcome.winner.sign * position.to_move.sign if outcome.winner else 0
    return -new_player("alphabeta:plain=true,depth=40").think(board).value


@pytest.mark.parametrize("game", GAMES)
def test_enough_different_puzzles_are_shipped_for_every_strength(game):
    puzzles = puzzle.shipped(game)
    assert (
        len({puzzle.id_of(each.position()) for each in puzzles}) == len(puzzles) >= AT_LEAST[game]
    )
    assert len({each.theme for each in puzzles}) >= 3
    levels = level_set_of(new_game(game)).levels
    assert puzzles[0].rating <= levels[0].rating < levels[-3].rating < puzzles[-1].rating


@pytest.mark.parametrize("game", ["othello", "isolation", "tictactoe"])
def test_the_answers_are_just_the_moves_that_a_full_search_finds(game):
    puzzles = puzzle.shipped(game)
    made = make_puzzles(self_play([game], rng := random.Random(2)), 2, rng, StopFlag(), id)
    for each in (*puzzles[:: len(puzzles) // 8], *made):
        position = each.position()
        results = {position.format_move(m): result_of(position, m) for m in position.legal_moves()}
        assert max(results.values()) == (each.aim == "win")
        assert {move for move in results if results[move] == (each.aim == "win")} == {*each.answers}


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_move_is_refuted_and_every_right_one_leads_to_the_end(game, monkeypatch):
    monkeypatch.setattr("plyground.teaching.puzzles.judges.LINE_SECONDS", 0.02)
    puzzles = puzzle.shipped(game)
    for each in puzzles[:: len(puzzles) // 4]:
        start, results = each.position(), []
        wrong = next(m for m in start.legal_moves() if start.format_move(m) not in each.answers)
        attempt = Attempt(exercise_of(each), results.append)
        assert (tried(attempt, wrong), results, bool(attempt.notes)) == (State.WRONG, [False], True)
        for answer in each.answers:
            attempt = Attempt(exercise_of(each), results.append)
            state = tried(attempt, answer)
            while state is State.TO_MOVE:
                state = tried(attempt)
            assert (state, results[-1]) == (State.SOLVED, True), each.id


def test_the_reply_is_the_one_that_holds_out_longest():
    made = puzzle.Puzzle("x", "tictactoe", ["a1", "b1"], ["b2"], 500, "threats", puzzle.Aim.WIN)
    attempt = Attempt(exercise_of(made), int)
    tried(attempt, "b2")
    assert attempt.played == (4, 8)


@pytest.mark.parametrize("game", GAMES)
def test_each_step_of_a_lesson_is_solved_by_each_of_its_answers(game):
    for step, exercise in zip(GAMES[game].tutor.lesson, sets.Lesson(game).exercises, strict=True):
        for answer in step.answers.split() or [None]:
            assert tried(Attempt(exercise, int), answer) is State.SOLVED


def test_the_go_lesson_says_what_its_boards_show():
    steps = GAMES["go"].tutor.lesson
    ends = [
        new_game(s.game, f"{s.moves} {s.answers[:4].partition(' ')[0]} {s.replies}") for s in steps
    ]
    assert [ends[number].counts()[0] for number in (2, 4, 5)] == [1, 2, 1]
    assert ends[5].why_illegal(ends[5].parse_move("C3")) is not None
    assert all(ends[7].why_illegal(ends[7].parse_move(eye)) for eye in ("A1", "C1"))
    assert ends[-1].outcome().margin == 15 - 10 - 0.5


@pytest.mark.parametrize(
    "wrong",
    [
        "Incorrect.",
        "That is not correct.",
        "不正解",
        "On the right side.",
        "The correct move is B19.",
        "정답이 아닙니다",
        "正解ではありません",
        "WRONG. THE RIGHT SIDE DIES",
    ],
)
@pytest.mark.parametrize(
    "right", ["C[Correct!]", "C[Dead.RIGHT]", "TE[1]", "N[正解]", "C[정답입니다]"]
)
def test_a_problem_is_judged_by_its_own_tree(right, wrong):
    record = reading.read_one(PROBLEM.format(right=right, wrong=wrong).encode())
    attempt = Attempt(problems.exercise_of(record), int)
    assert problems.is_problem(record)
    assert (tried(attempt, "A19"), attempt.notes, len(attempt.latest)) == (State.WRONG, (wrong,), 2)
    attempt.retry()
    assert tried(attempt, "K10") is State.WRONG
    attempt.retry()
    assert (tried(attempt, "B19"), attempt.played) == (State.TO_MOVE, (1, 0))


@pytest.mark.parametrize(
    "lines",
    [
        "(;B[sr]BM[1];W[rq]TE[1])(;B[rq]TE[1])",
        "(;B[sr];W[rq]C[Wrong])(;B[rq]C[Correct. White fails to escape.])",
        "(;B[sr]BM[1];W[rq])(;B[rq]GB[1])",
        "(;N[Wrong];B[sr];W[rq])(;N[Solution];B[rq];C[Correct])",
        "PL[B](;W[rq])(;B[sr];W[rq])(;B[rq]C[RIGHT])",
    ],
)
def test_the_marks_of_a_problem_are_read_as_its_author_means_them(lines):
    record = reading.read_one(f"(;SZ[19]AB[rs][qr]AW[rr]{lines})".encode())
    states = [tried(Attempt(problems.exercise_of(record), int), move) for move in ("T2", "S3")]
    assert states == [State.WRONG, State.SOLVED]


def test_the_opponent_keeps_off_a_reply_that_the_author_has_ruled_out():
    text = "(;SZ[9]AB[ee]AW[ff];B[aa](;W[ba]C[NOTTHIS];B[ca];W[da];B[ea]TE[1])(;W[ab];B[ac]TE[1]))"
    tried(attempt := Attempt(problems.exercise_of(reading.read_one(text.encode())), int), "A9")
    assert attempt.played == (0, 9)


def test_a_damaged_mistake_does_not_hide_the_others():
    sound = Mistake("go", "(;SZ[9];B[ee])", 0, 1, "2020-01-02")
    progress = Progress(
        mistakes={"a": sound._replace(record="(;SZ[", due="2020-01-01"), "b": sound}
    )
    assert sets.OldMistakes("go").next(progress, None).id == "b"


@pytest.mark.parametrize(
    ("text", "view"),
    [
        ("AB[bb]AW[cc];B[aa]", (range(7), range(7))),
        ("AB[rb]AW[jc];W[sa]", (range(7), range(7, 19))),
        ("VW[mn:ss]AB[rr]AW[qq](;B[ss])(;B[aa])", (range(13, 19), range(12, 19))),
    ],
)
def test_the_view_is_the_problems_corner_or_its_own(text, view):
    assert problems.exercise_of(reading.read_one(f"(;SZ[19]{text})".encode())).view == view


def test_a_game_with_a_comment_of_praise_is_no_problem():
    assert not problems.is_problem(reading.read_one(b"(;SZ[9];B[ee]C[Correct.])"))


def test_the_next_puzzle_follows_the_rating_and_is_new():
    for is_solved in (True, False):
        chosen, progress, seen = (
            sets.RatedPuzzles("othello", 1200, random.Random(1)),
            Progress(),
            [],
        )
        for _ in range(12):
            seen.append(chosen.next(progress, None))
            chosen.record(progress, seen[-1], is_solved)
        assert len({each.id for each in seen}) == 12
        assert (seen[-1].rating - seen[0].rating) * (1 if is_solved else -1) > 300


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learned():
    day = datetime.date(2030, 1, 1)
    mistake, gaps = Mistake("go", "", 0, 1, str(day)).after_try(True, day).after_try(False, day), []
    assert (mistake.successes, mistake.is_due(day)) == (0, False)
    while not (mistake := mistake.after_try(True, day)).is_learned:
        gaps.append((datetime.date.fromisoformat(mistake.due) - day).days)
    assert gaps == [*INTERVALS] == sorted({*gaps})


@pytest.mark.parametrize(
    "change",
    [
        {"moves": ["a1", "a1"]},
        {"answers": []},
        {"answers": ["z9"]},
        {"theme": "x"},
        {"rating": "5"},
        {"game": 3},
        {"aim": "save"},
    ],
    ids=str,
)
def test_a_damaged_file_of_puzzles_is_named(tmp_path, change):
    puzzle.save(path := tmp_path / "mine.json", puzzle.shipped("tictactoe")[:1])
    assert puzzle.load(path) == puzzle.shipped("tictactoe")[:1]
    stored = json.loads(path.read_text())
    stored["puzzles"][0] |= change
    path.write_text(json.dumps(stored))
    with pytest.raises(PlygroundError, match=r"mine\.json is damaged"):
        puzzle.load(path)


@pytest.mark.parametrize("text", ["{", '{"version": 9}', '{"version": 1, "ratings": []}'])
def test_progress_that_cannot_be_read_is_named_and_left_alone(tmp_path, text):
    (store := ProgressStore(tmp_path)).path.write_text(text)
    with pytest.raises(PlygroundError, match=r"puzzles\.json"), store.changing():
        pass
    assert store.path.read_text() == text
