"""The shipped network's opinion of who owns each point of a Go board."""

from plyground.games.go import GAME
from plyground.games.go.goban import BLACK, SIGNS, WHITE, Goban
from plyground.games.go.position import Go
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator

SYMMETRIES = 4


def network_ownership(goban: Goban, colour: int) -> list[float] | None:
    """Black's ownership with `colour` to move, or None where no network can run."""
    black, white = (tuple(goban.points(each)) for each in (BLACK, WHITE))
    spec = GAME.spec(size=goban.size, rules="japanese")
    position = Go(spec, goban.size, 0, black, white, colour == WHITE)
    if (network := ModelChoice().network(position)) is None:
        return None
    prediction = network_evaluator(network, position).predict(position, SYMMETRIES)
    return [SIGNS[colour] * share for share in prediction.ownership]
