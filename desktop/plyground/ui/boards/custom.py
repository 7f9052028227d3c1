"""The board view of a user's own game: plain discs on a grid."""

from typing import ClassVar

from plyground.games import Cell, Position, new_game
from plyground.games.custom.position import Custom
from plyground.games.game import GameSpec
from plyground.ui.boards.stones import COLOURS, stone
from plyground.ui.boards.tictactoe import TicTacToeView
from plyground.ui.i18n import N_, _

BLOCK = '<rect x="38" y="14" width="24" height="72" rx="10" fill="#9A6B3A"/>'


class CustomView(TicTacToeView):
    title = N_("Your own game")
    sides = N_("Black"), N_("White")
    fields: ClassVar = {}
    rules = lessons = ()
    colours, has_stones = COLOURS, True
    contents = (Cell.FIRST, Cell.SECOND, Cell.BLOCKED)
    opponent = "level:3"

    def __init__(self, spec: GameSpec) -> None:
        super().__init__(spec)
        self._name = ""
        if spec.values["file"] and isinstance(start := new_game(spec), Custom):
            self._name = start.rules.shape.title

    def size_name(self) -> str:
        return self._name

    def describe(self) -> str:
        return self._name

    def why_over(self, position: Position) -> str:
        outcome = position.outcome()
        return "" if outcome and outcome.winner else _("No move is left.")

    def open_lines(self, position: Position) -> None:
        return None

    def piece(self, content: Cell) -> str:
        return BLOCK if content is Cell.BLOCKED else stone(content, 42)

    def move_at(self, position: Position, cell: int) -> int:
        """An empty cell stands for the one legal move of its column, as where pieces fall."""
        cols, legal = position.cols, position.legal_moves()
        below = [
            move for move in legal if move % cols == cell % cols and move != position.pass_move
        ]
        return below[0] if len(below) == 1 and not position.cells()[cell] else cell


VIEW = CustomView
