import pytest

from plyground import new_game
from plyground.play.analysis.pasting import parse_pasted
from plyground.records import reading
from plyground.records.record import GameInfo


@pytest.mark.parametrize(
    "text",
    [
        "f5 d6",
        "f5d6",
        str(new_game("othello", "f5 d6")),
        "".join("-XO"[cell] for cell in new_game("othello", "f5 d6").cells()) + " X",
        reading.record_of(new_game("othello", "f5 d6"), GameInfo()).text.decode(),
    ],
    ids=range(5),
)
def test_a_position_is_pasted_in_any_form(text):
    tree, _notes = parse_pasted(text, new_game("othello"))
    assert tree.position.key == new_game("othello", "f5 d6").key


def test_what_show_prints_is_pasted_with_its_side_to_move():
    position = new_game("othello", "f5")
    tree, notes = parse_pasted(f"{position}\n\nTo move: second", new_game("othello"))
    assert (tree.position.key, notes) == (position.key, ())
