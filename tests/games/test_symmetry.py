import numpy as np
import pytest

from plyground import new_game
from plyground.games.symmetry import MOST_DIFFERENT_FIRST, mirror_images, permutation


def images(grid):
    return [each for turns in range(4) for each in (np.rot90(grid, turns), np.rot90(grid.T, turns))]


@pytest.mark.parametrize("spec", ["tictactoe:rows=4,cols=4", "tictactoe:rows=3,cols=5"])
def test_mirror_images_are_those_that_numpy_makes(spec):
    position = new_game(spec, "a1 b1 c2")
    grid = np.frombuffer(position.cells(), np.uint8).reshape(position.rows, position.cols)
    expected = [each.tobytes() for each in images(grid) if each.shape == grid.shape]
    assert sorted(mirror_images(position)) == sorted(expected)


def test_the_permutations_are_the_eight_symmetries_and_keep_the_pass():
    expected = [[*each.flatten().tolist(), 25] for each in images(np.arange(25).reshape(5, 5))]
    assert sorted(permutation(5, each) for each in MOST_DIFFERENT_FIRST) == sorted(expected)
