"""The form for a tournament's game and players."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.games import GAMES, Position, new_game
from plyground.play.clock import parse_clock
from plyground.play.matches.tournament import MAX_PLAYERS
from plyground.players import parse_player
from plyground.players.bots import BOT, LIMIT, BotSpec
from plyground.players.files import expand
from plyground.players.levels import ADAPTIVE, level_spec
from plyground.records.library.tournaments import TournamentSettings
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.clock_form import ClockDialog
from plyground.ui.components.game_form import GameDialog
from plyground.ui.components.own_code import OutputDialog
from plyground.ui.components.player_form import PlayerForm, launch_problem, nearest_valid_player
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Control, Frame, Menu, Scroll
from plyground.ui.kit.buttons import button, button_row, icon_button, tinted
from plyground.ui.kit.inputs import FORM_ROW, form_row, slider_row, switch
from plyground.ui.kit.theme import CONTROL, GAP, ICON, NAME, PAD, SMALL, STRONG, mix
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.screens.arena.checks import CheckDialog
from plyground.ui.services.own_files import OwnFiles
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SERIES_LENGTHS, SettingsStore

DEFAULT_PLAYERS = (level_spec(3), level_spec(6), "alphabeta:time=0.05", "mcts:time=0.05")
DEFAULT_GAMES = 4
NUMBER = 28


class TournamentForm:
    def __init__(
        self,
        settings: SettingsStore,
        popups: Popups,
        play_sound: Callable[[str], None],
        own_files: OwnFiles,
        tasks: BackgroundTasks,
    ) -> None:
        self._own_files, self._tasks = own_files, tasks
        self.opponents = 0
        """How many of the last players are fixed opponents, which the others meet."""
        self._popups, self._play_sound = popups, play_sound
        self.game, self.games = next(iter(GAMES)), DEFAULT_GAMES
        self.players = list(DEFAULT_PLAYERS)
        self.clock, self._chosen = "", 0
        self._list, self._details = Scroll(), Scroll()
        self._form = PlayerForm(
            "entry",
            self._start,
            lambda: self.players[self._chosen],
            self._set_player,
            (settings, popups),
            own_files=own_files,
        )

    @property
    def is_valid(self) -> bool:
        return not any(launch_problem(parse_player(player)) for player in self.players)

    @property
    def size(self) -> int:
        return TournamentSettings(
            self.game, tuple(self.players), self.games, 0, "", self.opponents
        ).size

    def fill_from(self, settings: TournamentSettings) -> None:
        self.game, self.games, self.clock = settings.game, settings.games, settings.clock
        self.players, self.opponents = list(settings.players), settings.opponents
        self._chosen = 0

    def enter(self, game: str, player: str) -> None:
        """Puts a player first. For another game, the others give way to the usual ones."""
        if game != self.game:
            self.players, self.opponents = list(DEFAULT_PLAYERS), 0
            self._set_game(game)
        if player not in self.players and len(self.players) < MAX_PLAYERS:
            self.players.insert(0, player)
        self._chosen = 0

    def draw_list(self, frame: Frame, box: Box) -> None:
        view, label = view_for(self.game), _("Each pair")
        title = f"{_(view.title)} {view.size_name()}"
        choose = Action(title, self._choose_game, "sliders-horizontal", key="game")
        button(frame, form_row(frame, box, _("Game")), choose)
        stops, shown = sorted({self.games, *SERIES_LENGTHS[1:]}), words.games(self.games)
        slider_row(frame, box, label, stops, self.games, self._set_games, shown, "games")
        shown = words.time_control(start) if (start := parse_clock(self.clock)) else _("No clock")
        button(
            frame,
            form_row(frame, box, _("Clock")),
            Action(shown, self._choose_clock, "timer", key="clock"),
        )
        add = Action(_("Add a player"), self._add, "plus", len(self.players) < MAX_PLAYERS)
        row, bots = (
            box.take_bottom(CONTROL, GAP),
            Action(_("Bots"), self._open_bots_menu, "code", key="bots"),
        )
        button_row(frame, row, [add, bots])
        for index, row in frame.rows(self._list, box, "entries", len(self.players), CONTROL + 4):
            self._entry(frame, row.inset(0, 2), index)

    def draw_player(self, frame: Frame, box: Box) -> None:
        title = _("Player {number}").format(number=self._chosen + 1)
        frame.text(title, box.take_top(FORM_ROW, GAP / 2), NAME)
        with frame.scrolling(self._details, box, "player") as column:
            self._form.draw(frame, column, (HUMAN, ADAPTIVE.name))
            column.take_top(GAP)
            self._form.draw_spec(frame, column)
            switch(
                frame,
                column.take_top(FORM_ROW),
                _("A fixed opponent"),
                self._is_fixed(self._chosen),
                self._set_fixed,
            )
            frame.note(_("If there are fixed opponents, the others meet only those."), column)

    def _is_fixed(self, index: int) -> bool:
        return index >= len(self.players) - self.opponents

    def _set_fixed(self, is_fixed: bool) -> None:
        """Moves the player to the border between the entries and the fixed opponents."""
        if is_fixed and self.opponents == len(self.players) - 1:
            self._play_sound("refusal")
            return
        player, self.opponents = self.players.pop(self._chosen), self.opponents + 2 * is_fixed - 1
        self._chosen = len(self.players) - self.opponents + is_fixed
        self.players.insert(self._chosen, player)

    def _open_bots_menu(self) -> None:
        title, files = _("Add a folder of bots…"), self._own_files.files
        bots = [
            spec.values["file"] for spec in map(parse_player, self.players) if spec.name == BOT.name
        ]
        actions = [
            Action(title, partial(files.choose, DialogKind.FOLDER, title, self.add_bots), "folder"),
            Action(
                _("Check the bots"),
                lambda: self._popups.open(CheckDialog(self._start(), bots, self._tasks)),
                "check",
                bool(bots),
            ),
            Action(_("Output"), partial(self._popups.open, OutputDialog()), "code"),
        ]
        self._popups.open(Menu("bots", actions))

    def add_bots(self, paths: list[Path]) -> None:
        try:
            bots = [each for each in expand(map(str, paths)) if each not in self.players]
            if len(bots) + len(self.players) > MAX_PLAYERS:
                raise PlygroundError(f"a tournament has from 2 to {MAX_PLAYERS} players")
        except PlygroundError as error:
            self._popups.show_error(N_("Arena"), error)
            return
        self._chosen = len(self.players) - self.opponents if bots else self._chosen
        self.players[self._chosen : self._chosen] = bots

    def _entry(self, frame: Frame, row: Box, index: int) -> None:
        theme, player = frame.theme, parse_player(self.players[index])
        name, slot = words.player_name(player), row.take_right(row.h, GAP / 2)
        choose = partial(self._choose, index)
        state = frame.add(Control(name, Box(row), f"entry {index}", activate=choose))
        face = mix(theme.panel, theme.accent, 0.22) if index == self._chosen else theme.background
        frame.fill(row, tinted(frame, face, state))
        inside = row.inset(PAD - GAP / 2, 0)
        number = inside.take_left(NUMBER)
        if self._is_fixed(index):
            frame.icon("flag", number.take_left(ICON).center, theme.accent, ICON - 4)
        else:
            frame.text(str(index + 1), number, SMALL, theme.muted)
        frame.text(name, inside.take_left(min(frame.width(name, STRONG), inside.w), GAP), STRONG)
        if launch_problem(player):
            frame.icon("triangle-alert", inside.take_right(NUMBER).center, theme.danger)
        elif (
            frame.width(detail := words.player_detail(player, self._start()), SMALL) / 2 < inside.w
        ):
            frame.text_parts(detail, inside, SMALL, theme.muted)
        remove = partial(self._remove, index)
        action = Action(_("Remove"), remove, "x", len(self.players) > 2, key=f"remove {index}")
        icon_button(frame, slot, action)

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _set_player(self, player: str) -> None:
        """A bot's new time limit goes to all the bots."""
        before, limit = _limit_of(self.players[self._chosen]), _limit_of(player)
        self.players[self._chosen] = player
        if limit and before != limit:
            for index, spec in enumerate(map(parse_player, self.players)):
                if spec.name == BOT.name:
                    bot = BotSpec.parse(spec.values["file"])
                    bot.parameters[LIMIT.key] = limit
                    self.players[index] = f"{BOT.name}:{bot}"

    def _add(self) -> None:
        self._chosen, usual = len(self.players) - self.opponents, view_for(self.game).opponent
        self.players.insert(self._chosen, nearest_valid_player(usual, self._start()))
        self._list.reveal_span(self._chosen * (CONTROL + 4), CONTROL + 4)

    def _remove(self, index: int) -> None:
        self.opponents = min(self.opponents - self._is_fixed(index), len(self.players) - 2)
        del self.players[index]
        self._chosen = min(self._chosen - (index < self._chosen), len(self.players) - 1)

    def _start(self) -> Position:
        return new_game(self.game)

    def _choose_game(self) -> None:
        self._popups.open(GameDialog(self.game, self._set_game, self._play_sound, self._own_files))

    def _choose_clock(self) -> None:
        self._popups.open(ClockDialog(lambda: self.clock, partial(setattr, self, "clock")))

    def _set_games(self, games: int) -> None:
        self.games = games

    def _set_game(self, game: str) -> None:
        self.game = game
        self.players = [nearest_valid_player(each, self._start()) for each in self.players]


def _limit_of(player: str) -> str | None:
    spec = parse_player(player)
    return (
        BotSpec.parse(spec.values["file"]).parameters.get(LIMIT.key)
        if spec.name == BOT.name
        else None
    )
