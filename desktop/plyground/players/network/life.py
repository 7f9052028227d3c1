"""The dead stones of a finished game of Go, by the network where there is one."""

from plyground.games.go.goban import BLACK, WHITE, Goban, Points
from plyground.games.go.life import dead_by_shares, dead_stones
from plyground.games.go.position import Go
from plyground.players.network.judge import usual_judge


def proposed_dead(goban: Goban) -> Points:
    black, white = (tuple(goban.points(colour)) for colour in (BLACK, WHITE))
    views = [Go("go", goban.size, 0, False, black, white, starts) for starts in (False, True)]
    if (judge := usual_judge(views[0])) is None:
        return dead_stones(goban)
    for_black, for_white = (judge.opinion(view).ownership for view in views)
    return dead_by_shares(goban, [(b - w) / 2 for b, w in zip(for_black, for_white, strict=True)])
