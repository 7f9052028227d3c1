"""The first steps in Go: from a liberty to the count."""

from plyground.errors import Note
from plyground.games.coaching import Step

BOARD = "go:size=5,komi=0.5"
LESSON = (
    Step(
        BOARD,
        "",
        Note("Black and White take turns to put down a stone. Put yours on any crossing"),
        "",
        Note(
            "A stone never moves. The empty points next to it, along the lines, are its liberties"
        ),
    ),
    Step(
        BOARD,
        "B3 C3 C4 pass",
        Note("The white stone has two liberties left. Fill one of them"),
        "D3 C2",
        Note("With one liberty left, a stone is in atari"),
    ),
    Step(
        BOARD,
        "B3 C3 C4 pass D3 pass",
        Note("Fill the white stone's last liberty"),
        "C2",
        Note("A stone with no liberty is captured, and leaves the board"),
    ),
    Step(
        BOARD,
        "C3 B3 pass C4 pass D3",
        Note("Now your own stone is in atari. Save it by adding a stone next to it"),
        "C2",
        Note("Stones that touch along a line are one chain, and share their liberties"),
    ),
    Step(
        BOARD,
        "B3 C3 C4 D3 D4 pass C2 pass E3 pass",
        Note("A chain is captured as a whole. Take the two white stones"),
        "D2",
        Note("The larger the chain, the more its capture is worth"),
    ),
    Step(
        BOARD,
        "B3 C3 C4 D4 C2 D2 pass E3",
        Note(
            "You may play where you have no liberty, if that captures. Take the stone in the middle"
        ),
        "D3",
        Note("White could take back at once, and so on for ever. This shape is a ko"),
    ),
    Step(
        BOARD,
        "B3 C3 C4 D4 C2 D2 pass E3 D3 A1",
        Note(
            "White may not take a ko back at once, and has played elsewhere. End the ko by "
            "filling it"
        ),
        "C3",
        Note("In a ko, each side must play elsewhere before it takes back"),
    ),
    Step(
        BOARD,
        "A2 A3 B2 B3 C2 C3 D2 D3 D1 E3 pass E2 pass E1",
        Note("Your chain is surrounded. Divide the space inside it into two eyes"),
        "B1",
        Note("White can never fill both eyes at once, so a chain with two eyes lives"),
    ),
    Step(
        BOARD,
        "A3 A2 B3 B2 C3 C2 D3 D2 E3 D1 E2 pass E1 pass",
        Note("Now it is the white chain that needs two eyes. Prevent them"),
        "B1",
        Note("With only one eye it is dead. At the end, it comes off without further play"),
    ),
    Step(
        BOARD,
        "C1 D1 C2 D2 C3 D3 C4 D4 pass D5",
        Note("The empty points that you surround are your territory. Close the gap in your wall"),
        "C5",
        Note("All the points on the left are now yours"),
    ),
    Step(
        BOARD,
        "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5",
        Note("Nothing is left to gain, so pass"),
        "pass",
        Note(
            "Two passes end the game. You have 15 points of stones and territory, and White "
            "has 10 and a bonus, the komi"
        ),
        "pass",
    ),
)
