"""The opening explorer, against a count that replays every game in every orientation."""

import random
from collections import Counter

import pytest

from plyground import new_game
from plyground.games.symmetry import mirror_images
from plyground.records import reading
from plyground.records.library.opening_index import OpeningIndex
from plyground.records.library.store import Library
from plyground.records.record import GameInfo


def shape(position):
    """The same for a position and its mirror images."""
    return min(mirror_images(position)), position.to_move


def after(position, moves):
    position = position.copy()
    for move in moves:
        position.play(move)
    return position


@pytest.mark.parametrize("game", ["othello", "go:size=5", "tictactoe", "tictactoe:rows=3,cols=4"])
def test_games_and_scores_agree_with_a_replay_of_every_game(game, tmp_path):
    rng, start, games = random.Random(1), new_game(game), []
    for number in range(150):
        position = start.copy()
        while position.to_move and len(position.moves) < 5:
            position.play(
                rng.choice([m for m in position.legal_moves() if m != start.pass_move][:7])
            )
        games.append((position, GameInfo(str(number), result=rng.choice(("B+R", "W+R", "Draw")))))
    with Library(tmp_path) as library:
        library.add(reading.record_of(*each) for each in games)
        (index := OpeningIndex(start)).refresh(library, lambda: None)
    for ply in range(5):
        for sample, _info in games[:4]:
            position, counts, points = after(start, sample.moves[:ply]), Counter(), Counter()
            for end, info in games:
                if shape(after(start, end.moves[:ply])) == shape(position):
                    counts[key := shape(after(start, end.moves[: ply + 1]))] += 1
                    points[key] += 0.5 if info.winner is None else info.winner is position.to_move
            found = {shape(after(position, [m.move])): m for m in index.continuations(position)}
            assert {key: each.games for key, each in found.items()} == counts
            assert all(each.score == points[key] / counts[key] for key, each in found.items())


def test_set_ups_other_boards_and_studies_are_left_out_and_new_games_are_seen(tmp_path):
    texts = (
        b"(;SZ[9]AB[aa];B[ee])",
        b"(;SZ[13];B[ee])",
        b"(;SZ[9]KM[0.5];B[ee]C[x](;W[cc])(;W[dd]))",
    )
    index, start = OpeningIndex(new_game("go")), new_game("go")
    with Library(tmp_path) as library:
        index.refresh(library, lambda: None)
        assert index.continuations(start) == []
        library.add(map(reading.read_one, texts))
        library.save_edit(reading.read_one(b"(;SZ[9];B[cc])"), None, has_specs=False)
        index.refresh(library, lambda: None)
    assert index.continuations(start) == [(40, 1, None)]
