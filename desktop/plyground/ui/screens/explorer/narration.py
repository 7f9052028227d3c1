"""The explanation of a search's step: a sentence, and the lines of pseudocode that it runs."""

from typing import NamedTuple

from plyground.search.traces import Kind, Method, Node, Step, Trace
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.trees.labels import move_name, plies_to_the_end, score_name

LEAF = (0, N_("if over, or at the limit: return score"), (Kind.LEAF,))
LOOP = (0, N_("for each move:"), (Kind.ENTER,))
KEEP = (1, N_("best = {pick}(best, value)"), (Kind.BACK_UP,))
RETURN = (0, N_("return best"), (Kind.DONE,))
CODE = {
    Method.MINIMAX: (LEAF, LOOP, (1, N_("value = search(move)"), ()), KEEP, RETURN),
    Method.ALPHABETA: (
        LEAF,
        LOOP,
        (1, N_("value = search(move, α, β)"), ()),
        KEEP,
        (1, N_("{own} = {pick}({own}, best)"), ()),
        (1, N_("if α ≥ β: stop"), (Kind.CUT,)),
        RETURN,
    ),
    Method.MCTS: (
        (0, N_("repeat, from the root:"), (Kind.START,)),
        (1, N_("1. select by UCB1, while all are tried"), (Kind.SELECT,)),
        (1, N_("2. expand by one untried move"), (Kind.EXPAND,)),
        (1, N_("3. simulate a random game"), (Kind.SIMULATE,)),
        (1, N_("4. back up its result"), (Kind.BACKPROP,)),
        (0, N_("play the most visited move"), (Kind.DONE,)),
    ),
}
"""The pseudocode: each line's indent, its text, and the steps that highlight it."""
PUCT_CODE = (
    CODE[Method.MCTS][0],
    (1, N_("1. select by PUCT, with the priors"), (Kind.SELECT,)),
    (1, N_("2. expand, if that move is new"), (Kind.EXPAND,)),
    (1, N_("3. ask the network about the leaf"), (Kind.SIMULATE,)),
    (1, N_("4. back up its value"), (Kind.BACKPROP,)),
    CODE[Method.MCTS][-1],
)
TITLES = {
    Kind.ENTER: N_("Going down"),
    Kind.LEAF: N_("A leaf"),
    Kind.BACK_UP: N_("Backing up"),
    Kind.CUT: N_("Cut-off"),
    Kind.START: N_("Selection"),
    Kind.SELECT: N_("Selection"),
    Kind.EXPAND: N_("Expansion"),
    Kind.SIMULATE: N_("Simulation"),
    Kind.BACKPROP: N_("Backing up"),
    Kind.DONE: N_("The answer"),
}


class Line(NamedTuple):
    indent: int
    text: str
    is_highlighted: bool


def pseudocode(trace: Trace, at: int) -> list[Line]:
    """The lines of pseudocode for this step. On the way down, they are the parent's."""
    step = trace.steps[at]
    is_call = step.kind is Kind.ENTER and step.node.parent is not None
    is_max = (step.node.depth - is_call) % 2 == 0
    terms = {"pick": "max" if is_max else "min", "own": "α" if is_max else "β"}
    code = PUCT_CODE if trace.is_puct else CODE[trace.settings.method]
    lit = next(index for index, line in enumerate(code) if step.kind in line[2]) + is_call
    moved = step.kind is Kind.BACK_UP and step.window != _before(trace, at).window
    return [
        Line(indent, _(text).format(**terms), index in (lit, lit + moved))
        for index, (indent, text, _kinds) in enumerate(code)
    ]


def sentence(trace: Trace, at: int) -> str:
    if at == trace.last and not trace.is_complete:
        return _("The tree is too large to go on. Lower the depth, or start from a later position.")
    step = trace.steps[at]
    if trace.is_puct and step.kind is not Kind.DONE:
        return _puct_sentence(trace, step, at)
    return _mcts_sentence(trace, step, at) if trace.is_mcts else _minimax_sentence(trace, step, at)


def _before(trace: Trace, at: int) -> Step:
    """The same node's step before this one."""
    return trace.latest(trace.steps[at].node, at - 1) or trace.steps[at]


def _minimax_sentence(trace: Trace, step: Step, at: int) -> str:
    node, score = step.node, score_name(step.score or 0)
    own, other = ("MIN", "MAX") if node.depth % 2 else ("MAX", "MIN")
    match step.kind:
        case Kind.ENTER if node.parent is None:
            return _("MAX is to move, and wants the highest score. MIN will want the lowest.")
        case Kind.ENTER:
            text = _("{player} tries {move}.").format(player=other, move=move_name(trace, node))
            if step.window is None:
                return text
            alpha, beta = map(score_name, step.window)
            window = _("Only a score between α = {alpha} and β = {beta} can matter here.")
            return f"{text} {window.format(alpha=alpha, beta=beta)}"
        case Kind.LEAF:
            return _leaf(trace, node, step.score or 0)
        case Kind.BACK_UP if step.child is not None:
            value = score_name(trace.steps[step.child.finished_at].score or 0)
            if step.best is step.child:
                text = _("{move} gives {value}, which is the best for {player} so far.")
            else:
                text = _("{move} gives {value}, so {player} stays with what it has.")
            return text.format(move=move_name(trace, step.child), value=value, player=own)
        case Kind.CUT if step.window is not None:
            sure = score_name(step.window[node.depth % 2 == 0])
            text = _(
                "{player} can get {score} here. {other} is already sure of {sure} elsewhere, so it "
                "gains nothing by coming this way."
            ).format(player=own, score=score, other=other, sure=sure)
            count = sum(child.skipped for child in node.children)
            skipped = ngettext("{count} move is skipped.", "{count} moves are skipped.", count)
            return f"{text} {skipped.format(count=count)}"
    text = _("MAX plays {move}, which is worth {score}. The search visited {count} nodes.")
    move = move_name(trace, step.best or node)
    return text.format(move=move, score=score, count=f"{trace.visited:,}")


