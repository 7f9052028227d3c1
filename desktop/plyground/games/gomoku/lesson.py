"""The first steps in Gomoku."""

from plyground.errors import Note
from plyground.games.coaching import Step

BOARD = "gomoku:size=9"
LESSON = (
    Step(
        BOARD,
        "",
        Note("Black and White take turns to put a stone on a crossing. Put yours anywhere"),
        "",
        Note("Stones never move, and are never captured"),
    ),
    Step(
        BOARD,
        "C5 C4 D5 D4 E5 B5 F5 E3",
        Note("Five in a row wins: across, down or diagonally. Complete your row"),
        "G5",
        Note("Four stones that need just one more are called a four"),
    ),
    Step(
        BOARD,
        "C7 C6 D7 D6 B6 E6 G3 F6",
        Note("White has a four. Block it"),
        "G6",
        Note("A four must be blocked at once"),
    ),
    Step(
        BOARD,
        "D5 D4 E5 E3 F5 B8",
        Note(
            "You have an open three: both of its ends are free. Make it a four with two free ends"
        ),
        "C5 G5",
        Note("This is a straight four. White can block only one end, so you win"),
    ),
    Step(
        BOARD,
        "B8 D4 H8 E4 B2 F4",
        Note("Now White has an open three. Stop it from becoming a straight four"),
        "C4 G4",
        Note("An open three must be answered too, unless you can make a four"),
    ),
    Step(
        BOARD,
        "C5 B5 D5 B8 E5 H8 F6 H2 F7 B2",
        Note("Find the move that makes a four and an open three at once"),
        "F5",
        Note(
            "White must block the four, and then your three wins. This four-three is how most"
            " games are won"
        ),
    ),
)
