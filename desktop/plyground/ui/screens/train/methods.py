"""The ways in which a game can be learned, each with a sentence and a diagram."""

from enum import StrEnum

from plyground.games import Position, new_game
from plyground.games.knowledge import knowledge_of, playout
from plyground.games.rng import Rng
from plyground.ui.boards.painter import picture
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import GAP, ICON, PAD, SMALL, SMALL_STRONG, mix

TALLEST_DIAGRAM = 190
STEP = 34


class Method(StrEnum):
    TABLE = N_("Table")
    PATTERNS = N_("Patterns")
    NETWORK = N_("Network")


SENTENCES = {
    Method.TABLE: N_(
        "It starts knowing only the rules. After each game, every position in it takes the value "
        "of its best move."
    ),
    Method.PATTERNS: N_(
        "It plays itself, and fits an evaluation to how its games ended. Then it plays on with "
        "that."
    ),
    Method.NETWORK: N_(
        "It knows only the rules. A short search improves on the network's choice of move, and "
        "the network learns to predict that search, and who won."
    ),
}
CAPTIONS = {
    Method.TABLE: N_("Look it up"),
    Method.PATTERNS: N_("Add weights"),
    Method.NETWORK: N_("Layers"),
}
STEPS = (N_("Play itself"), N_("Learn"), N_("Test"))


def methods_of(game: str) -> list[Method]:
    spec = knowledge_of(new_game(game)).feature_spec
    simple = [] if spec is None else [Method.TABLE if spec.is_table else Method.PATTERNS]
    return [*simple, Method.NETWORK]


def sample_position(start: Position) -> Position:
    """A position a third of the way through a random game."""
    position, moves = start.copy(), playout(start, Rng(2))[0]
    for move in moves[: min(len(moves) // 2, start.pass_move // 3)]:
        if position.why_illegal(move) is None:
            position.play(move)
    return position


def explain(frame: Frame, column: Box, method: Method, position: Position) -> None:
    frame.paragraph(_(SENTENCES[method]), column)
    if method is not Method.NETWORK:
        frame.note(_("The untrained player has a hand-written evaluation."), column)
    column.take_top(GAP)
    height = min(column.h - STEP - 2 * PAD, TALLEST_DIAGRAM, column.w / 3 + SMALL.line)
    diagram = column.centred(column.w, height + STEP + 2 * PAD)
    _draw_model(frame, diagram.take_top(height, 2 * PAD), method, position)
    _draw_loop(frame, diagram)


def _draw_model(frame: Frame, box: Box, method: Method, position: Position) -> None:
    """A position, the model that takes it in, and what comes out."""
    theme = frame.theme
    board, model, answers = parts = box.columns(3, ICON + GAP)
    for part, caption in zip(parts, (_("Position"), _(CAPTIONS[method]), _("Answer")), strict=True):
        row = part.take_bottom(SMALL.line, GAP / 2).inset(-GAP, 0)
        frame.text(caption, row, SMALL, theme.muted, "centre")
    for part in (board, model):
        frame.icon("arrow-right", (part.right + (ICON + GAP) / 2, part.centery), theme.muted)
    picture(frame, board, position)
    side = min(model.size)
    _DRAWINGS[method](frame, model.centred(side, side))
    names = [_("Policy"), _("Value")][method is not Method.NETWORK :]
    rows = answers.centred(answers.w, len(names) * (STEP + GAP) - GAP).rows(len(names))
    for row, name in zip(rows, names, strict=True):
        frame.fill(row, mix(theme.panel, theme.accent, 0.25))
        frame.text(name, row.inset(GAP / 2, 0), SMALL_STRONG, align="centre")


def _draw_table(frame: Frame, box: Box) -> None:
    theme = frame.theme
    for index, row in enumerate(box.rows(6, GAP / 2)):
        for cell in row.columns((2, 1), GAP / 2):
            frame.fill(cell, theme.accent if index == 2 else theme.raised, 3)


def _draw_patterns(frame: Frame, box: Box) -> None:
    theme = frame.theme
    for index, row in enumerate(box.rows(3, GAP)):
        slots = row.columns(5, 2)
        frame.icon("minus" if index == 1 else "plus", slots[0].center, theme.accent, ICON - 4)
        for place, slot in enumerate(slots[1:]):
            frame.fill(slot.centred(slot.w, slot.w), theme.raised, 3)
            if colour := (theme.text, None, theme.muted)[(index + place * place) % 3]:
                frame.disc(slot.center, slot.w * 0.7, colour)


def _draw_layers(frame: Frame, box: Box) -> None:
    theme, count, side = frame.theme, 4, box.w * 0.6
    for index in range(count):
        shift = (box.w - side) * index / (count - 1)
        layer = Box(box.x + shift, box.y + shift, side, side)
        frame.fill(layer, mix(theme.raised, theme.accent, 0.15 * (index + 1)), 5)
    for cell in layer.inset(side / 8).grid(3, 3, 2):
        frame.fill(cell, theme.accent, 2)


_DRAWINGS = {
    Method.TABLE: _draw_table,
    Method.PATTERNS: _draw_patterns,
    Method.NETWORK: _draw_layers,
}


def _draw_loop(frame: Frame, box: Box) -> None:
    theme = frame.theme
    box.take_right(ICON, GAP / 2)
    for name, step in zip(STEPS, box.columns(len(STEPS), ICON + GAP), strict=True):
        frame.fill(step, theme.raised)
        frame.text(_(name), step.inset(GAP / 2, 0), SMALL, align="centre")
        icon = "rotate-ccw" if name == STEPS[-1] else "arrow-right"
        frame.icon(icon, (step.right + (ICON + GAP) / 2, step.centery), theme.muted)
