"""The text on the nodes of a search tree."""

import math
import string

from plyground.games import Position
from plyground.games.position import MAX_GAME_LENGTH
from plyground.search.alphabeta.deepening import WIN_SCORE
from plyground.search.traces import Node, Trace
from plyground.ui import words
from plyground.ui.i18n import _

BOUNDS = {1: "≥", 0: "", -1: "≤"}


def plies_to_the_end(score: float) -> int | None:
    """The plies from the root to the end of the game, if `score` is a win or a loss."""
    plies = WIN_SCORE - abs(score)
    return int(plies) if 0 <= plies < MAX_GAME_LENGTH else None


def score_name(score: float) -> str:
    if math.isinf(score):
        return "+∞" if score > 0 else "−∞"
    if (plies := plies_to_the_end(score)) is None:
        return words.signed(score)
    # Translators: a win or a loss for MAX, that many moves below the root. As short as can be.
    return (_("W{moves}") if score > 0 else _("L{moves}")).format(moves=plies)


def move_name(trace: Trace, node: Node) -> str:
    if node.parent is None:
        return ""
    if isinstance(trace.start, Position):
        return words.move_name(trace.start, node.move)
    return "".join(string.ascii_lowercase[each.move] for each in node.path[1:])


def value_text(trace: Trace, node: Node, at: int) -> str:
    """A node's score at step `at`, or in MCTS its wins and visits."""
    if trace.is_mcts:
        wins, visits = trace.stats(node, at)
        return f"{round(wins, 1):g}/{visits}"
    if node.skipped > 1:
        return f"×{node.skipped}"
    if (step := trace.latest(node, at)) is None or step.score is None:
        if not node.children and not isinstance(trace.start, Position):
            return score_name(trace.walk_to(node).evaluation())
        return "?"
    return (BOUNDS[node.bound] if at >= node.finished_at else "") + score_name(step.score)


def window_text(trace: Trace, node: Node, at: int) -> str:
    step = trace.latest(node, at)
    return f"[{', '.join(map(score_name, step.window))}]" if step and step.window else ""
