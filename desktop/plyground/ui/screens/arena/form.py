"""The form for a tournament's game and players."""

from collections.abc import Callable
from functools import partial

from plyground.games import GAMES, Position, new_game
from plyground.play.clock import parse_clock
from plyground.play.matches.tournament import MAX_PLAYERS
from plyground.players import parse_player
from plyground.players.levels import ADAPTIVE, level_spec
from plyground.records.library.tournaments import TournamentSettings
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.clock_form import ClockDialog
from plyground.ui.components.game_form import GameDialog
from plyground.ui.components.player_form import PlayerForm, launch_problem, nearest_valid_player
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Control, Frame, Scroll
from plyground.ui.kit.buttons import button, icon_button, tinted
from plyground.ui.kit.inputs import FORM_ROW, form_row, slider_row
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL, STRONG, mix
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SERIES_LENGTHS, SettingsStore

DEFAULT_PLAYERS = (level_spec(3), level_spec(6), "alphabeta:time=0.05", "mcts:time=0.05")
DEFAULT_GAMES = 4
NUMBER = 24


class TournamentForm:
    def __init__(
        self, settings: SettingsStore, popups: Popups, play_sound: Callable[[str], None]
    ) -> None:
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
        )

    @property
    def is_valid(self) -> bool:
        return not any(launch_problem(parse_player(player)) for player in self.players)

    @property
    def size(self) -> int:
        return TournamentSettings(self.game, tuple(self.players), self.games, 0).size

    def fill_from(self, settings: TournamentSettings) -> None:
        self.game, self.games, self.clock = settings.game, settings.games, settings.clock
        self.players = list(settings.players)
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
        button(frame, box.take_bottom(CONTROL, GAP), add)
        for index, row in frame.rows(self._list, box, "entries", len(self.players), CONTROL + 4):
            self._entry(frame, row.inset(0, 2), index)

    def draw_player(self, frame: Frame, box: Box) -> None:
        title = _("Player {number}").format(number=self._chosen + 1)
        frame.text(title, box.take_top(FORM_ROW, GAP / 2), NAME)
        with frame.scrolling(self._details, box, "player") as column:
            self._form.draw(frame, column, (HUMAN, ADAPTIVE.name))

    def _entry(self, frame: Frame, row: Box, index: int) -> None:
        theme, player = frame.theme, parse_player(self.players[index])
        name, slot = words.player_name(player), row.take_right(row.h, GAP / 2)
        choose = partial(self._choose, index)
        state = frame.add(Control(name, Box(row), f"entry {index}", activate=choose))
        face = mix(theme.panel, theme.accent, 0.22) if index == self._chosen else theme.background
        frame.fill(row, tinted(frame, face, state))
        inside = row.inset(PAD - GAP / 2, 0)
        frame.text(str(index + 1), inside.take_left(NUMBER), SMALL, theme.muted)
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
        self.players[self._chosen] = player

    def _add(self) -> None:
        self._chosen = len(self.players)
        self.players.append(nearest_valid_player(view_for(self.game).opponent, self._start()))
        self._list.reveal_span(self._chosen * (CONTROL + 4), CONTROL + 4)

    def _remove(self, index: int) -> None:
        del self.players[index]
        self._chosen = min(self._chosen - (index < self._chosen), len(self.players) - 1)

    def _start(self) -> Position:
        return new_game(self.game)

    def _choose_game(self) -> None:
        self._popups.open(GameDialog(self.game, self._set_game, self._play_sound))

    def _choose_clock(self) -> None:
        self._popups.open(ClockDialog(lambda: self.clock, partial(setattr, self, "clock")))

    def _set_games(self, games: int) -> None:
        self.games = games

    def _set_game(self, game: str) -> None:
        self.game = game
        self.players = [nearest_valid_player(each, self._start()) for each in self.players]
