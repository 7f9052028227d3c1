"""The first steps in Tic-tac-toe."""

from plyground.errors import Note
from plyground.games.coaching import Step

BOARD = "tictactoe"
LESSON = (
    Step(
        BOARD,
        "",
        Note("You play X. Mark any cell"),
        "",
        Note("The sides take turns. The middle is on four rows, so it is the most useful cell"),
    ),
    Step(
        BOARD,
        "a1 b2 b1 c2",
        Note("Three in a row wins: across, down or diagonally. Complete your row"),
        "c1",
        Note("You have won"),
    ),
    Step(
        BOARD,
        "a1 b2 c3 b1",
        Note("O threatens to complete a row. Block it"),
        "b3",
        Note("Always look for a threat before you move"),
    ),
    Step(
        BOARD,
        "a1 b1 b2 c3",
        Note("Make two threats with one move"),
        "a2 a3",
        Note("This is a fork. O can block only one of the threats"),
    ),
)
