"""The pairs of machines that are offered for watching. Each pair shares one evaluation."""

from typing import NamedTuple

from plyground.games import Position
from plyground.players import parse_player
from plyground.players.evaluations import Evaluation, evaluation_of
from plyground.ui.boards.view import SAME_TIME
from plyground.ui.i18n import N_


class Pairing(NamedTuple):
    title: str
    note: str
    players: tuple[str, str]


PAIRINGS = (
    Pairing(
        N_("Minimax and alpha-beta, equal time"),
        N_("Alpha-beta skips what cannot matter, so in the same time it sees further."),
        SAME_TIME,
    ),
    Pairing(
        N_("Minimax and alpha-beta, equal depth"),
        N_("They are equally strong, but alpha-beta looks at far fewer positions."),
        ("minimax:depth=3,model=none", "alphabeta:depth=3,plain=true"),
    ),
    Pairing(
        N_("Alpha-beta and MCTS"),
        N_("One reads every line to some depth, and the other follows the promising ones."),
        ("alphabeta:time=0.5", "mcts:time=0.5"),
    ),
    Pairing(
        N_("MCTS, short and long"),
        N_("Ten times the simulations show what more search is worth."),
        ("mcts:sims=20", "mcts:sims=200"),
    ),
    Pairing(
        N_("MCTS, textbook and refined"),
        N_("The refined form shares what it learns about a move, and plays wiser playouts."),
        ("mcts:time=0.5,plain=true", "mcts:time=0.5,model=none"),
    ),
)


def pairings_for(start: Position) -> dict[Pairing, Evaluation]:
    """Those whose two players have the same evaluation on this board."""
    found = {}
    for pairing in PAIRINGS:
        first, second = (evaluation_of(parse_player(each), start) for each in pairing.players)
        if first and first is second:
            found[pairing] = first
    return found
