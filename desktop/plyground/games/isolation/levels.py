from plyground.games.ladder import USUAL_RUNGS, Ladder


def ladder(position):
    return Ladder("isolation", USUAL_RUNGS)
