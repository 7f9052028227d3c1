"""The home screen: a card for each game, the unfinished game, and links to the other screens."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pygame

from plyground.games import GAMES, new_game
from plyground.play.session import Session
from plyground.players import parse_player
from plyground.spec import HUMAN
from plyground.ui import captions, routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import picture
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.i18n import LANGUAGES, N_, _
from plyground.ui.kit import Action, Box, Control, Frame, Menu
from plyground.ui.kit.buttons import button, button_row, button_width, icon_button, tinted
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
    SMALL_STRONG,
    STRONG,
    TITLE,
)
from plyground.ui.navigator import Navigator
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.own_files import OwnFiles

WIDEST = 1240
WIDE = 1100
"""The window's width from which the links are tiles."""
BANNER = 60
CAPTION = HEADING.line + SMALL.line
NARROW_CARD = 170
"""The card's width below which its two buttons stand one above the other."""
TILE, STUDENTS = 92, 34


@dataclass(eq=False)
class HomeScreen(BaseScreen):
    launcher: GameLauncher
    own_files: OwnFiles

    def __post_init__(self) -> None:
        self._samples = {game: new_game(game, view_for(game).sample) for game in GAMES}

    def draw(self, frame: Frame) -> None:
        unfinished, bounds = self.launcher.sessions.unfinished, frame.bounds
        width = min(bounds.w - 2 * max(MARGIN, (bounds.w - 800) * 0.13), WIDEST)
        inner = (width - PAD * (len(GAMES) - 1)) / len(GAMES) - 2 * PAD
        buttons = 2 * CONTROL + GAP if inner < NARROW_CARD else CONTROL
        card = 2 * PAD + inner + GAP + CAPTION + PAD + buttons
        above = TITLE.line + BODY.line + MARGIN + (BANNER + PAD if unfinished else 0)
        spare = bounds.h - 2 * PAD - above - card - PAD - STUDENTS - PAD
        links = TILE if spare >= TILE and bounds.w >= WIDE else CONTROL
        card -= (shrunk := max(min(links - spare, inner / 2), 0))
        page = bounds.centred(width, above + card + PAD + links + PAD + STUDENTS)
        page.y = math.floor(page.y * 0.85)
        lowest, below = page.take_bottom(STUDENTS, PAD), page.take_bottom(links, PAD)
        title = page.take_top(TITLE.line)
        tagline = _("Play the machine, get better, and see how it thinks.")
        frame.text(tagline, page.take_top(BODY.line, MARGIN), BODY, frame.theme.muted)
        if unfinished:
            self._banner(frame, page.take_top(BANNER, PAD), unfinished)
        for game, box in zip(GAMES, page.columns(len(GAMES), PAD), strict=True):
            self._card(frame, box, game, unfinished, inner - shrunk)
        person = captions.profile(self.launcher.sessions.profile)
        _links_row(frame, below, _players_links(person), self.navigator)
        more = Action(_("More"), self._open_more, "ellipsis", shortcuts=(pygame.K_o,), key="more")
        icon_button(frame, lowest.take_right(lowest.h, GAP), more, "panel")
        _students_row(frame, lowest, self.navigator)
        languages = list(LANGUAGES)
        following = languages[(languages.index(self.settings.language) + 1) % len(languages)]
        switch = partial(self.settings.change, language=following)
        language = Action(LANGUAGES[following], switch, "languages", key="language")
        self.draw_header_buttons(frame, title, [language])
        frame.text("Plyground", title, TITLE)

    def _open_more(self) -> None:
        push = self.navigator.push
        games = Menu(
            "more",
            self.own_files.game_actions(
                lambda spec: self.launcher.start_at(new_game(spec), None, None)
            ),
        )
        actions = [
            Action(_("Practice"), partial(push, routes.Practice()), "pencil"),
            Action(_("Sweep"), partial(push, routes.Sweep()), "chart-line"),
            Action(_("Your own game"), partial(self.popups.open, games), "code"),
        ]
        self.popups.open(Menu("more", actions))

    def _banner(self, frame: Frame, box: Box, session: Session) -> None:
        controller, view = session.controller, view_for(session.start.spec)
        frame.panel(box)
        row = box.inset((BANNER - CONTROL) / 2)
        run = partial(self.launcher.continue_session, session)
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
        launcher, setup = self.launcher, self.settings.setup_of(game)
        view = view_for(setup.game)
        title, play = _(view.title), partial(launcher.start, game, False)
        is_unfinished = unfinished is not None and unfinished.start.game.name == game
        enter = (
            partial(launcher.continue_session, unfinished) if unfinished and is_unfinished else play
        )
        inside = frame.panel(box)
        board = inside.take_top(side, GAP)
        control = Control(title, board, f"{game} board", focusable=False, activate=enter)
        if frame.add(control).hovered:
            frame.outline(box, frame.theme.accent, PANEL_CORNER)
        picture(frame, board, self._samples[game])
        name, line = inside.take_top(HEADING.line), inside.take_top(SMALL.line, PAD)
        # In a narrow card the name needs its whole line.
        beside = line if inside.w < NARROW_CARD else name
        options = beside.take_right(ICON, GAP).centred(CONTROL - GAP, CONTROL - GAP)
        frame.text(title, name, HEADING if frame.width(title, HEADING) <= name.w else SMALL_STRONG)
        caption = f"{view.size_name()} · {_players(*setup.playing)}"
        caption += f" · {_('Coach')}" * self.settings.current.coach
        frame.text_parts(caption, line, SMALL, frame.theme.muted)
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
        set_up = partial(self.navigator.push, routes.Setup(game))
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


