"""What a game against the adaptive opponent does to the user's rating."""

from plyground.play.rated_game import RatedGame
from plyground.ui.components.charts import rating_graph
from plyground.ui.i18n import _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, SMALL_STRONG
from plyground.ui.words import signed


def rating_tab(rated_game: RatedGame, frame: Frame, column: Box, height: float) -> None:
    top = column.y
    if rated_game.gain is not None:
        text = _("This game moved your rating by {points}.")
        text = text.format(points=signed(round(rated_game.gain)))
    elif rated_game.is_void:
        text = _("This game is not rated.")
    else:
        text = _("This game is rated, unless you use undo or a hint.")
    frame.paragraph(text, column, SMALL_STRONG)
    column.take_top(GAP / 2)
    rating_graph(frame, column, rated_game.history, height - (column.y - top))
