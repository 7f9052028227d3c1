"""The package as a script sees it."""

import pickle
import subprocess
import sys

import pytest

import plyground


def test_importing_loads_no_heavy_library():
    program = "import plyground, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "plyground.players" in loaded
    assert not {"numpy", "pygame", "typer", "rich"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("chess",), plyground.SpecError, "choose from go, othello, isolation, tictactoe"),
        (("go", "E5 I5"), plyground.NotationError, "move 2: 'I5' is not a move"),
        (("go", "E5,e5"), plyground.IllegalMoveError, "move 2: E5 is illegal: the cell is taken"),
        (("go", [40]), plyground.NotationError, "written as a string"),
        (("go", "", "X"), plyground.SpecError, "go takes no board; only othello does"),
        (("othello", "", 3), plyground.NotationError, "written as a string"),
    ],
)
def test_bad_input_raises_one_family_of_errors(arguments, error, message):
    with pytest.raises(error, match=message) as caught:
        plyground.new_game(*arguments)
    assert isinstance(caught.value, plyground.PlygroundError)
    assert isinstance(caught.value, ValueError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
