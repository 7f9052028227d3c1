"""The base class of the screens, which draws the header that they all have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.ui import routes
from plyground.ui.boards.view import BoardView
from plyground.ui.components.header_dialogs import KeysDialog, RulesDialog, SettingsDialog
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Control, Frame, Menu
from plyground.ui.kit.buttons import button, button_width, icon_button
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, HEADING, MARGIN, PAD, SMALL
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SettingsStore

_BACK_LABELS: dict[type, str] = {routes.Home: N_("Home"), routes.Library: N_("Library")}
MENU = "menu"
_HELP_KEYS = (pygame.K_QUESTION, pygame.K_SLASH, pygame.K_F1)


def page_of(frame: Frame, widest: float = math.inf) -> tuple[Box, Box]:
    """Splits the window, within its margins, into the header's strip and the page below it."""
    bounds = frame.bounds
    page = bounds.centred(min(bounds.w - 2 * MARGIN, widest), bounds.h)
    page.take_bottom(MARGIN)
    return page.take_top(HEADER), page


@dataclass(eq=False)
class BaseScreen(Screen):
    """A screen with a header, whose arrow and Esc go back to the screen below.

    The header needs these three services. A subclass adds a field for each other that it uses.
    """

    navigator: Navigator
    popups: Popups
    settings: SettingsStore

    def draw_header(
        self,
        frame: Frame,
        strip: Box,
        title: str,
        caption: str = "",
        extras: Sequence[Action] = (),
        menu: Sequence[Action] = (),
    ) -> Box:
        """Draws the header, and returns the room of its caption, between title and buttons."""
        strip = strip.inset(-GAP, 0)
        label = _(_BACK_LABELS.get(type(self.navigator.routes[-2]), N_("Back")))
        keys = (pygame.K_ESCAPE,)
        back = Action(label, self.navigator.pop, "arrow-left", shortcuts=keys, key="back")
        icon_button(frame, strip.take_left(CONTROL, GAP).centred(CONTROL, CONTROL), back)
        frame.text(title, strip.take_left(frame.width(title, HEADING), PAD), HEADING)
        self.draw_header_buttons(frame, strip, extras, menu)
        if caption:
            frame.text_parts(caption, strip, SMALL, frame.theme.muted)
        return strip

    def draw_game_header(
        self,
        frame: Frame,
        strip: Box,
        view: BoardView,
        caption: str,
        extras: Sequence[Action] = (),
        menu: Sequence[Action] = (),
    ) -> Box:
        """Like `draw_header`, with the game's name as the title and a button for its rules."""
        show = partial(self.popups.open, RulesDialog(view))
        rules = Action(_("Rules"), show, "book-open", bool(view.rules), shortcuts=(pygame.K_r,))
        extras, menu = (extras, [*menu, rules]) if menu else ([*extras, rules], ())
        return self.draw_header(frame, strip, _(view.title), caption, extras, menu)

    def draw_header_buttons(
        self, frame: Frame, strip: Box, extras: Sequence[Action], menu: Sequence[Action] = ()
    ) -> None:
        """Draws the icon buttons at the right of `strip`. A `menu` takes in Keys and Settings."""
        sound, show = self.settings.current.sound, self.popups.open
        label, icon = (_("Mute"), "volume-2") if sound else (_("Sound on"), "volume-x")
        mute = partial(self.settings.change, sound=not sound)
        keys, settings = partial(show, KeysDialog()), partial(show, SettingsDialog(self.settings))
        actions = [
            *extras,
            Action(label, mute, icon, shortcuts=(pygame.K_m,), key="mute"),
            Action(_("Keys"), keys, "circle-question-mark", shortcuts=_HELP_KEYS),
            Action(_("Settings"), settings, "settings", shortcuts=(pygame.K_F2,)),
        ]
        if menu:
            actions, menu = actions[:-2], [*menu, *actions[-2:]]
            opener = Action(
                _("Menu"),
                partial(show, Menu(MENU, menu)),
                "menu",
                shortcuts=(pygame.K_F10,),
                key=MENU,
            )
            width = button_width(frame, opener)
            button(frame, strip.take_right(width, GAP).centred(width, CONTROL - GAP), opener)
            for each in (each for each in menu if each.shortcuts):
                frame.add(
                    Control(
                        "",
                        Box(0, 0, 0, 0),
                        f"shortcut {each.label}",
                        each.enabled,
                        False,
                        activate=each.run,
                        shortcuts=each.shortcuts,
                    )
                )
        slots = strip.take_right(CONTROL * len(actions), GAP).columns(len(actions), 0)
        for slot, action in zip(slots, actions, strict=True):
            icon_button(frame, slot.centred(CONTROL, CONTROL), action)
