"""What a format leaves out or changes when a game is written in it."""

from collections.abc import Container

from plyground.errors import Note
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf.othello import COMMENT_KEYS, MARK_KEYS, STEP_KEYS

VARIATIONS = Note("variations are left out")
COMMENTS = Note("comments are left out")
MARKS = Note("marks, values and other notes on moves are left out")
DETAILS = Note("details of the game that the format cannot hold are left out")
EARLY_MOVES = Note("the moves before discs were set up are left out")
LAST_PASS = Note("a pass at the end is left out")
RESULT = Note("the format cannot say how the game was won, so the nearest result is written")
BRACKETS = Note("GGF cannot hold a closing bracket, so square brackets become round ones")
SET_UP = Note("Edax reads a starting board only from GGF")


def of_properties(game: sgf.Game, kept: Container[str], kept_on_moves: Container[str]) -> set[Note]:
    """What is lost if only some properties of the root and of the other nodes are written."""
    found = set()
    for node in game.all_nodes():
        for key in node.keys() - STEP_KEYS - sgf.HEAD_KEYS:
            is_detail = key in sgf.INFO_KEYS or (node is game.root and key not in MARK_KEYS)
            if key not in (kept if is_detail else kept_on_moves) and any(node[key]):
                found.add(COMMENTS if key in COMMENT_KEYS else DETAILS if is_detail else MARKS)
    return found


def of_main_line(game: sgf.Game, size: int) -> set[Note]:
    """What is lost if a game is written as one board and one line of moves."""
    found = {VARIATIONS} if game.tree.children and _branches(game) else set()
    is_set_up = [step >= steps.SET_UP for step in game.steps(size)]
    return found if is_set_up == sorted(is_set_up, reverse=True) else found | {EARLY_MOVES}


def _branches(game: sgf.Game) -> bool:
    return sum(1 for _ in game.all_nodes()) > sum(1 for _ in game.nodes())
