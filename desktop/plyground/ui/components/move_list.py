"""The controls that move through a game tree: its list of moves, arrows and variation buttons."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from plyground.play.controller import GameController
from plyground.records.formats.sgf.node import Node
from plyground.records.tree import GameTree
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Control, Frame, Scroll
from plyground.ui.kit.buttons import button, button_width, icon_button, tinted
from plyground.ui.kit.theme import BODY, GAP, SMALL, STRONG, mix

ROW = 32
TOKEN = 18
NUMBER = 30
BADGE = 12
FOUR_ACROSS = 440
"""A list this wide has four moves to a row. It is always even, so that a side keeps its column."""

Seek = Callable[[int], object]
MAX_VARIATIONS = 60
MAX_BUTTON_ROWS = 3


def node_name(tree: GameTree, node: Node) -> str:
    if node.move is None:
        return _("Set-up") if node.steps else "…"
    return words.move_name(tree.position, node.move)


class MoveList:
    """The moves of a tree's line, any of which can be clicked to see the board after it."""

    def __init__(self, scroll: Scroll) -> None:
        self._scroll, self._revealed = scroll, 0

    def draw(self, tree: GameTree, seek: Seek, frame: Frame, column: Box) -> None:
        count, cursor, height = len(tree.line) - 1, tree.cursor, column.h
        if not count:
            frame.paragraph(_("No moves yet."), column, BODY, frame.theme.muted)
            return
        across = 4 if column.w >= FOUR_ACROSS else 2
        rows = column.take_top(math.ceil(count / across) * ROW)

        def slot(index: int) -> Box:
            row, col = divmod(index, across)
            width = rows.w / across
            return Box(rows.x + col * width, rows.y + row * ROW, width, ROW).inset(1)

        first = int(self._scroll.offset // ROW) * across
        for index in range(count)[first : first + (int(height // ROW) + 2) * across]:
            _move(frame, slot(index), tree, index + 1, seek)
        if self._revealed != cursor:
            self._revealed, self._scroll.content = cursor, rows.h
            self._scroll.reveal(slot(max(cursor - 1, 0)))
            frame.settled = False


def _move(frame: Frame, box: Box, tree: GameTree, place: int, seek: Seek) -> None:
    theme, node, cursor = frame.theme, tree.line[place], tree.cursor
    name, go = node_name(tree, node), partial(seek, place)
    label = f"{node.number} {name}"
    state = frame.add(Control(label, Box(box), f"move {place}", focusable=False, activate=go))
    if place == cursor or state.hovered:
        face = mix(theme.panel, theme.accent, 0.22) if place == cursor else theme.panel
        frame.fill(box, tinted(frame, face, state))
    if node.side is not None:
        frame.text(str(node.number), box.take_left(NUMBER, GAP), SMALL, theme.muted, "right")
        side_token(frame, box.take_left(TOKEN, GAP), view_for(tree.position.spec), node.side)
    else:
        box.take_left(GAP)
    if (branches := bool(tree.line[place - 1].variations)) or "C" in node.properties:
        icon = "git-branch" if branches else "message-square-text"
        frame.icon(icon, box.take_right(BADGE + 2).center, theme.accent, BADGE)
    ink = theme.muted if place > cursor else theme.text
    frame.text(name, box, STRONG if place == cursor else BODY, ink)


def stepping_row(frame: Frame, box: Box, cursor: int, last: int, seek: Seek, count: str) -> None:
    """The arrows, with `count` between them."""
    slots = box.columns([1, 1, 2, 1, 1], GAP * 0.75)
    frame.text(count, slots.pop(2), SMALL, frame.theme.muted, "centre")
    for slot, action in zip(slots, steppers(cursor, last, seek, with_arrow_keys=True), strict=True):
        icon_button(frame, slot, action, "panel")


def steppers(cursor: int, last: int, seek: Seek, with_arrow_keys: bool = False) -> list[Action]:
    """The four arrows: to the first move, back, forward, and to the last."""
    back = (pygame.K_COMMA, pygame.K_LEFT)[: 1 + with_arrow_keys]
    forward = (pygame.K_PERIOD, pygame.K_RIGHT)[: 1 + with_arrow_keys]
    steps = (
        (_("First move"), "chevrons-left", (pygame.K_HOME,), 0),
        (_("Previous move"), "chevron-left", back, max(cursor - 1, 0)),
        (_("Next move"), "chevron-right", forward, min(cursor + 1, last)),
        (_("Last move"), "chevrons-right", (pygame.K_END,), last),
    )
    return [
        Action(label, partial(seek, place), icon, enabled=place != cursor, shortcuts=keys)
        for label, icon, keys, place in steps
    ]


class VariationBar:
    """A numbered button for each variation, and one that returns to the main line."""

    def __init__(self) -> None:
        self._scroll = Scroll()

    def draw(self, frame: Frame, panel: Box, owner: GameController) -> None:
        """Draws the buttons, if any, at the bottom of `panel`. They move the cursor of `owner`.

        In a variation that cannot be followed, the reason stands at the top.
        """
        tree = owner.tree
        actions = [
            Action(
                f"{number} · {node_name(tree, node)}",
                partial(owner.follow, node),
                "git-branch",
                shortcuts=(pygame.K_0 + number,) if number < 10 else (),
            )
            for number, node in enumerate(tree.node.variations[:MAX_VARIATIONS], start=1)
        ]
        if not tree.is_on_main_line:
            back = owner.return_to_main_line
            actions.append(Action(_("Main line"), back, "undo-2", shortcuts=(pygame.K_0,)))
        if tree.fault:
            frame.paragraph(words.cause(tree.fault), panel, BODY, frame.theme.danger)
        rows: list[list[Action]] = []
        room = 0.0
        for action in actions:
            if room < (width := button_width(frame, action)):
                rows.append([])
                room = panel.w
            rows[-1].append(action)
            room -= width + GAP
        if rows:
            shown = max(1, min(len(rows), MAX_BUTTON_ROWS, panel.h // (3 * ROW)))
            box = panel.take_bottom(shown * (ROW + GAP) - GAP, GAP)
            with frame.scrolling(self._scroll, box, "variations") as column:
                for row in rows:
                    strip = column.take_top(ROW, GAP * (row is not rows[-1]))
                    for action in row:
                        button(frame, strip.take_left(button_width(frame, action), GAP), action)
