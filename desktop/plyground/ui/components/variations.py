"""The buttons that choose among the variations at a tree's cursor."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.records.node import Node
from plyground.records.tree import GameTree
from plyground.ui import words
from plyground.ui.components.move_list import node_name
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button, button_width
from plyground.ui.kit.theme import BODY, GAP

MAX_VARIATIONS = 60
ROW = 32
MAX_ROWS = 3


class VariationBar:
    """A numbered button for each variation, and one that returns to the main line."""

    def __init__(self) -> None:
        self._scroll = Scroll()

    def draw(
        self,
        frame: Frame,
        panel: Box,
        tree: GameTree,
        follow: Callable[[Node], object],
        return_to_main_line: Callable[[], object],
    ) -> None:
        """Takes the rows that it needs, if any, from the bottom of `panel`.

        In a variation that cannot be followed, the reason stands at the top.
        """
        actions = [
            Action(
                f"{number} · {node_name(tree, node)}",
                partial(follow, node),
                "git-branch",
                shortcuts=(pygame.K_0 + number,) if number < 10 else (),
            )
            for number, node in enumerate(tree.node.variations[:MAX_VARIATIONS], start=1)
        ]
        if not tree.is_on_main_line:
            back = Action(_("Main line"), return_to_main_line, "undo-2", shortcuts=(pygame.K_0,))
            actions.append(back)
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
            shown = max(1, min(len(rows), MAX_ROWS, panel.h // (3 * ROW)))
            box = panel.take_bottom(shown * (ROW + GAP) - GAP, GAP)
            with frame.scrolling(self._scroll, box, "variations") as column:
                for row in rows:
                    strip = column.take_top(ROW, GAP * (row is not rows[-1]))
                    for action in row:
                        button(frame, strip.take_left(button_width(frame, action), GAP), action)
