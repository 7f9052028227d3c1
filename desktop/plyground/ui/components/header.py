"""The strip at the top of a screen, and the buttons that every screen has in it."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from plyground.ui.boards.view import BoardView
from plyground.ui.components.dialogs import KeysDialog, RulesDialog, SettingsDialog
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, icon_button
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, HEADING, MARGIN, PAD

if TYPE_CHECKING:
    from plyground.ui.app import App


def page_of(frame: Frame, widest: float = math.inf) -> tuple[Box, Box]:
    """The header, and all below it, within the margins."""
    bounds = frame.bounds
    page = bounds.centred(min(bounds.w - 2 * MARGIN, widest), bounds.h)
    page.take_bottom(MARGIN)
    return page.take_top(HEADER), page


def tools(app: "App", frame: Frame, strip: Box, extras: Sequence[Action] = ()) -> None:
    """Icon buttons, which take their room from the right of `strip`."""
    sound = app.settings.sound
    actions = [
        *extras,
        Action(
            _("Mute") if sound else _("Sound on"),
            lambda: app.change(sound=not sound),
            "volume-2" if sound else "volume-x",
            shortcuts=(pygame.K_m,),
            key="mute",
        ),
        Action(
            _("Keys"),
            lambda: app.open(KeysDialog()),
            "circle-question-mark",
            shortcuts=(pygame.K_QUESTION, pygame.K_SLASH, pygame.K_F1),
        ),
        Action(
            _("Settings"),
            lambda: app.open(SettingsDialog(app)),
            "settings",
            shortcuts=(pygame.K_F2,),
        ),
    ]
    slots = strip.take_right(CONTROL * len(actions), GAP).columns(len(actions), 0)
    for slot, action in zip(slots, actions, strict=True):
        icon_button(frame, slot.centred(CONTROL, CONTROL), action)


def way_back(frame: Frame, strip: Box, label: str, go: Callable[[], object], title: str) -> Box:
    """Draws the arrow and the screen's name. Returns the rest of the strip."""
    strip = strip.inset(-GAP, 0)
    back = Action(label, go, "arrow-left", shortcuts=(pygame.K_ESCAPE,))
    icon_button(frame, strip.take_left(CONTROL, GAP).centred(CONTROL, CONTROL), back)
    frame.text(title, strip.take_left(frame.width(title, HEADING), PAD), HEADING)
    return strip


def game_header(
    app: "App",
    frame: Frame,
    strip: Box,
    view: BoardView,
    extras: Sequence[Action] = (),
    back: tuple[str, Callable[[], object]] | None = None,
) -> Box:
    """Draws the way home or `back`, the game's name and the tools. Returns the room between."""
    strip = way_back(frame, strip, *(back or (_("Home"), app.go_home)), _(view.title))
    rules = Action(
        _("Rules"), lambda: app.open(RulesDialog(view)), "book-open", shortcuts=(pygame.K_r,)
    )
    tools(app, frame, strip, [*extras, rules])
    return strip
