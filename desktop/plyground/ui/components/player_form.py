"""The form for a player's spec."""

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from plyground.errors import PlygroundError, SpecError
from plyground.games import Position, level_set_of
from plyground.games.levels import DepthLimited, RankImitation
from plyground.gtp.command_line import join_folder, split_folder
from plyground.gtp.dialects import DIALECTS
from plyground.models.choice import has_shipped_model, has_shipped_network
from plyground.models.fallback import fallback_note
from plyground.players import PLAYERS, check_player, parse_player
from plyground.players.bots import BotSpec, file_of
from plyground.players.engines import GTP
from plyground.players.hosted import FUNCTIONS, own_files
from plyground.players.levels import ADAPTIVE, LEVEL, NUMBER, level_spec
from plyground.players.rank import ranks_on
from plyground.players.searches import ALPHABETA, MCTS, TIME
from plyground.spec import NO_FILE, Spec, Value
from plyground.system.user_code import path_of
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.engines_dialog import EnginesDialog, engine_problems
from plyground.ui.components.form import form_options, option_row
from plyground.ui.components.own_code import file_row
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Editor, Frame, Menu
from plyground.ui.kit.buttons import button
from plyground.ui.kit.inputs import FORM_ROW, field, form_row, segments, slider_row, wrapping_row
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import CONTROL, GAP, SMALL
from plyground.ui.services.own_files import OwnFiles
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SettingsStore

LIMITS: dict[str, Value] = {"time": 1, "depth": 4, "sims": 1000}
"""The keys of which a search takes one, and the value at which each starts."""
BOT_LIMITS = (0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 5, 10, 30, 60)
BEGINNER, EXPERT = 0.3, 0.75
"""The shares of a game's levels below which, and above which, a level is described so."""