def _leaf(trace: Trace, node: Node, score: float) -> str:
    if (position := trace.position_at(node)) is None:
        return _("This leaf is worth {score} to MAX.").format(score=score_name(score))
    if (plies := plies_to_the_end(score)) is not None:
        text = _("{player} has won, at move {moves} of the search. That is written {score}.")
        winner = "MAX" if score > 0 else "MIN"
        return text.format(player=winner, moves=plies, score=score_name(score))
    if position.to_move is None and score:
        return _("A line is finished, which scores {score}.").format(score=score_name(score))
    if position.to_move is None:
        return _("The game is drawn, which scores 0.")
    if trace.settings.evaluation:
        return _("The depth limit is reached. Your evaluation gives {score} for MAX.").format(
            score=score_name(score)
        )
    if (lines := view_for(position.spec).open_lines(position)) is None:
        text = _("The depth limit is reached, so the evaluation guesses: {score} for MAX.")
        return text.format(score=score_name(score))
    own, other = (len(lines[side]) for side in (trace.maximiser, trace.maximiser.other))
    text = _("The depth limit is reached. Open lines of MAX, less those of MIN: {working}.")
    return text.format(working=subtraction(own, other))


def subtraction(own: int, other: int) -> str:
    return f"{own} − {other} = {own - other}".replace("-", "−")


def _mcts_sentence(trace: Trace, step: Step, at: int) -> str:
    node, position = step.node, trace.position_at(trace.root)
    assert position is not None
    view, move = view_for(position.spec), move_name(trace, node)
    match step.kind:
        case Kind.START:
            text = _("Simulation {number} starts at the root.")
            text = text.format(number=trace.stats(node, at)[1] + 1)
            if trace.steps[min(at + 1, trace.last)].kind is Kind.SELECT:
                return text
            return text + " " + _("It still has untried moves, so there is nothing to weigh yet.")
        case Kind.SELECT:
            (wins, visits), total = trace.stats(node, at), trace.stats(node.parent or node, at)[1]
            mean, bonus = trace.ucb1(node, at)
            text = _("{move} has the highest UCB1: its success, plus a bonus for neglect.")
            formula = f"{wins:g}/{visits} + {trace.settings.c:.2f} × √(ln {total} / {visits})"
            value = f"= {mean:.2f} + {bonus:.2f} = {mean + bonus:.2f}"
            return "\n".join((text.format(move=move), formula, value))
        case Kind.EXPAND:
            return _("{move} has not been tried here, and is added to the tree.").format(move=move)
        case Kind.SIMULATE:
            count = len(step.playout)
            text = ngettext(
                "{count} random move ends the game.", "{count} random moves end the game.", count
            )
            return f"{text.format(count=count)} {_result(trace, step)}"
        case Kind.BACKPROP:
            text = _("Each node on the way gains a visit, and those of the winner's moves a win.")
            return f"{_result(trace, step)} {text}"
    best = step.best or node
    text = _("{side} plays {move}: it was visited most, {visits} times, and won {wins}.")
    wins, visits = trace.stats(best, at)
    side = view.side_name(trace.maximiser)
    return text.format(
        side=side, move=move_name(trace, best), visits=visits, wins=f"{round(wins, 1):g}"
    )


def _puct_sentence(trace: Trace, step: Step, at: int) -> str:
    node, position = step.node, trace.position_at(step.node)
    assert position is not None
    side, chance = view_for(position.spec).side_name(trace.maximiser), f"{step.score or 0:.0%}"
    match step.kind:
        case Kind.START:
            number = trace.stats(node, at)[1] + 1
            return _("Simulation {number} starts at the root.").format(number=number)
        case Kind.SELECT | Kind.EXPAND:
            visits, total = trace.stats(node, at)[1], trace.stats(node.parent or node, at)[1]
            (mean, bonus), prior = trace.selection_terms(node, at), trace.priors[node]
            text = _("{move} has the highest PUCT: its success, plus a bonus for its prior.")
            formula = f"{mean:.2f} + {trace.settings.c:.2f} × {prior:.0%} × √{total} / {1 + visits}"
            value = f"= {mean:.2f} + {bonus:.2f} = {mean + bonus:.2f}"
            return "\n".join((text.format(move=move_name(trace, node)), formula, value))
        case Kind.SIMULATE if position.to_move is None:
            return _result(trace, step)
        case Kind.SIMULATE:
            text = _("The network gives {side} a chance of {chance}, and each move here a prior.")
            return text.format(side=side, chance=chance)
    return _("Each node on the way gains a visit, and its own side's share of that chance.")


def title(trace: Trace, at: int) -> str:
    kind = trace.steps[at].kind
    return _("Asking the network") if trace.is_puct and kind is Kind.SIMULATE else _(TITLES[kind])


def _result(trace: Trace, step: Step) -> str:
    if step.score == 0.5 or (position := trace.position_at(trace.root)) is None:
        return _("It is a draw, which is half a win for each.")
    winner = trace.maximiser if step.score else trace.maximiser.other
    return _("{side} wins.").format(side=view_for(position.spec).side_name(winner))
