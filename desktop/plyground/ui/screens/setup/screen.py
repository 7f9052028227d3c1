"""The screen on which a game and its players are chosen. Every choice is remembered at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from plyground.errors import RatingsError
from plyground.games import Position, Side, level_set_of, new_game
from plyground.games.levels import LevelSet
from plyground.games.ranks import RANKS, rank_of
from plyground.play.clock import parse_clock
from plyground.play.matches.openings import has_balanced_openings
from plyground.players import PLAYERS, parse_player
from plyground.players.levels import ADAPTIVE, LEVEL, NUMBER
from plyground.rating.history import RatingHistory
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.charts import rating_graph
from plyground.ui.components.clock_form import ClockDialog
from plyground.ui.components.game_form import GameForm
from plyground.ui.components.player_form import PlayerForm, launch_problem, nearest_valid_player
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Control, Frame, Scroll
from plyground.ui.kit.buttons import button, button_row, tinted
from plyground.ui.kit.inputs import FORM_ROW, form_row, segments, slider_row, switch
from plyground.ui.kit.theme import BODY, CONTROL, GAP, NAME, PAD, SMALL, STRONG, mix
from plyground.ui.screens.setup.pairings import Pairing, pairings_for
from plyground.ui.services.launcher import GameLauncher
from plyground.ui.services.own_files import OwnFiles
from plyground.ui.services.settings import SERIES_LENGTHS, Setup

WIDEST = 1240
GRAPH = 200
SIMPLE_KINDS = (HUMAN, LEVEL.name, ADAPTIVE.name)


@dataclass(eq=False)
class SetupScreen(BaseScreen):
    game: str
    watching: bool
    launcher: GameLauncher
    own_files: OwnFiles
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self._scroll, self._wants_details = Scroll(), False
        self._game_form = GameForm(lambda: self._setup.game, self._set_game, self.play_sound)
        self._forms = {
            side: PlayerForm(
                side,
                self._start,
                partial(self._player, side),
                partial(self._set_side, side),
                (self.settings, self.popups),
                self._setup.players,
                self.own_files,
            )
            for side in Side
        }
        self._histories: dict[LevelSet, RatingHistory | RatingsError] = {}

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
        label = _("Simple") if self._is_detailed else _("Algorithms…")
        swap = Action(_("Swap sides"), self._swap, "arrow-left-right")
        actions = [
            Action(label, self._toggle_details, "sliders-horizontal", key="details"),
            *[swap] * self._is_detailed,
            Action(_("Start"), start, "play", can_start, primary=True, is_default=True),
        ]
        button_row(frame, footer, actions)
        view = view_for(self._setup.game)
        room = self.draw_game_header(frame, header, view, "")
        frame.text(view.describe(), room, SMALL, frame.theme.muted)

    def _players_panel(self, frame: Frame, box: Box) -> None:
        inside = frame.panel(box)
        modes = {False: _("Play"), True: _("Watch")}
        row, set_mode = inside.take_top(FORM_ROW, PAD), partial(setattr, self, "watching")
        segments(frame, row, "mode", modes, self.watching, set_mode)
        with frame.scrolling(self._scroll, inside, "players") as column:
            if self._is_detailed:
                self._both_players(frame, column)
            elif self.watching:
                self._pairing_rows(frame, column)
            else:
                self._opponent_rows(frame, column)
            _divider(frame, column)
            self._option_rows(frame, column)

    @property
    def _is_detailed(self) -> bool:
        """Whether both players' forms are shown: by choice, or as the short form cannot do."""
        players = [parse_player(self._player(side)) for side in Side]
        if self.watching:
            is_simple = self._pairing() is not None
        else:
            names = {each.name for each in players}
            is_simple = HUMAN in names and names <= {*SIMPLE_KINDS}
        return self._wants_details or not is_simple

    def _toggle_details(self) -> None:
        """Going back to the short form replaces the players that it cannot show."""
        self._wants_details = not self._is_detailed
        if not self._wants_details and self._is_detailed:
            view = view_for(self._setup.game)
            opponent = nearest_valid_player(view.opponent, self._start())
            self._set_players(*(view.demo_players if self.watching else (HUMAN, opponent)))

    def _both_players(self, frame: Frame, column: Box) -> None:
        self._wants_details, view = True, view_for(self._setup.game)
        for side, form in self._forms.items():
            if side is Side.SECOND:
                _divider(frame, column)
            heading = column.take_top(FORM_ROW, GAP / 2)
            side_token(frame, heading.take_left(FORM_ROW, GAP).inset(GAP / 2, 0), view, side)
            frame.text(view.side_name(side), heading, NAME)
            form.draw(frame, column, (HUMAN, ADAPTIVE.name) if self.watching else ())
            if self._player(side) == ADAPTIVE.name:
                self._history_rows(frame, column)

    def _opponent_rows(self, frame: Frame, column: Box) -> None:
        view = view_for(self._setup.game)
        own = Side.FIRST if self._player(Side.FIRST) == HUMAN else Side.SECOND
        if (opponent := self._player(own.other)) != HUMAN:
            row, sides = (
                form_row(frame, column, _("You play")),
                {s: view.side_name(s) for s in Side},
            )
            segments(
                frame, row, "side", sides, own, lambda side: None if side is own else self._swap()
            )
        frame.text(_("Opponent"), column.take_top(BODY.line, GAP / 2), BODY, frame.theme.muted)
        self._forms[own.other].draw(frame, column, PLAYERS.keys() - SIMPLE_KINDS)
        if opponent == ADAPTIVE.name:
            self._history_rows(frame, column)
        elif opponent != HUMAN:
            self._handicap_row(frame, column, opponent)

    def _handicap_row(self, frame: Frame, column: Box, opponent: str) -> None:
        """Suggests what would make the game even, if the person's rank is known."""
        history, view = self._history(), view_for(self._setup.game)
        if not (isinstance(history, RatingHistory) and history.is_known):
            return
        level = history.level_set.level(parse_player(opponent).values[NUMBER.key])
        ranks = RANKS[level.rank] - RANKS[rank_of(history.rating.value)] if level.rank else 0
        if (game := view.with_handicap(abs(ranks))) is None or game.game.is_even(game):
            return
        players = (HUMAN, opponent) if ranks > 0 else (opponent, HUMAN)
        setup = replace(self._setup, game=str(game), playing=players)
        text = _("Suggested for {rank}: you play {side}, with {terms}.").format(
            rank=words.rank(rank_of(history.rating.value)),
            side=view.side_name(Side.FIRST if ranks > 0 else Side.SECOND),
            terms=", ".join(view_for(str(game)).describe().split(" · ")[-2:]),
        )
        column.take_top(GAP)
        frame.paragraph(text, column, SMALL)
        use = partial(self.settings.set_setup, self.game, setup)
        column.take_top(GAP / 2)
        button(
            frame,
            column.take_top(FORM_ROW),
            Action(_("Use this handicap"), use, "check", setup != self._setup),
        )

    def _pairing(self) -> Pairing | None:
        players = [parse_player(self._player(side)) for side in Side]
        offered = {each: [*map(parse_player, each.players)] for each in pairings_for(self._start())}
        return next((each for each in offered if offered[each] in (players, players[::-1])), None)

    def _pairing_rows(self, frame: Frame, column: Box) -> None:
        offered, chosen, theme = pairings_for(self._start()), self._pairing(), frame.theme
        for pairing in offered:
            row, choose = (
                column.take_top(FORM_ROW, GAP / 2),
                partial(self._set_players, *pairing.players),
            )
            state = frame.add(Control(_(pairing.title), Box(row), activate=choose))
            face = mix(theme.panel, theme.accent, 0.22) if pairing is chosen else theme.background
            frame.fill(row, tinted(frame, face, state))
            frame.text(
                _(pairing.title), row.inset(PAD - GAP / 2, 0), STRONG if pairing is chosen else BODY
            )
        if chosen is not None:
            evaluation = _(words.EVALUATIONS[offered[chosen]])
            same = _("Both judge the board the same way: {evaluation}.").format(
                evaluation=evaluation
            )
            frame.note(f"{_(chosen.note)} {same}", column)

    def _option_rows(self, frame: Frame, column: Box) -> None:
        setup, change = self._setup, self._change
        if self.watching:
            stops, shown = sorted({setup.games, *SERIES_LENGTHS}), words.games(setup.games)
            slider_row(
                frame,
                column,
                _("Series"),
                stops,
                setup.games,
                lambda n: change(games=n),
                shown,
                "games",
            )
        dialog = ClockDialog(lambda: self._setup.clock, lambda clock: change(clock=clock))
        shown = words.time_control(start) if (start := parse_clock(setup.clock)) else _("No clock")
        choose = Action(shown, partial(self.popups.open, dialog), "timer", key="clock")
        button(frame, form_row(frame, column, _("Clock")), choose)
        if has_balanced_openings(self._start()):
            label, row = _("Start from a random, even opening"), column.take_top(FORM_ROW)
            switch(frame, row, label, setup.has_opening, lambda on: change(has_opening=on))
            if setup.has_opening:
                frame.note(_("Its moves are played for you, and the game is not rated."), column)
        if HUMAN in map(self._player, Side):
            self._coach_row(frame, column)

    def _history(self) -> RatingHistory | RatingsError:
        if (level_set := level_set_of(self._start())) not in self._histories:
            try:
                self._histories[level_set] = self.launcher.sessions.ratings.history(level_set)
            except RatingsError as error:
                self._histories[level_set] = error
        return self._histories[level_set]

    def _history_rows(self, frame: Frame, column: Box) -> None:
        if isinstance(history := self._history(), RatingHistory):
            rating_graph(frame, column, history, GRAPH)
        else:
            frame.paragraph(words.cause(history), column, SMALL, frame.theme.danger)

    def _coach_row(self, frame: Frame, column: Box) -> None:
        is_on, toggle = self.settings.current.coach, lambda on: self.settings.change(coach=on)
        switch(frame, column.take_top(FORM_ROW), _("Coach"), is_on, toggle)
        text = _("It stops the game after a bad move, and says why.")
        frame.note(" ".join((text, _("A coached game is not rated."))), column)

    def _change(self, **values: Any) -> None:
        self.settings.set_setup(self.game, replace(self._setup, **values))

    def _set_game(self, game: str) -> None:
        start, setup = new_game(game), self._setup
        playing, watching = (
            (nearest_valid_player(first, start), nearest_valid_player(second, start))
            for first, second in (setup.playing, setup.watching)
        )
        self._change(game=game, playing=playing, watching=watching)

    def _swap(self) -> None:
        self._set_players(self._player(Side.SECOND), self._player(Side.FIRST))

    def _set_side(self, side: Side, player: str) -> None:
        self._set_players(*(player if each is side else self._player(each) for each in Side))
        others = (
            each
            for each in self._setup.players
            if parse_player(each).name != parse_player(player).name
        )
        self._change(players=(*others, player))

    def _set_players(self, first: str, second: str) -> None:
        self._change(**{"watching" if self.watching else "playing": (first, second)})


def _divider(frame: Frame, column: Box) -> None:
    frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), frame.theme.raised, 0)
