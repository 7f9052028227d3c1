"""Go: surround territory and capture stones. Two passes end the game."""

from plyground.errors import ArrangementError, Note
from plyground.games.game import Game, GameSpec
from plyground.games.go.goban import BLACK, WHITE, Goban
from plyground.games.go.handicap import MAX_HANDICAP, handicap_stones
from plyground.games.go.knowledge import GoKnowledge, InfluenceEvaluator
from plyground.games.go.levels import LEVEL_SETS
from plyground.games.go.position import MAX_SIZE, Go
from plyground.games.go.rules import RULES
from plyground.games.go.scorer import SCORER, sheet_of
from plyground.games.go.tutor import GoTutor
from plyground.games.grading import Grading
from plyground.games.position import Position
from plyground.games.values import Side
from plyground.spec import Choice, Number, Spec

MAX_KOMI = MAX_SIZE * MAX_SIZE
EVEN_KOMI = (5, 8)
OPTIONS = (
    Number("size", 9, 5, MAX_SIZE),
    Number("komi", 7.5, -MAX_KOMI, MAX_KOMI, whole=False),
    Number("handicap", 0, 0, MAX_HANDICAP),
    Choice("rules", "chinese", tuple(RULES)),
)


def start(spec: GameSpec) -> Go:
    size = spec.values["size"]
    stones = handicap_stones(size, spec.values["handicap"])
    return Go(spec, size, spec.values["komi"], stones, (), bool(stones), len(stones))


def arrange(position: Position, cells: bytes, to_move: Side) -> Go:
    sheet, goban = sheet_of(position), Goban(position.rows, cells)
    if not all(map(goban.liberties, goban.chains)):
        raise ArrangementError("a group has no liberties")
    black, white = (tuple(sorted(goban.points(colour))) for colour in (BLACK, WHITE))
    spec, handicap, starts = position.parsed_spec, sheet.handicap, to_move is Side.SECOND
    if handicap > len(black):
        spec, handicap = spec.replace(handicap=0), 0
    return Go(spec, goban.size, sheet.komi, black, white, starts, handicap)


def is_even(spec: Spec) -> bool:
    return not spec.values["handicap"] and EVEN_KOMI[0] <= spec.values["komi"] <= EVEN_KOMI[1]


def loss(count: str) -> Note:
    return (
        Note("it loses a point") if count == "1" else Note("it loses {count} points", count=count)
    )


def mistake(position: Position) -> float:
    """The points that make a mistake: about 2 on 9x9, and 5 on 19x19."""
    return position.rows / 4


GAME = Game(
    "go",
    OPTIONS,
    start,
    InfluenceEvaluator,
    knowledge=GoKnowledge,
    sgf_number=1,
    scorer=SCORER,
    default_search="mcts",
    arrange=arrange,
    is_even=is_even,
    level_sets=LEVEL_SETS,
    tutor=GoTutor(),
    grading=Grading("points", loss, mistake, (0.14, 0.45)),
)
