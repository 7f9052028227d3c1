"""Writes a review into a record, as comments and better lines that other programs show."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from plyground.errors import IllegalMoveError, Note
from plyground.games import Position, Side
from plyground.games.coaching import Reason
from plyground.play.analysis.grades import Grade, GradedMove
from plyground.play.analysis.reasons import why_bad
from plyground.play.analysis.review import Review
from plyground.players import StopFlag
from plyground.records.formats.sgf.node import Node
from plyground.records.tree import GameTree

SIGNATURE = "[Plyground] "
"""It begins each line of ours, so that a later review can replace them."""
GRADES = {
    Grade.BEST: Note("Best"),
    Grade.GOOD: Note("Good"),
    Grade.INACCURACY: Note("Inaccuracy"),
    Grade.MISTAKE: Note("Mistake"),
    Grade.BLUNDER: Note("Blunder"),
}
_SGF_GRADES = {
    Grade.INACCURACY: ("DO", b""),
    Grade.MISTAKE: ("BM", b"1"),
    Grade.BLUNDER: ("BM", b"2"),
}
_OWN_LINES = re.compile(rf"^{re.escape(SIGNATURE)}.*\n?", re.MULTILINE)


def cost(move: GradedMove, board: Position) -> Note | None:
    """What a move lost, unless that is nothing."""
    if move.grade is Grade.BEST:
        return None
    if move.lost is not None and (grading := board.game.grading):
        return grading.loss(f"{round(move.lost, 1):g}")
    if move.chances_lost:
        share = f"{move.chances_lost:.0%}"
        return Note("it loses {share} of the chance of winning", share=share)
    is_winning = move.side.sign * move.before.value > 0
    return Note("there was a quicker win") if is_winning else Note("it loses sooner than it had to")


def reasons_in(review: Review, stop: StopFlag) -> dict[int, Reason]:
    """The reasons that can be given for the mistakes and blunders, by ply."""
    mistakes = (each for each in review.graded() if each.grade.is_mistake)
    found = {each.ply: why_bad(each, review.positions[each.ply], stop) for each in mistakes}
    return {ply: reason for ply, reason in found.items() if reason}


def annotated(
    tree: GameTree, review: Review, reasons: Mapping[int, Reason], say: Callable[[Note], str]
) -> GameTree:
    """A copy of the reviewed tree with the commentary. `say` makes a sentence of a note."""
    tree = tree.copy()
    tree.go_to([])
    line = list(tree.main_line)
    first, second = (f"{review.accuracy(side) or 0:.0f}" for side in Side)
    summary = Note(
        "accuracy: {first} for the first side, {second} for the second", first=first, second=second
    )
    _comment(tree.root, say(summary))
    for each in review.graded():
        cursor, board = review.cursors[each.ply], review.positions[each.ply]
        notes = [GRADES[each.grade], *filter(None, [cost(each, board)])]
        notes += [reasons[each.ply].note] if each.ply in reasons else []
        if each.grade.is_poor:
            notes.append(Note("{name} was better", name=board.format_move(each.best)))
            tree.seek(cursor - 1)
            _add_line(tree, each.before.line)
            tree.return_to_main_line()
        if SIGNATURE in (node := line[cursor]).text("C"):
            node.properties = {k: v for k, v in node.properties.items() if k not in ("BM", "DO")}
        _comment(node, " ".join(map(say, notes)))
        if tree.has_sgf_form:
            _add_properties(node, each)
    return tree


def _comment(node: Node, text: str) -> None:
    node.set_text("C", _OWN_LINES.sub("", node.text("C")).strip() + f"\n\n{SIGNATURE}{text}")


def _add_line(tree: GameTree, moves: tuple[int, ...]) -> None:
    with suppress(IllegalMoveError):
        for move in moves:
            tree.play_after_pass(move)


def _add_properties(node: Node, move: GradedMove) -> None:
    """Adds SGF's grade and lead, and the win rate as Sabaki has it. A record's own grade stays."""
    if move.grade in _SGF_GRADES and not node.properties.keys() & {"BM", "DO", "IT", "TE"}:
        key, value = _SGF_GRADES[move.grade]
        node.properties[key] = [value]
    node.set_text("V", "" if move.after.lead is None else f"{move.after.lead:.1f}")
    node.set_text("SBKV", f"{50 + 50 * move.after.value:.1f}")
