"""The strip at the top of every screen: the back arrow, the title and the icon buttons."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from plyground.ui import routes
from plyground.ui.boards.view import BoardView
from plyground.ui.components.header_dialogs import KeysDialog, RulesDialog, SettingsDialog
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import icon_button
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, HEADING, MARGIN, PAD
from plyground.ui.navigator import Navigator
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SettingsStore

_BACK_LABELS: dict[type, str] = {routes.Home: N_("Home"), routes.Library: N_("Library")}


def page_of(frame: Frame, widest: float = math.inf) -> tuple[Box, Box]:
    """Splits the window, within its margins, into the header's strip and the page below it."""
    bounds = frame.bounds
    page = bounds.centred(min(bounds.w - 2 * MARGIN, widest), bounds.h)
    page.take_bottom(MARGIN)
    return page.take_top(HEADER), page


class Header:
    """Draws a screen's header. Its arrow and Esc always go back to the screen below."""

    def __init__(self, navigator: Navigator, popups: Popups, settings: SettingsStore) -> None:
        self._navigator, self._popups, self._settings = navigator, popups, settings

    def draw(self, frame: Frame, strip: Box, title: str, extras: Sequence[Action] = ()) -> Box:
        """Draws the whole header, and returns the room between the title and the buttons."""
        strip = strip.inset(-GAP, 0)
        label = _(_BACK_LABELS.get(type(self._navigator.routes[-2]), N_("Back")))
        back = Action(
            label, self._navigator.pop, "arrow-left", shortcuts=(pygame.K_ESCAPE,), key="back"
        )
        icon_button(frame, strip.take_left(CONTROL, GAP).centred(CONTROL, CONTROL), back)
        frame.text(title, strip.take_left(frame.width(title, HEADING), PAD), HEADING)
        self.draw_buttons(frame, strip, extras)
        return strip

    def draw_for_game(
        self, frame: Frame, strip: Box, view: BoardView, extras: Sequence[Action] = ()
    ) -> Box:
        """Like `draw`, with the game's name as the title and a button for its rules."""
        show = self._popups.open
        rules = Action(
            _("Rules"), lambda: show(RulesDialog(view)), "book-open", shortcuts=(pygame.K_r,)
        )
        return self.draw(frame, strip, _(view.title), [*extras, rules])

    def draw_buttons(self, frame: Frame, strip: Box, extras: Sequence[Action] = ()) -> None:
        """Draws only the icon buttons, which take their room from the right of `strip`."""
        settings, sound = self._settings, self._settings.current.sound
        actions = [
            *extras,
            Action(
                _("Mute") if sound else _("Sound on"),
                partial(settings.change, sound=not sound),
                "volume-2" if sound else "volume-x",
                shortcuts=(pygame.K_m,),
                key="mute",
            ),
            Action(
                _("Keys"),
                lambda: self._popups.open(KeysDialog()),
                "circle-question-mark",
                shortcuts=(pygame.K_QUESTION, pygame.K_SLASH, pygame.K_F1),
            ),
            Action(
                _("Settings"),
                lambda: self._popups.open(SettingsDialog(settings)),
                "settings",
                shortcuts=(pygame.K_F2,),
            ),
        ]
        slots = strip.take_right(CONTROL * len(actions), GAP).columns(len(actions), 0)
        for slot, action in zip(slots, actions, strict=True):
            icon_button(frame, slot.centred(CONTROL, CONTROL), action)
