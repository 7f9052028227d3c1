"""The row of the home screen that leads to everything but a game."""

from functools import partial
from typing import NamedTuple

import pygame

from plyground.ui import routes
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row, tinted
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, ICON, PAD, PANEL_CORNER, SMALL, STRONG
from plyground.ui.navigator import Navigator

TILE = 100


class Link(NamedTuple):
    name: str
    note: str
    icon: str
    key: int
    route: routes.Route


def _links() -> list[Link]:
    return [
        Link(_("Explorer"), _("Step through a search"), "network", pygame.K_e, routes.Explorer()),
        Link(_("Analysis"), _("Try any position"), "scan-search", pygame.K_i, routes.Analysis()),
        Link(_("Arena"), _("Tournaments"), "trophy", pygame.K_a, routes.Arena()),
        Link(_("Train"), _("Learn by self-play"), "graduation-cap", pygame.K_t, routes.Train()),
        Link(_("Hill climbing"), _("Queens and 8-puzzle"), "mountain", pygame.K_h, routes.Lab()),
        Link(_("Library"), _("Games and records"), "library", pygame.K_l, routes.Library()),
    ]


def links_row(frame: Frame, box: Box, navigator: Navigator) -> None:
    """Draws the links as tiles where there is room for them, and else as buttons."""
    links, theme = _links(), frame.theme
    slots = box.columns(len(links), PAD)
    if box.h < TILE:
        actions = [
            Action(each.name, partial(navigator.push, each.route), each.icon, shortcuts=(each.key,))
            for each in links
        ]
        button_row(frame, box, actions)
        return
    for slot, link in zip(slots, links, strict=True):
        go = partial(navigator.push, link.route)
        control = Control(link.name, Box(slot), shortcuts=(link.key,), activate=go)
        frame.fill(slot, tinted(frame, theme.panel, frame.add(control, PANEL_CORNER)), PANEL_CORNER)
        inside = slot.inset(PAD, PAD - GAP / 2)
        frame.text(link.note, inside.take_bottom(SMALL.line), SMALL, theme.muted)
        frame.text(link.name, inside.take_bottom(STRONG.line), STRONG)
        frame.icon(link.icon, inside.take_left(ICON + 4).center, theme.accent, ICON + 4)
