"""Isolation: each side moves one piece and blocks the cells it leaves. Who cannot move loses."""

from plyground.errors import NotationError, SpecError
from plyground.games.game import Game
from plyground.games.isolation.levels import ladder
from plyground.games.isolation.position import MAX_SIZE, VARIANTS, Isolation
from plyground.spec import Cells, Choice, Number, Spec

OPTIONS = (
    Number("rows", 5, 2, MAX_SIZE),
    Number("cols", 5, 2, MAX_SIZE),
    Choice("variant", "queen", VARIANTS),
    Cells("blocked"),
)


def start(spec: Spec) -> Isolation:
    rows, cols, variant = (spec.values[key] for key in ("rows", "cols", "variant"))
    empty = Isolation(str(spec), rows, cols, variant, ())
    try:
        blocked = {empty.parse_move(name) for name in spec.values["blocked"].split("+") if name}
    except NotationError as error:
        raise SpecError(f"isolation: blocked: {error}") from None
    if empty.pass_move in blocked:
        raise SpecError("isolation: blocked takes cells, such as c2+d4, not 'pass'")
    if rows * cols - len(blocked) < 2:
        raise SpecError("isolation: blocked must leave a free cell for each of the two pieces")
    return Isolation(str(spec), rows, cols, variant, tuple(blocked))


GAME = Game("isolation", OPTIONS, start, ladder=ladder)