def _players_links(person: str) -> list[Link]:
    return [
        Link(_("Puzzles"), _("At your level"), "puzzle", pygame.K_p, routes.Puzzles()),
        Link(_("Study"), _("Analyse and review"), "scan-search", pygame.K_i, routes.Study()),
        Link(
            _("First steps"),
            _("Learn a game"),
            "footprints",
            pygame.K_f,
            routes.Puzzles(N_("First steps")),
        ),
        Link(_("Library"), _("Games and records"), "library", pygame.K_l, routes.Library()),
        Link(_("Profile"), person, "user", pygame.K_u, routes.Profile()),
    ]


def _students_row(frame: Frame, box: Box, navigator: Navigator) -> None:
    """Draws the quieter links to the screens about searching and learning."""
    title = _("For students of AI")
    frame.text(title, box.take_left(frame.width(title, SMALL), PAD), SMALL, frame.theme.muted)
    links = (
        Link(_("Explorer"), _("Step through a search"), "network", pygame.K_e, routes.Explorer()),
        Link(_("Arena"), _("Tournaments"), "trophy", pygame.K_a, routes.Arena()),
        Link(
            _("Train a machine"),
            _("Learn by self-play"),
            "graduation-cap",
            pygame.K_t,
            routes.Train(),
        ),
        Link(_("Hill climbing"), _("Queens and 8-puzzle"), "mountain", pygame.K_h, routes.Lab()),
    )
    widths = [frame.width(link.name, SMALL) + ICON + 3 * GAP for link in links]
    are_equal = (max(widths) + GAP) * len(links) <= box.w
    for slot, link in zip(box.columns(len(links) if are_equal else widths), links, strict=True):
        go = partial(navigator.push, link.route)
        state = frame.add(Control(link.name, slot, shortcuts=(link.key,), activate=go))
        frame.fill(slot, tinted(frame, frame.theme.panel, state))
        frame.tip = (link.note, slot) if state.hovered else frame.tip
        content = slot.centred(
            min(frame.width(link.name, SMALL) + ICON + GAP, slot.w - GAP), slot.h
        )
        frame.icon(link.icon, content.take_left(ICON, GAP).center, frame.theme.muted, ICON - 2)
        frame.text(link.name, content, SMALL)


def _links_row(frame: Frame, box: Box, links: list[Link], navigator: Navigator) -> None:
    """Draws the links as tiles where there is room for them, and else as buttons."""
    theme = frame.theme
    actions = [
        Action(each.name, partial(navigator.push, each.route), each.icon, shortcuts=(each.key,))
        for each in links
    ]
    if box.h < TILE:
        button_row(frame, box, actions)
        return
    for slot, link, action in zip(box.columns(len(links), PAD), links, actions, strict=True):
        control = Control(link.name, Box(slot), shortcuts=action.shortcuts, activate=action.run)
        frame.fill(slot, tinted(frame, theme.panel, frame.add(control, PANEL_CORNER)), PANEL_CORNER)
        inside = slot.inset(PAD, PAD - GAP / 2)
        frame.text(link.note, inside.take_bottom(SMALL.line), SMALL, theme.muted)
        frame.text(link.name, inside.take_bottom(STRONG.line), STRONG)
        frame.icon(link.icon, inside.take_left(ICON + 4).center, theme.accent, ICON + 4)
