"""A user's own game, which a Python file or a program's class defines."""

from plyground.games.custom.base import CustomGame
from plyground.games.custom.position import Custom, CustomEvaluator, CustomKnowledge
from plyground.games.custom.rules import FILES, Rules
from plyground.games.game import Game, GameSpec
from plyground.spec import Text


def start(spec: GameSpec) -> Custom:
    return Custom(spec, FILES.rules(spec.values["file"]))


def start_of(game: CustomGame) -> Custom:
    return Custom(GAME.spec(file=type(game).__name__), Rules(game))


def allow(spec: object) -> None:
    """Lets the file of a spec that the user has given be run, if it is such a spec."""
    name, _, file = spec.partition(":") if isinstance(spec, str) else ("", "", "")
    if name.strip().lower() == GAME.name:
        FILES.name(file.strip())


GAME = Game(
    "custom", (Text("file"),), start, CustomEvaluator, knowledge=CustomKnowledge, is_stored=False
)
