"""The screen on which a game and its players are chosen. Every choice is remembered at once."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from plyground.games import Side, new_game, parse_game
from plyground.players import PLAYERS, parse_player
from plyground.players.dialects import DIALECTS
from plyground.players.engines import GTP
from plyground.players.models import has_shipped_model, has_shipped_network
from plyground.players.ranked import RANKS
from plyground.players.searchers import MCTS
from plyground.spec import HUMAN, NO_FILE, Cells, Spec, Value
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.boards.painter import side_token
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button_row
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.field import field
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.inputs import FORM_ROW, form_row, segments, slider, wrapped_segments
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, MARGIN, NAME, PAD, SMALL
from plyground.ui.screens.form import mended, offered, option_row
from plyground.ui.screens.header import game_header
from plyground.ui.screens.programs import TYPED, problem_with
from plyground.ui.settings import SERIES_LENGTHS, Setup
from plyground.ui.shell import Screen

if TYPE_CHECKING:
    from plyground.ui.app import App

WIDEST = 1240
LIMITS: dict[str, Value] = {"time": 1, "depth": 4, "sims": 1000}
"""The keys of which a search takes one, and the value at which each starts."""


class SetupScreen(Screen):
    def __init__(self, app: "App", game: str, watching: bool) -> None:
        self._app, self._game, self._watching = app, game, watching
        self._board = Board()
        self._scroll = Scroll()
        self._tried: dict[tuple[Side, str], str] = {}
        """The last spec of each kind of player, for one who comes back to it."""
        self._editors: dict[tuple[Side, str], Editor] = {}

    @property
    def _setup(self) -> Setup:
        return self._app.setup_of(self._game)

    @property
    def _view(self) -> BoardView:
        return view_for(self._setup.game)

    @property
    def _players(self) -> dict[Side, str]:
        pair = self._setup.watching if self._watching else self._setup.playing
        return dict(zip(Side, pair, strict=True))

    def draw(self, frame: Frame) -> None:
        bounds = frame.bounds
        page = bounds.centred(min(bounds.w - 2 * MARGIN, WIDEST), bounds.h)
        header = page.take_top(HEADER)
        page.take_bottom(MARGIN)
        left, right = page.columns((1, 1.1), PAD)
        self._game_panel(frame, left)
        footer = right.take_bottom(CONTROL + GAP, PAD)
        self._players_panel(frame, right)
        start = partial(self._app.start, self._game, self._watching)
        players = map(parse_player, self._players.values())
        can_start = not any(map(problem_with, players))
        actions = [
            Action(_("Swap sides"), self._swap, "arrow-left-right"),
            Action(_("Start"), start, "play", can_start, primary=True, is_default=True),
        ]
        button_row(frame, footer, actions)
        room = game_header(self._app, frame, header, self._view)
        frame.text(self._view.describe(), room, SMALL, frame.theme.muted)

    def _game_panel(self, frame: Frame, box: Box) -> None:
        view = self._view
        frame.panel(box)
        inside, options = box.inset(PAD), offered(view.spec, view.fields)
        form = inside.take_bottom(len(options) * (FORM_ROW + GAP) - GAP, PAD)
        pick = None
        for option in view.spec.options:
            if isinstance(option, Cells):
                note = inside.take_bottom(SMALL.line, GAP)
                label = _(view.fields[option.key].label)
                frame.text(label, note, SMALL, frame.theme.muted, "centre")
                pick = partial(self._toggle_cell, option.key)
        self._board.draw(frame, inside, new_game(self._setup.game), Marks(), pick, is_default=False)
        for option in options:
            key, choose = option.key, partial(self._change_game, option.key)
            option_row(frame, form, option, view.fields[key], view.spec.values[key], choose, key)

    def _players_panel(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        inside = box.inset(PAD)
        modes = {False: _("Play"), True: _("Watch")}
        segments(
            frame, inside.take_top(FORM_ROW, PAD), "mode", modes, self._watching, self._set_mode
        )
        with frame.scrolling(self._scroll, inside, "players") as column:
            if self._watching:
                self._series_row(frame, column)
            for side in Side:
                if self._watching or side is Side.SECOND:
                    frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), frame.theme.raised, 0)
                self._player_form(frame, column, side)

    def _series_row(self, frame: Frame, column: Box) -> None:
        games, label = self._setup.games, _("Series")
        stops = sorted({games, *SERIES_LENGTHS})
        shown = words.games(games)
        row = form_row(frame, column, label)
        slider(frame, row, label, stops, stops.index(games), self._set_games, shown, "games")
        column.take_top(-GAP)

    def _player_form(self, frame: Frame, column: Box, side: Side) -> None:
        view, player = self._view, parse_player(self._players[side])
        heading = column.take_top(FORM_ROW, GAP / 2)
        side_token(frame, heading.take_left(FORM_ROW, GAP).inset(GAP / 2, 0), view, side)
        frame.text(view.side_name(side), heading, NAME)
        kinds = {
            kind: _(words.PLAYER_NAMES[kind])
            for kind in PLAYERS
            if PLAYERS[kind].plays(self._game) and (kind != HUMAN or not self._watching)
        }
        choose_kind = partial(self._set_kind, side)
        wrapped_segments(frame, column, f"{side} kind", kinds, player.name, choose_kind)
        frame.paragraph(self._note(player), column, SMALL, frame.theme.muted)
        column.take_top(GAP)
        if self._may_have_rank(player):
            self._rank_row(frame, column, side, player)
            if player.values["rank"]:
                return
        for key in TYPED.keys() & player.values:
            self._typed_row(frame, column, side, player, key)
        limits = {key: _(words.LIMIT_NAMES[key]) for key in LIMITS if key in player.values}
        limit = next((key for key in limits if player.values[key] is not None), "time")
        if limits:
            row = form_row(frame, column, _("Limit by"))
            segments(frame, row, f"{side} limit", limits, limit, partial(self._set_limit, side))
        for option in offered(player, words.PLAYER_FIELDS):
            key = option.key
            if key == "threads" and player.values["plain"]:
                continue
            if key == limit or key not in limits:
                value = player.values[key] or LIMITS[key] if key == limit else player.values[key]
                choose = partial(self._change_player, side, key)
                option_row(
                    frame, column, option, words.PLAYER_FIELDS[key], value, choose, f"{side} {key}"
                )
        if "model" in player.values:
            self._model_row(frame, column, side, player)

    def _has_network(self, player: Spec) -> bool:
        is_able = "rank" in player.values and not player.values["plain"]
        return is_able and has_shipped_network(new_game(self._setup.game))

    def _may_have_rank(self, player: Spec) -> bool:
        """One that came with a rank keeps the row, so that the rank can be taken away."""
        has_rank = bool(player.values.get("rank"))
        return has_rank or (self._has_network(player) and player.values["model"] is None)

    def _note(self, player: Spec) -> str:
        if player.values.get("rank"):
            return _(words.RANK_NOTE)
        is_guided = self._has_network(player) and player.values["model"] != NO_FILE
        return _(words.NETWORK_NOTE if is_guided else words.PLAYER_NOTES[player.name])

    def _rank_row(self, frame: Frame, column: Box, side: Side, player: Spec) -> None:
        stops, rank, label = [*RANKS, None], player.values["rank"], _(words.RANK_FIELD.label)
        row, choose = form_row(frame, column, label), partial(self._set_rank, side)
        shown = words.RANK_FIELD.name(rank)
        slider(frame, row, label, stops, stops.index(rank), choose, shown, f"{side} rank")

    def _model_row(self, frame: Frame, column: Box, side: Side, player: Spec) -> None:
        model = player.values["model"]
        names: dict[Value, str] = {None: _("Hand-written")}
        if self._has_network(player):
            names = {None: _("Network"), NO_FILE: _("Playouts")}
        elif has_shipped_model(new_game(self._setup.game)) and not player.values.get("plain"):
            names = {None: _("Learned"), NO_FILE: _("Hand-written")}
        if model not in (None, NO_FILE):
            names[model] = _("Your model")
        if len(names) > 1:
            row, choose = (
                form_row(frame, column, _("Evaluation")),
                partial(self._change_player, side, "model"),
            )
            segments(frame, row, f"{side} model", names, model, choose)

    def _typed_row(self, frame: Frame, column: Box, side: Side, player: Spec, key: str) -> None:
        text, change = player.values[key], partial(self._change_player, side, key)
        editor = self._editors.setdefault((side, key), Editor(text, change))
        if editor.text.strip() != text:
            editor.set(text)
        problem = problem_with(player)
        row = column.take_top(CONTROL, GAP)
        field(frame, row, editor, _(TYPED[key]), is_wrong=bool(problem), key=f"{side} {key}")
        frame.paragraph(problem, column, SMALL, frame.theme.danger)

    def _set_mode(self, watching: bool) -> None:
        self._watching = watching

    def _set_games(self, games: int) -> None:
        self._app.remember(self._game, replace(self._setup, games=games))

    def _change_game(self, key: str, value: Value) -> None:
        changed = self._view.adjusted(parse_game(self._setup.game).replace(**{key: value}))
        self._set_game(mended(changed, key))

    def _toggle_cell(self, key: str, cell: int) -> None:
        game = parse_game(self._setup.game)
        name = new_game(self._setup.game).format_move(cell).lower()
        cells = set(filter(None, game.values[key].split("+"))) ^ {name}
        changed = game.replace(**{key: "+".join(sorted(cells))})
        self._set_game(changed if mended(changed, key) == changed else None)

    def _set_game(self, game: Spec | None) -> None:
        if game is None:
            self._app.sound("refusal")
            return
        setup = replace(self._setup, game=str(game))
        if not has_shipped_network(new_game(setup.game)):
            setup = replace(setup, playing=_unranked(setup.playing))
            setup = replace(setup, watching=_unranked(setup.watching))
        self._app.remember(self._game, setup)

    def _set_rank(self, side: Side, rank: str | None) -> None:
        """A rank sets how far it reads, so the limits that are now out of sight go."""
        model = parse_player(self._players[side]).values["model"]
        self._seat({side: str(parse_player(MCTS.name).replace(rank=rank, model=model))})

    def _set_kind(self, side: Side, kind: str) -> None:
        current = self._players[side]
        self._tried[side, parse_player(current).name] = current
        usual = f"{kind}:{DIALECTS[self._game].usual_engine}" if kind == GTP.name else kind
        self._seat({side: self._tried.get((side, kind), usual)})

    def _set_limit(self, side: Side, limit: str) -> None:
        player = parse_player(self._players[side])
        if player.values[limit] is None:
            values = {k: LIMITS[k] if k == limit else None for k in LIMITS if k in player.values}
            self._seat({side: str(player.replace(**values))})

    def _change_player(self, side: Side, key: str, value: Value) -> None:
        changes = {key: value, "threads": 1} if key == "plain" else {key: value}
        self._seat({side: str(parse_player(self._players[side]).replace(**changes))})

    def _swap(self) -> None:
        self._seat({side.other: player for side, player in self._players.items()})

    def _seat(self, changes: dict[Side, str]) -> None:
        players = self._players | changes
        pair, setup = (players[Side.FIRST], players[Side.SECOND]), self._setup
        setup = replace(setup, watching=pair) if self._watching else replace(setup, playing=pair)
        self._app.remember(self._game, setup)


def _unranked(pair: tuple[str, str]) -> tuple[str, str]:
    first, second = (str(parse_player(player).replace(rank=None)) for player in pair)
    return first, second