@dataclass(eq=False)
class PlayerForm:
    """The rows that edit one player. `key` is the prefix of its controls' keys."""

    key: str
    start: Callable[[], Position]
    spec: Callable[[], str]
    set_player: Callable[[str], object]
    engines: tuple[SettingsStore, Popups] | None = None
    """What it needs to offer the engines that the user has named."""
    remembered: Sequence[str] = ()
    """A spec for each kind that has been set up before."""
    own_files: OwnFiles | None = None

    def __post_init__(self) -> None:
        self._last_specs = {parse_player(spec).name: spec for spec in self.remembered}
        """The last spec of each kind of player, restored when that kind is chosen again."""
        self._editors: dict[str, Editor] = {}
        self._spec_problem = ""

    @property
    def _player(self) -> Spec:
        return parse_player(self.spec())

    def draw(self, frame: Frame, column: Box, exclude: Collection[str] = ()) -> None:
        player, game = self._player, self.start().game.name
        kinds = {
            kind: _(words.PLAYER_NAMES[kind])
            for kind in PLAYERS
            if PLAYERS[kind].plays(game) and kind not in exclude
        }
        row = wrapping_row(frame, column, kinds)
        segments(frame, row, f"{self.key} kind", kinds, player.name, self._set_kind)
        if player.name == LEVEL.name:
            self._level_rows(frame, column)
            return
        if not self._warn_of_fallback(frame, column, self._needs_network()):
            frame.note(self._note(), column)
        column.take_top(GAP)
        if self._may_have_rank():
            self._rank_row(frame, column)
            if player.values["rank"]:
                return
        if "command" in player.values:
            self._engine_rows(frame, column)
        elif "file" in player.values:
            change, label = partial(self._change, "file"), _("The bot's file")
            text, problem = player.values["file"], launch_problem(player)
            self._text_row(frame, column, "file", label, text, change, problem)
            self._bot_rows(frame, column)
        self._search_rows(frame, column)
        if "model" in player.values:
            self._evaluation_rows(frame, column)

    def draw_spec(self, frame: Frame, column: Box) -> None:
        """Draws the field in which any spec can be typed."""
        editor = self._editors.setdefault("spec", Editor("", self._type_spec))
        if frame.controls.focus != (key := f"{self.key} spec"):
            editor.set(self.spec())
            self._spec_problem = ""
        field(
            frame,
            form_row(frame, column, _("Spec")),
            editor,
            _("Spec"),
            is_wrong=bool(self._spec_problem),
            key=key,
        )
        frame.paragraph(self._spec_problem, column, SMALL, frame.theme.danger)

    def _type_spec(self, text: str) -> None:
        try:
            check_player(text, self.start().spec)
        except PlygroundError as error:
            self._spec_problem = words.cause(error)
        else:
            self._spec_problem = ""
            self.set_player(str(parse_player(text)))

    def _bot_rows(self, frame: Frame, column: Box) -> None:
        bot = BotSpec.parse(self._player.values["file"])
        if self.own_files:
            actions = self.own_files.actions(
                "bot.py", lambda file: self._change("file", str(replace(bot, file=file)))
            )
            for action in actions:
                button(frame, column.take_top(FORM_ROW, GAP), action)
        if not launch_problem(self._player):
            stops, label = sorted({*BOT_LIMITS, bot.limit}), _("Time limit")

            def choose(seconds: float) -> None:
                self._change("file", str(bot.with_limit(seconds)))

            slider_row(
                frame,
                column,
                label,
                stops,
                bot.limit,
                choose,
                words.seconds(bot.limit),
                f"{self.key} time limit",
            )

    def _evaluation_rows(self, frame: Frame, column: Box) -> None:
        values = self._player.values
        if not own_files(self._player):
            self._model_row(frame, column)
        for kind in (each for each in FUNCTIONS if each in values and self.own_files):
            assert self.own_files is not None
            change = partial(self._set_own_file, kind)
            file_row(
                frame,
                column,
                self.own_files,
                kind,
                own_files(self._player).get(kind),
                change,
                f"{self.key} {kind}",
            )
        frame.paragraph(launch_problem(self._player), column, SMALL, frame.theme.danger)

    def _set_own_file(self, kind: str, file: str | None) -> None:
        others = {key: None for key in (*FUNCTIONS, "model") if key in self._player.values}
        self.set_player(str(self._player.replace(**others | {kind: file})))

    def _level_rows(self, frame: Frame, column: Box) -> None:
        level_set, label = level_set_of(self.start()), _("Strength")
        level = level_set.within(self._player.values[NUMBER.key])
        rank = level_set.level(level).rank if not fallback_note() else ""
        shown, key = words.rank(rank) if rank else words.level(level), f"{self.key} level"
        slider_row(frame, column, label, level_set.numbers, level, self._set_level, shown, key)
        if self._warn_of_fallback(frame, column, bool(level_set.fallback)):
            return
        chosen, share = level_set.level(level), level / len(level_set.levels)
        if share <= BEGINNER:
            note = _("A beginner. It misjudges positions and overlooks threats.")
        elif share > EXPERT and not isinstance(chosen.strategy, RankImitation):
            note = _("A strong player, which seldom makes a mistake.")
        elif isinstance(chosen.strategy, DepthLimited) and not chosen.strategy.noise:
            note = _("A careful player, which can still be outplanned.")
        else:
            note = _("A fair player, which sometimes slips.")
        if chosen.rank:
            note += " " + _("This is level {number}, and its rank is an estimate.").format(
                number=level
            )
        frame.note(note, column)

    def _search_rows(self, frame: Frame, column: Box) -> None:
        values = self._player.values
        limits = {key: _(words.LIMIT_NAMES[key]) for key in LIMITS if key in values}
        limit = next((key for key in limits if values[key] is not None), "time")
        if limits:
            row = form_row(frame, column, _("Limit by"))
            segments(frame, row, f"{self.key} limit", limits, limit, self._set_limit)
        for option in form_options(self._player, words.PLAYER_FIELDS):
            key = option.key
            if (key == limit or key not in limits) and not (key == "threads" and values["plain"]):
                value = values[key] or LIMITS[key] if key == limit else values[key]
                choose, shown = partial(self._change, key), words.PLAYER_FIELDS[key]
                option_row(frame, column, option, shown, value, choose, f"{self.key} {key}")

    def _has_network(self) -> bool:
        values = self._player.values
        return (
            "rank" in values
            and not own_files(self._player)
            and not values["plain"]
            and has_shipped_network(self.start())
        )

    def _needs_network(self) -> bool:
        if self._player.name == ADAPTIVE.name:
            return bool(level_set_of(self.start()).fallback)
        return self._has_network() and self._player.values["model"] is None

    def _warn_of_fallback(self, frame: Frame, column: Box, needs_network: bool) -> bool:
        """Says that playouts will stand in for the network, and returns whether they will."""
        if note := fallback_note() if needs_network else None:
            frame.paragraph(words.sentence(note), column, SMALL, frame.theme.danger)
        return note is not None

    def _may_have_rank(self) -> bool:
        """Whether to show the rank's row. A player with a rank keeps it, so the rank can go."""
        values = self._player.values
        can_have = self._has_network() and values["model"] is None and not fallback_note()
        return bool(values.get("rank")) or can_have

    def _note(self) -> str:
        player = self._player
        if player.values.get("rank"):
            return _(words.RANK_NOTE)
        is_guided = self._has_network() and player.values["model"] != NO_FILE
        return _(words.NETWORK_NOTE if is_guided else words.PLAYER_NOTES[player.name])

    def _rank_row(self, frame: Frame, column: Box) -> None:
        rank, label = self._player.values["rank"], _(words.RANK_FIELD.label)
        stops = [*ranks_on(self.start()), None]
        stops[-1:-1] = [rank] * (rank not in stops)
        shown, key = words.RANK_FIELD.name(rank), f"{self.key} rank"
        slider_row(frame, column, label, stops, rank, self._set_rank, shown, key)

    def _model_row(self, frame: Frame, column: Box) -> None:
        values, for_alphabeta = self._player.values, self._player.name == ALPHABETA.name
        names: dict[Value, str] = {None: _("Hand-written")}
        if self._has_network():
            names = {None: _("Network"), NO_FILE: _("Playouts")}
        elif has_shipped_model(self.start(), for_alphabeta) and not values.get("plain"):
            names = {None: _("Learned"), NO_FILE: _("Hand-written")}
        if values["model"] not in (None, NO_FILE):
            names[values["model"]] = _("Your model")
        if len(names) > 1:
            row, choose = form_row(frame, column, _("Evaluation")), partial(self._change, "model")
            segments(frame, row, f"{self.key} model", names, values["model"], choose)

    def _engine_rows(self, frame: Frame, column: Box) -> None:
        line = self._player.values["command"]
        if self.engines:
            named = self.engines[0].current.engines
            label = next((name for name in named if named[name] == line), _("Your engines"))
            show = Action(
                label, partial(self._open_engines, *self.engines), key=f"{self.key} engines"
            )
            dropdown(frame, column.take_top(FORM_ROW, GAP), show, is_set=True)
        (folder, command), (in_folder, in_command) = split_folder(line), engine_problems(line)
        self._text_row(
            frame, column, "command", _("Command"), command, self._set_command, in_command
        )
        label = _("Working folder (optional)")
        self._text_row(frame, column, "folder", label, folder, self._set_folder, in_folder)

    def _open_engines(self, settings: SettingsStore, popups: Popups) -> None:
        def use(name: str) -> None:
            popups.close_all()
            self._change("command", settings.current.engines[name])

        manage = partial(popups.open, EnginesDialog(settings, use))
        named = [Action(name, partial(use, name)) for name in settings.current.engines]
        popups.open(
            Menu(f"{self.key} engines", [*named, Action(_("Engines…"), manage, "settings")])
        )

    def _set_command(self, command: str) -> None:
        """Sets the command. A folder that is pasted with it goes to its own field."""
        folder, command = split_folder(command)
        folder = folder or split_folder(self._player.values["command"])[0]
        self._change("command", join_folder(folder, command))

    def _set_folder(self, folder: str) -> None:
        command = split_folder(self._player.values["command"])[1]
        self._change("command", join_folder(folder.strip(), command))

    def _text_row(
        self,
        frame: Frame,
        column: Box,
        key: str,
        label: str,
        text: str,
        change: Callable[[str], object],
        problem: str,
    ) -> None:
        editor = self._editors.setdefault(key, Editor(text, change))
        if editor.shown.strip() != text:
            editor.set(text)
        row, icon = column.take_top(CONTROL, GAP), "folder" if key == "folder" else None
        field(frame, row, editor, label, icon, is_wrong=bool(problem), key=f"{self.key} {key}")
        frame.paragraph(problem, column, SMALL, frame.theme.danger)

    def _set_level(self, level: int) -> None:
        self.set_player(level_spec(level))

    def _set_rank(self, rank: str | None) -> None:
        """Sets the rank, which decides the search's size, and so drops the hidden limits."""
        model = self._player.values["model"]
        self.set_player(str(parse_player(MCTS.name).replace(rank=rank, model=model)))

    def _set_kind(self, kind: str) -> None:
        self._last_specs[self._player.name] = self.spec()
        start, usual = self.start(), kind
        if TIME in PLAYERS[kind].options:
            usual = str(parse_player(kind).replace(time=self._player.values.get("time")))
        if kind == GTP.name:
            usual = f"{kind}:{DIALECTS[start.game.name].usual_engine}"
        elif kind == LEVEL.name:
            usual = view_for(start.spec).opponent
        self.set_player(nearest_valid_player(self._last_specs.get(kind, usual), start))

    def _set_limit(self, limit: str) -> None:
        player = self._player
        if player.values[limit] is None:
            values = {k: LIMITS[k] if k == limit else None for k in LIMITS if k in player.values}
            self.set_player(str(player.replace(**values)))

    def _change(self, key: str, value: Value) -> None:
        changes = {key: value, "threads": 1} if key == "plain" else {key: value}
        self.set_player(str(self._player.replace(**changes)))


