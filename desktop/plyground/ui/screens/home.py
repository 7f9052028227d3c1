"""The home screen: a card for each game, the unfinished game, and links to the other screens."""

import math
from functools import partial
from typing import NamedTuple

import pygame

from plyground.games import GAMES, new_game
from plyground.play.session import Session
from plyground.players import parse_player
from plyground.spec import HUMAN
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import picture
from plyground.ui.components.header import Header
from plyground.ui.i18n import LANGUAGES, _
from plyground.ui.kit.buttons import Action, button, button_row, button_width, icon_button, tinted
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import (
    BODY,
    CONTROL,
    GAP,
    HEADING,
    ICON,
    MARGIN,
    PAD,
    PANEL_CORNER,
    SMALL,
    STRONG,
    TITLE,
)
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.settings import SettingsStore

WIDEST = 1240
WIDE = 1100
"""The window's width from which the links are tiles."""
BANNER = 60
CAPTION = HEADING.line + SMALL.line
NARROW_CARD = 170
"""The card's width below which its two buttons stand one above the other."""
TILE = 100


class HomeScreen(Screen):
    def __init__(
        self, header: Header, navigator: Navigator, settings: SettingsStore, launcher: GameLauncher
    ) -> None:
        self._header, self._navigator = header, navigator
        self._settings, self._launcher = settings, launcher
        self._samples = {game: new_game(game, view_for(game).sample) for game in GAMES}

    def draw(self, frame: Frame) -> None:
        session, bounds = self._launcher.sessions.current, frame.bounds
        unfinished = session if session and not session.is_over else None
        width = min(bounds.w - 2 * max(MARGIN, (bounds.w - 800) * 0.13), WIDEST)
        inner = (width - PAD * (len(GAMES) - 1)) / len(GAMES) - 2 * PAD
        buttons = 2 * CONTROL + GAP if inner < NARROW_CARD else CONTROL
        card = 2 * PAD + inner + GAP + CAPTION + PAD + buttons
        above = TITLE.line + BODY.line + MARGIN + (BANNER + PAD if unfinished else 0)
        spare = bounds.h - 2 * PAD - above - card - PAD
        links = TILE if spare >= TILE and bounds.w >= WIDE else CONTROL
        card -= (shrunk := max(min(links - spare, inner / 2), 0))
        page = bounds.centred(width, above + card + PAD + links)
        page.y = math.floor(page.y * 0.85)
        below = page.take_bottom(links, PAD)
        title = page.take_top(TITLE.line)
        tagline = _("Play the machine, watch it play, see how it thinks.")
        frame.text(tagline, page.take_top(BODY.line, MARGIN), BODY, frame.theme.muted)
        if unfinished:
            self._banner(frame, page.take_top(BANNER, PAD), unfinished)
        for game, box in zip(GAMES, page.columns(len(GAMES), PAD), strict=True):
            self._card(frame, box, game, unfinished, inner - shrunk)
        _links_row(frame, below, self._navigator)
        languages = list(LANGUAGES)
        following = languages[(languages.index(self._settings.language) + 1) % len(languages)]
        switch = partial(self._settings.change, language=following)
        language = Action(LANGUAGES[following], switch, "languages", key="language")
        self._header.draw_buttons(frame, title, [language])
        frame.text("Plyground", title, TITLE)

    def _banner(self, frame: Frame, box: Box, session: Session) -> None:
        controller, view = session.controller, view_for(session.start.spec)
        frame.panel(box)
        row = box.inset((BANNER - CONTROL) / 2)
        run = partial(self._launcher.open, session)
        resume = Action(_("Continue"), run, primary=True, is_default=True)
        button(frame, row.take_right(button_width(frame, resume) + 2 * PAD, GAP), resume)
        frame.icon("history", row.take_left(CONTROL, GAP).center, frame.theme.accent, 20)
        name = f"{_(view.title)} {view.size_name()}"
        frame.text(name, row.take_left(frame.width(name, STRONG), PAD), STRONG)
        players = _players(*(str(spec) for spec in controller.lineup.specs.values()))
        move = _("move {number}").format(number=controller.tree.node.number + 1)
        frame.text(f"{players} · {move}", row, SMALL, frame.theme.muted)

    def _card(
        self, frame: Frame, box: Box, game: str, unfinished: Session | None, side: float
    ) -> None:
        launcher, setup = self._launcher, self._settings.setup_of(game)
        view = view_for(setup.game)
        title, play = _(view.title), partial(launcher.start, game, False)
        is_unfinished = unfinished is not None and unfinished.start.game.name == game
        enter = partial(launcher.open, unfinished) if unfinished and is_unfinished else play
        frame.panel(box)
        inside = box.inset(PAD)
        board = inside.take_top(side, GAP)
        control = Control(title, board, f"{game} board", focusable=False, activate=enter)
        if frame.add(control).hovered:
            frame.outline(box, frame.theme.accent, PANEL_CORNER)
        picture(frame, board, self._samples[game])
        name, line = inside.take_top(HEADING.line), inside.take_top(SMALL.line, PAD)
        # In a narrow card the name needs its whole line.
        beside = line if inside.w < NARROW_CARD else name
        options = beside.take_right(ICON, GAP).centred(CONTROL - GAP, CONTROL - GAP)
        frame.text(title, name, HEADING)
        caption = f"{view.size_name()} · {_players(*setup.playing)}"
        if frame.width(caption, SMALL) > line.w:
            caption = view.size_name()
        frame.text(caption, line, SMALL, frame.theme.muted)
        number = (pygame.K_1 + list(GAMES).index(game),)
        actions = [
            Action(_("Play"), play, "play", primary=True, shortcuts=number, key=f"{game} play"),
            Action(_("Watch"), partial(launcher.start, game, True), "eye", key=f"{game} watch"),
        ]
        if inside.w < NARROW_CARD:
            for row, action in zip(inside.rows(2), actions, strict=True):
                button(frame, row, action)
        else:
            button_row(frame, inside, actions)
        set_up = partial(self._navigator.push, routes.Setup(game))
        action = Action(_("Set up"), set_up, "sliders-horizontal", key=f"{game} set-up")
        icon_button(frame, options, action)


def _players(*specs: str) -> str:
    machines = [words.player_name(parse_player(spec)) for spec in specs if spec != HUMAN]
    return " – ".join(machines) or _("Two people")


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


def _links_row(frame: Frame, box: Box, navigator: Navigator) -> None:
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
