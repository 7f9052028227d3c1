import json
import random
import statistics

import pytest

from plyground import new_game, new_player
from plyground.errors import RatingsError
from plyground.games import level_set_of
from plyground.rating.glicko import Rating, updated_rating
from plyground.rating.history import RatingHistory
from plyground.rating.store import RatingStore

LEVEL_SET = level_set_of(new_game("othello"))


def test_the_worked_example_of_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = updated_rating(Rating(1500, 200, 0.06), games)
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


@pytest.mark.parametrize("level", LEVEL_SET.numbers)
def test_a_user_who_plays_by_the_ratings_is_found_and_then_scores_a_half(level):
    chance, near, later = random.Random(level), 0, []
    for _ in range(60):
        history = RatingHistory(LEVEL_SET)
        for number in range(28):
            near += number == 8 and abs(history.level - level) <= 1
            behind = LEVEL_SET.level(history.level).rating - LEVEL_SET.level(level).rating
            history.add(history.level, float(chance.random() < 1 / (1 + 10 ** (behind / 400))))
        later += [result.points for result in history.results[8:]]
    assert near >= 51
    assert 0.4 <= statistics.mean(later) <= 0.6


@pytest.mark.parametrize("points", [0, 1])
def test_a_rating_comes_back_from_a_long_streak(points):
    history = RatingHistory(LEVEL_SET)
    for _ in range(500):
        history.add(history.level, points)
    end = history.level
    for _ in range(20):
        history.add(history.level, 1 - points)
    assert end == (10 if points else 1) != history.level


def test_each_game_has_its_own_history_which_another_window_sees(tmp_path):
    RatingStore(tmp_path).add(LEVEL_SET, 5, 1)
    added = RatingStore(tmp_path).add(LEVEL_SET, 6, 0.5)
    assert RatingStore(tmp_path).history(LEVEL_SET) == added
    assert [result.level for result in added.results] == [5, 6]
    assert not RatingStore(tmp_path).history(level_set_of(new_game("go"))).results


def test_version_1_opens(tmp_path):
    games = {"othello": [["2026-12-25", 5, 1, 9000, 700, 0.1]]}
    (tmp_path / "ratings.json").write_text(json.dumps({"version": 1, "games": games, "open": [3]}))
    assert RatingStore(tmp_path).history(LEVEL_SET).level == 10
    assert RatingStore(tmp_path).is_open(3)


def test_outside_the_window_adaptive_plays_at_the_users_level(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGROUND_HOME", str(tmp_path))
    level = RatingStore(tmp_path).add(LEVEL_SET, 5, 1).level
    one, other = (
        new_player(p, 1).think(new_game("othello")) for p in ("adaptive", f"level:{level}")
    )
    assert one.candidates == other.candidates


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"version": 1, "open": [], "games": {"go": [["", 1, 1, NaN, 1, 0.1]]}}', "damaged"),
        ('{"version": 1, "open": [], "games": {"go": [["", 0, 1, 1, 1, 0.1]]}}', "damaged"),
        ('{"version": 1, "open": [[]], "games": {}}', "damaged"),
        ('{"version": 3}', "newer"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, cause):
    (tmp_path / "ratings.json").write_text(text)
    with pytest.raises(RatingsError, match=cause):
        RatingStore(tmp_path).add(LEVEL_SET, 5, 1)
    assert (tmp_path / "ratings.json").read_text() == text