def nearest_valid_player(spec: str, start: Position) -> str:
    """The nearest player that can play on this board."""
    player = parse_player(spec)
    if not PLAYERS[player.name].plays(start.game.name):
        return nearest_valid_player(view_for(start.spec).opponent, start)
    if player.name == LEVEL.name:
        return level_spec(level_set_of(start).within(player.values[NUMBER.key]))
    ranks: Sequence[str | None] = ranks_on(start) if has_shipped_network(start) else [None]
    is_valid = player.values.get("rank") in (None, *ranks)
    return spec if is_valid else str(player.replace(rank=ranks[-1]))


def launch_problem(player: Spec) -> str:
    """The sentence that says why an engine or a bot cannot be started, or else nothing."""
    if "command" in player.values:
        return "".join(engine_problems(player.values["command"]))
    if "file" not in player.values:
        is_there = all(os.path.isfile(path_of(each)) for each in own_files(player).values())  # noqa: PTH113
        return "" if is_there else _("There is no such file.")
    if not player.values["file"]:
        return _("Type the path of its file.")
    try:
        BotSpec.parse(player.values["file"]).limit  # noqa: B018 - it raises for a wrong one
    except SpecError as error:
        return words.cause(error)
    is_there = os.path.isfile(file_of(player.values["file"]))  # noqa: PTH113 - never raises
    return "" if is_there else _("There is no such file.")
