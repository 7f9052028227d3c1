import pytest

from plyground import PlygroundError, new_game
from plyground.games import level_set_of
from plyground.games.ranks import RANKS, rank_of, rating_of
from plyground.rating.profiles import Profiles
from plyground.rating.store import RatingStore, current_ratings


@pytest.mark.parametrize("game", ["go", "go:size=19"])
@pytest.mark.parametrize("points", [0, 1])
def test_one_game_moves_a_stated_rank_by_three_at_most(tmp_path, game, points):
    level_set = level_set_of(new_game(game))
    for rank in RANKS:
        for level in (1, 10):
            (store := RatingStore(tmp_path / f"{rank} {level}")).state(level_set, rating_of(rank))
            assert rank_of(store.history(level_set).rating.value) == rank
            moved = RANKS[rank_of(store.add(level_set, level, points).rating.value)] - RANKS[rank]
            assert 0 <= moved * (1 if points else -1) <= 3


def test_a_rank_can_be_stated_after_some_games_which_are_kept(tmp_path):
    store, level_set = RatingStore(tmp_path), level_set_of(new_game("go"))
    store.add(level_set, 5, 0)
    store.state(level_set, rating_of("1k"))
    history = store.add(level_set, store.history(level_set).level, 1)
    assert ([each.level for each in history.results], len(history.values)) == ([5, 7], 4)
    assert 0 < history.last_gain < 100


def test_the_ratings_from_before_are_the_first_profiles(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGROUND_HOME", str(tmp_path))
    profiles, level_set = Profiles(tmp_path), level_set_of(new_game("othello"))
    RatingStore(tmp_path).add(level_set, 5, 1)
    profiles.choose(profiles.name(None, "../하나").id)
    assert not current_ratings().history(level_set).results
    assert current_ratings().path == tmp_path / "profiles" / "2" / "ratings.json"
    with pytest.raises(PlygroundError, match="of that name"):
        profiles.name(1, "../하나 ")
    profiles.choose(1)
    assert len(current_ratings().history(level_set).results) == 1


@pytest.mark.parametrize(
    "text",
    ["", '{"version": 2}', '{"version": 1, "current": 2, "profiles": [{"id": 1, "name": ""}]}'],
)
def test_a_damaged_file_is_named_and_left_alone(tmp_path, text):
    (profiles := Profiles(tmp_path)).path.write_text(text)
    with pytest.raises(PlygroundError, match=r"profiles\.json"):
        profiles.name(None, "Ann")
    assert profiles.path.read_text() == text
