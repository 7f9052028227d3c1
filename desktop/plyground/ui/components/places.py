"""The row of the home screen that leads to everything but a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pygame

from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row, lit
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, ICON, PAD, PANEL_CORNER, SMALL, STRONG

if TYPE_CHECKING:
    from plyground.ui.app import App

TILE = 100


class Place(NamedTuple):
    name: str
    note: str
    icon: str
    key: int
    go: Callable[[], object]


def _places(app: "App") -> list[Place]:
    return [
        Place(_("Explorer"), _("Step through a search"), "network", pygame.K_e, app.explore),
        Place(_("Analysis"), _("Try any position"), "scan-search", pygame.K_i, app.analyse),
        Place(_("Arena"), _("Tournaments"), "trophy", pygame.K_a, lambda: app.show(app.arena)),
        Place(
            _("Train"),
            _("Learn by self-play"),
            "graduation-cap",
            pygame.K_t,
            lambda: app.show(app.train_screen),
        ),
        Place(_("Hill climbing"), _("Queens and 8-puzzle"), "mountain", pygame.K_h, app.open_lab),
        Place(_("Library"), _("Games and records"), "library", pygame.K_l, app.open_library),
    ]


def places_row(app: "App", frame: Frame, box: Box) -> None:
    """Tiles where there is room for them, and else buttons."""
    places, theme = _places(app), frame.theme
    slots = box.columns(len(places), PAD)
    if box.h < TILE:
        actions = [Action(each.name, each.go, each.icon, shortcuts=(each.key,)) for each in places]
        button_row(frame, box, actions)
        return
    for slot, place in zip(slots, places, strict=True):
        control = Control(place.name, Box(slot), shortcuts=(place.key,), activate=place.go)
        frame.fill(slot, lit(frame, theme.panel, frame.add(control, PANEL_CORNER)), PANEL_CORNER)
        inside = slot.inset(PAD, PAD - GAP / 2)
        frame.text(place.note, inside.take_bottom(SMALL.line), SMALL, theme.muted)
        frame.text(place.name, inside.take_bottom(STRONG.line), STRONG)
        frame.icon(place.icon, inside.take_left(ICON + 4).center, theme.accent, ICON + 4)
