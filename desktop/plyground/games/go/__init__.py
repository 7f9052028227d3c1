"""Go: surround territory and capture stones. Two passes end the game."""

from plyground.games.game import Game
from plyground.games.go.handicap import MAX_HANDICAP, handicap_stones
from plyground.games.go.levels import ladder
from plyground.games.go.position import MAX_SIZE, Go
from plyground.games.go.scorer import GoScorer
from plyground.spec import Choice, Number, Spec

MAX_KOMI = MAX_SIZE * MAX_SIZE
OPTIONS = (
    Number("size", 9, 5, MAX_SIZE),
    Number("komi", 7.5, -MAX_KOMI, MAX_KOMI, whole=False),
    Number("handicap", 0, 0, MAX_HANDICAP),
    Choice("rules", "chinese", ("chinese", "japanese", "korean")),
)


def start(spec: Spec) -> Go:
    size = spec.values["size"]
    chinese = spec.values["rules"] == "chinese"
    stones = handicap_stones(size, spec.values["handicap"])
    return Go(str(spec), size, spec.values["komi"], chinese, stones, (), bool(stones), len(stones))


GAME = Game("go", OPTIONS, start, scorer=GoScorer(), ladder=ladder)
