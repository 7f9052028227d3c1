"""The first steps in Isolation."""

from plyground.errors import Note
from plyground.games.coaching import Step

BOARD = "isolation:rows=4,cols=4"
LESSON = (
    Step(
        BOARD,
        "",
        Note("Each side has one piece. Put yours on any cell"),
        "",
        Note("The middle is a good place, since it has the most ways out"),
    ),
    Step(
        BOARD,
        "b2 d3",
        Note(
            "Your piece moves like a queen in chess: any distance, straight or diagonally. Move it"
        ),
        "",
        Note("The cell that it has left is blocked for the rest of the game"),
    ),
    Step(
        BOARD,
        "a1 c1 a3 c2",
        Note("No piece can pass over a blocked cell or the other piece. Move to the last column"),
        "d3",
        Note("Blocked cells pile up, and the room gets smaller with each move"),
    ),
    Step(
        BOARD,
        "d2 c3 c2 a3 b3 a4",
        Note("Find a move that walls the opponent into the smaller room"),
        "b1 a2 b2 b4",
        Note("Once the pieces are apart, the side with more room usually lasts longer"),
    ),
    Step(
        BOARD,
        "b4 a3 c3 a4",
        Note("Leave the opponent with no move"),
        "b3",
        Note("The side that cannot move loses"),
    ),
)
