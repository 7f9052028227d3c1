"""The tabs about more than one game: the score of a series, and the user's rating."""

import math

from plyground.play.matches.series import DRAW, LOSS, WIN
from plyground.play.rated_game import RatedGame
from plyground.play.session import Session
from plyground.ui.components.charts import rating_graph
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import FIGURE, GAP, SMALL_STRONG, STRONG, Style
from plyground.ui.screens.table.narration import series_player_names
from plyground.ui.screens.table.thinking import searching_sides, value_graph
from plyground.ui.words import signed

BAR = 12
CHIP = (20, 24)
CHIP_GAP = 3
CHIP_TEXT = Style(11, bold=True)
SCORE_HEIGHT = 130
"""About the height that the tab needs without its graph."""
MIN_GRAPH_HEIGHT = 90


def series_tab(session: Session, frame: Frame, column: Box) -> None:
    theme, height = frame.theme, column.h
    if searching_sides(session.controller) and height - SCORE_HEIGHT >= MIN_GRAPH_HEIGHT:
        value_graph(frame, column, session, height - SCORE_HEIGHT)
    score, (a, b) = session.series.score, series_player_names(session)
    left, middle, right = column.take_top(FIGURE.line, GAP / 2).columns((1, 1.2, 1))
    frame.text(a, left, STRONG, theme.accent)
    frame.text(f"{score.wins} – {score.draws} – {score.losses}", middle, FIGURE, align="centre")
    frame.text(b, right, STRONG, theme.secondary, "right")
    bar = column.take_top(BAR, GAP)
    colours = theme.accent, theme.muted, theme.secondary
    shares = zip((score.wins, score.draws, score.losses), colours, strict=True)
    if parts := [(count, colour) for count, colour in shares if count]:
        boxes = bar.columns([count for count, _colour in parts], CHIP_GAP)
        for box, (_count, colour) in zip(boxes, parts, strict=True):
            frame.fill(box, colour)
    else:
        frame.fill(bar, theme.background)
    frame.note(_standing(session, a, b), column)
    column.take_top(GAP)
    _chips(session, frame, column)


def _standing(session: Session, a: str, b: str) -> str:
    score = session.series.score
    if not score.games:
        return _("The players swap sides after each game.")
    if score.wins == score.losses:
        return _("The two are level.")
    leader = a if score.wins > score.losses else b
    if score.is_clear:
        text = _("{player} is stronger, by about {elo} Elo.")
        return text.format(player=leader, elo=f"{abs(score.elo):.0f}")
    if session.is_over:
        return _("These games are too few to show which is stronger.")
    return _("{player} is ahead, but it is too early to be sure.").format(player=leader)


def _chips(session: Session, frame: Frame, column: Box) -> None:
    """Draws a chip with A's result for each game. The row moves along with a long series."""
    series, theme = session.series, frame.theme
    # Translators: a letter each for a win, a draw and a loss.
    won, drawn, lost = _("W D L").split()
    looks = {WIN: (won, theme.accent), DRAW: (drawn, theme.muted), LOSS: (lost, theme.secondary)}
    row = column.take_top(CHIP[1])
    across = math.floor((row.w + CHIP_GAP) / (CHIP[0] + CHIP_GAP))
    first = max(session.pairing.index + 1 - across, 0)
    for game in range(series.games)[first : first + across]:
        chip = row.take_left(CHIP[0], CHIP_GAP)
        if game < len(series.results):
            letter, colour = looks[series.results[game]]
            frame.fill(chip, colour, 4)
            frame.text(letter, chip, CHIP_TEXT, theme.panel, "centre")
        else:
            frame.fill(chip, theme.background, 4)
            if game == session.pairing.index:
                frame.outline(chip, theme.text, 4)


def rating_tab(rated_game: RatedGame, frame: Frame, column: Box) -> None:
    if rated_game.gain is not None:
        text = _("This game moved your rating by {points}.")
        text = text.format(points=signed(round(rated_game.gain)))
    elif rated_game.is_void:
        text = _("This game is not rated.")
    else:
        text = _("This game is rated. Anything that would help you asks first.")
    frame.paragraph(text, column, SMALL_STRONG)
    column.take_top(GAP / 2)
    rating_graph(frame, column, rated_game.history, column.h)
