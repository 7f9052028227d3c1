"""The first steps in Othello."""

from plyground.errors import Note
from plyground.games.coaching import Step

BOARD = "othello:size=6"
LESSON = (
    Step(
        BOARD,
        "",
        Note(
            "You play Black. Put a disc on one of the dots, so that a white disc lies between"
            " two of yours"
        ),
        "",
        Note("The disc in between turns over, and is yours. Every move must turn at least one"),
    ),
    Step(
        BOARD,
        "e4 e3",
        Note("Lines count across, down and on the diagonals. Turn a disc over on a diagonal"),
        "b2 c2 e2 f2",
        Note("Discs keep changing sides, so an early lead means little"),
    ),
    Step(
        BOARD,
        "b3 d2 e1 b4",
        Note("One move can close several lines. Find a move that turns over three discs or more"),
        "d5",
        Note("Every line that the new disc closes is turned over"),
    ),
    Step(
        BOARD,
        "b3 b4 e5 b2",
        Note("Take a corner"),
        "a1",
        Note(
            "A disc in a corner can never be turned over. So avoid the squares next to an "
            "empty corner"
        ),
    ),
    Step(
        BOARD,
        "d5 e5 e4 c5 c6 e6 d6 e3",
        Note("Find a move that leaves White with no move"),
        "f6",
        Note("A side with no move must pass. Leaving the opponent few moves is how games are won"),
    ),
    Step(
        BOARD,
        "e4 e3 b2 c5 c2 a1 d5 e5 f3 c1 b6 c6 d6 f2 f4 f5 b1 e2 b3 a3 d2 e1 f1 e6 a2 d1 f6"
        " pass b5 a6 a4 a5",
        Note("Play the last move"),
        "",
        Note("When neither side can move, the one with more discs wins"),
    ),
)
