"""The explorer's screen. With no position, it opens at the first lesson."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.games import GAMES, Position, new_game
from plyground.records.tree import GameTree
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.game_form import GameDialog
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame, Menu
from plyground.ui.kit.buttons import button_row, icon_button
from plyground.ui.kit.controls import chord
from plyground.ui.kit.theme import CONTROL, GAP, SMALL
from plyground.ui.screens.explorer.exploration import Exploration
from plyground.ui.screens.explorer.lessons import lesson_strip, lessons
from plyground.ui.screens.explorer.node_preview import NodePreview
from plyground.ui.screens.explorer.panel import Panel
from plyground.ui.screens.explorer.viewport import Viewport
from plyground.ui.services.exporter import Exporter
from plyground.ui.trees.export import export

PANEL = (300, 360)
PREVIEW = 120
TOOL = 32
SHOWN_MOVES = 6


@dataclass(eq=False)
class ExplorerScreen(BaseScreen):
    start: Position | None
    exporter: Exporter
    tasks: BackgroundTasks
    play_sound: Callable[[str], None]
    network: str = ""

    def __post_init__(self) -> None:
        self.exploration = Exploration(self.tasks, self.popups)
        self._panel, self._preview = Panel(self.exploration, self.exporter.own_files), NodePreview()
        if self.start is None:
            self.exploration.begin(lessons()[0])
        elif self.network:
            self.exploration.use_network(self.start.copy(), self.network)
        else:
            self.exploration.set_root(self.start.copy())

    def update(self, now: float) -> bool:
        return self.exploration.playback.update(now) | self.exploration.follow_file()

    def enter(self) -> None:
        self.exploration.resume()

    def leave(self) -> None:
        self.exploration.pause()

    def draw(self, frame: Frame) -> None:
        exploration, (header, page) = self.exploration, page_of(frame)
        viewport, below = exploration.viewport, page.take_bottom(CONTROL, GAP * 1.5)
        side = page.take_right(max(PANEL[0], min(page.w * 0.3, PANEL[1])), GAP * 1.5)
        lesson_strip(frame, page, exploration)
        frame.panel(page)
        if viewport is not None:
            self._tree(frame, page, viewport)
        exploration.playback.draw(frame, below)
        inside, can_compare = frame.panel(side), bool(exploration.position)
        row = [
            Action(_("Lessons"), self._open_lessons_menu, "graduation-cap", key="lessons"),
            Action(_("Compare"), self._compare, "columns-3", can_compare, shortcuts=(pygame.K_c,)),
        ]
        button_row(frame, inside.take_bottom(CONTROL - GAP / 2, GAP), row)
        spare = self._panel.draw(frame, inside)
        if viewport is not None:
            self._draw_preview(frame, spare, page.inset(GAP), viewport)
        self._header(frame, header)

    def _tree(self, frame: Frame, box: Box, viewport: Viewport) -> None:
        """Draws the tree and its buttons, and takes the buttons' strip off `box`."""
        strip = box.take_right(TOOL + GAP / 2).inset(0, GAP).take_left(TOOL)
        viewport.draw(frame, box.inset(GAP / 2))
        node = viewport.node
        position = viewport.trace.position_at(node)
        can_root = node.parent is not None and position is not None and bool(position.to_move)
        root = partial(self.exploration.set_root, position or viewport.trace.start)
        zoom_in = (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS)
        zoom_out = (pygame.K_MINUS, pygame.K_KP_MINUS)
        can_fold, fold = bool(node.children), (pygame.K_f,)
        actions = [
            Action(_("Zoom in"), partial(viewport.zoom, 2), "zoom-in", shortcuts=zoom_in),
            Action(_("Zoom out"), partial(viewport.zoom, -2), "zoom-out", shortcuts=zoom_out),
            Action(_("The whole tree"), viewport.fit, "maximize", shortcuts=(pygame.K_0,)),
            Action(_("Fold or unfold"), viewport.fold, "git-branch", can_fold, shortcuts=fold),
            Action(_("Search from this node"), root, "arrow-up", can_root),
        ]
        for action in actions:
            icon_button(frame, strip.take_top(TOOL, GAP / 4), action, "panel")

    def _draw_preview(self, frame: Frame, spare: Box, tree: Box, viewport: Viewport) -> None:
        """Draws the node's board in the panel if that has room, and else over the tree."""
        if spare.h < PREVIEW + SMALL.line:
            if not self._preview.is_needed(viewport):
                return
            spare = Box(tree.right - PREVIEW, tree.y, PREVIEW, PREVIEW + SMALL.line)
        playback = self.exploration.playback
        seconds = 1 / playback.speed if playback.is_running else math.inf
        self._preview.draw(frame, spare, viewport, seconds)

    def _header(self, frame: Frame, strip: Box) -> None:
        exploration = self.exploration
        save, keys = self._open_save_menu, (chord(pygame.K_s),)
        can_save = exploration.viewport is not None
        extras = [
            Action(_("Another game"), self._choose_game, "sliders-horizontal"),
            Action(_("Set up a position"), self._set_up, "scan-search"),
            Action(_("Save the tree"), save, "image", can_save, shortcuts=keys, key="save"),
        ]
        caption = _("A tree of numbers")
        if position := exploration.position:
            view, moves = view_for(position.spec), position.moves
            played = " ".join(words.move_name(position, move) for move in moves[-SHOWN_MOVES:])
            played = "… " * (len(moves) > SHOWN_MOVES) + played
            caption = " · ".join(filter(None, (f"{_(view.title)} {view.size_name()}", played)))
        caption = _("Searching…") if exploration.is_recording else caption
        self.draw_header(frame, strip, _("Explorer"), caption, extras)

    def _open_lessons_menu(self) -> None:
        begin = self.exploration.begin
        actions = [Action(_(lesson.title), partial(begin, lesson)) for lesson in lessons()]
        practice = Action(_("Practice"), partial(self.navigator.push, routes.Practice()), "pencil")
        self.popups.open(Menu("lessons", [*actions, practice]))

    def _open_save_menu(self) -> None:
        kinds = {
            ".svg": _("As a drawing (SVG)"),
            ".png": _("As a picture (PNG)"),
            ".dot": _("For Graphviz (DOT)"),
        }
        actions = [Action(label, partial(self._save, end), "save") for end, label in kinds.items()]
        self.popups.open(Menu("save", actions))

    def _save(self, suffix: str) -> None:
        if (viewport := self.exploration.viewport) is not None:
            make = partial(export, viewport.trace, viewport.layout, viewport.at, suffix)
            name = f"{viewport.trace.settings.method}{suffix}"
            # Fonts and sprites belong to the window's thread, so a picture is made here.
            data = make if suffix == ".dot" else make()
            self.exporter.save_bytes(_("Save the tree"), name, data)

    def _position(self) -> Position:
        return self.exploration.position or new_game(next(iter(GAMES)))

    def _choose_game(self) -> None:
        spec, set_root = self._position().spec, self.exploration.set_root
        self.popups.open(
            GameDialog(
                spec,
                lambda game: set_root(new_game(game)),
                self.play_sound,
                self.exporter.own_files,
            )
        )

    def _set_up(self) -> None:
        self.navigator.push(routes.study_of(GameTree.from_position(self._position())))

    def _compare(self) -> None:
        self.navigator.push(routes.Compare(self._position()))
