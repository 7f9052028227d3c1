"""The screen on which a game and its players are chosen. Every choice is remembered at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from plyground.errors import RatingsError
from plyground.games import Position, Side, level_set_of, new_game
from plyground.players import parse_player
from plyground.players.levels import ADAPTIVE
from plyground.rating.history import RatingHistory
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.charts import rating_graph
from plyground.ui.components.game_form import GameForm
from plyground.ui.components.player_form import PlayerForm, launch_problem, nearest_valid_player
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, segments, slider_row, switch
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.settings import SERIES_LENGTHS, Setup

WIDEST = 1240
GRAPH = 200


@dataclass(eq=False)
class SetupScreen(BaseScreen):
    game: str
    watching: bool
    launcher: GameLauncher
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self._scroll = Scroll()
        self._game_form = GameForm(lambda: self._setup.game, self._set_game, self.play_sound)
        self._forms = {
            side: PlayerForm(
                side,
                self._start,
                partial(self._player, side),
                partial(self._set_side, side),
                (self.settings, self.popups),
            )
            for side in Side
        }
        self._histories: dict[str, RatingHistory | RatingsError] = {}

    def enter(self) -> None:
        self._histories.clear()  # A game may have been rated meanwhile.

    @property
    def _setup(self) -> Setup:
        return self.settings.setup_of(self.game)

    def _start(self) -> Position:
        return new_game(self._setup.game)

    def _player(self, side: Side) -> str:
        pair = self._setup.watching if self.watching else self._setup.playing
        return pair[side is Side.SECOND]

    def draw(self, frame: Frame) -> None:
        self.launcher.preloader.request(self._start(), map(self._player, Side))
        header, page = page_of(frame, WIDEST)
        left, right = page.columns((1, 1.1), PAD)
        self._game_form.draw(frame, frame.panel(left))
        footer = right.take_bottom(CONTROL + GAP, PAD)
        self._players_panel(frame, right)
        start = partial(self.launcher.start, self.game, self.watching)
        can_start = not any(launch_problem(parse_player(self._player(side))) for side in Side)
        actions = [
            Action(_("Swap sides"), self._swap, "arrow-left-right"),
            Action(_("Start"), start, "play", can_start, primary=True, is_default=True),
        ]
        button_row(frame, footer, actions)
        view = view_for(self._setup.game)
        room = self.draw_game_header(frame, header, view, "")
        frame.text(view.describe(), room, SMALL, frame.theme.muted)

    def _players_panel(self, frame: Frame, box: Box) -> None:
        inside, view = frame.panel(box), view_for(self._setup.game)
        modes = {False: _("Play"), True: _("Watch")}
        row, set_mode = inside.take_top(FORM_ROW, PAD), partial(setattr, self, "watching")
        segments(frame, row, "mode", modes, self.watching, set_mode)
        with frame.scrolling(self._scroll, inside, "players") as column:
            if self.watching:
                self._series_row(frame, column)
            for side, form in self._forms.items():
                if self.watching or side is Side.SECOND:
                    frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), frame.theme.raised, 0)
                heading = column.take_top(FORM_ROW, GAP / 2)
                side_token(frame, heading.take_left(FORM_ROW, GAP).inset(GAP / 2, 0), view, side)
                frame.text(view.side_name(side), heading, NAME)
                form.draw(frame, column, (HUMAN, ADAPTIVE.name) if self.watching else ())
                if self._player(side) == ADAPTIVE.name:
                    self._history(frame, column)
            if HUMAN in map(self._player, Side):
                self._coach_row(frame, column)

    def _history(self, frame: Frame, column: Box) -> None:
        if (level_set := level_set_of(self._start())).name not in self._histories:
            try:
                self._histories[level_set.name] = self.launcher.sessions.ratings.history(level_set)
            except RatingsError as error:
                self._histories[level_set.name] = error
        if isinstance(history := self._histories[level_set.name], RatingHistory):
            rating_graph(frame, column, history, GRAPH)
        else:
            frame.paragraph(words.cause(history), column, SMALL, frame.theme.danger)

    def _coach_row(self, frame: Frame, column: Box) -> None:
        frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), frame.theme.raised, 0)
        is_on, toggle = self.settings.current.coach, lambda on: self.settings.change(coach=on)
        switch(frame, column.take_top(FORM_ROW), _("Coach"), is_on, toggle)
        text = _("It stops the game after a bad move, and says why.")
        frame.note(f"{text} {_('A coached game is not rated.')}", column)

    def _series_row(self, frame: Frame, column: Box) -> None:
        games = self._setup.games
        stops, shown = sorted({games, *SERIES_LENGTHS}), words.games(games)
        slider_row(frame, column, _("Series"), stops, games, self._set_games, shown, "games")
        column.take_top(-GAP)

    def _set_games(self, games: int) -> None:
        self.settings.set_setup(self.game, replace(self._setup, games=games))

    def _set_game(self, game: str) -> None:
        start, setup = new_game(game), self._setup
        playing, watching = (
            (nearest_valid_player(first, start), nearest_valid_player(second, start))
            for first, second in (setup.playing, setup.watching)
        )
        self.settings.set_setup(self.game, Setup(game, playing, watching, setup.games))

    def _swap(self) -> None:
        self._set_players(self._player(Side.SECOND), self._player(Side.FIRST))

    def _set_side(self, side: Side, player: str) -> None:
        self._set_players(*(player if each is side else self._player(each) for each in Side))

    def _set_players(self, first: str, second: str) -> None:
        pair, setup = (first, second), self._setup
        setup = replace(setup, watching=pair) if self.watching else replace(setup, playing=pair)
        self.settings.set_setup(self.game, setup)
