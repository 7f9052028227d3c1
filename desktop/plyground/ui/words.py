"""The translated text for players, spec keys, numbers, illegal moves and errors."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from plyground.errors import Illegal, Note, NotedError, PlygroundError, SpecError, shorten
from plyground.games import Position, level_set_of
from plyground.games.coaching import Theme
from plyground.games.levels import LevelSet
from plyground.games.ranks import rank_of
from plyground.gtp.command_line import parse_command
from plyground.models.fallback import fallback_note
from plyground.play.clock import main_time
from plyground.players.bots import BOT, BotSpec
from plyground.players.evaluations import Evaluation, evaluation_of
from plyground.players.hosted import own_files
from plyground.players.levels import LEVEL, NUMBER
from plyground.search import Candidate, SearchResult
from plyground.search.limits import Clock
from plyground.spec import NO_FILE, Spec, format_value
from plyground.ui.i18n import N_, _, ngettext

LAST_SECONDS = 10
LONGEST_CAUSE = 2000
"""The most characters of a message that the window has room for."""


@dataclass(frozen=True)
class Field:
    """The label and the choices with which a form offers one key of a spec."""

    label: str
    names: Mapping[Any, str] = field(default_factory=dict)
    """Words for the choices. Values without any are written by `show`."""
    show: Callable[[Any], str] = format_value
    steps: Sequence[float] = ()
    """The stops of its slider, if not every whole number that the key takes."""

    def name(self, value: object) -> str:
        return _(self.names[value]) if value in self.names else self.show(value)


def square(size: int) -> str:
    return f"{size}×{size}"


def seconds(count: float) -> str:
    return _("{seconds} s").format(seconds=f"{count:g}")


def short_number(count: float) -> str:
    """A number to three significant digits, in the language's own large units: 21 M, 2100만."""
    count = float(f"{count:.3g}") if count >= 10_000 else round(count)
    # Translators: the units for large numbers, smallest first, as size=pattern.
    for unit in reversed(_("1000={} k;1000000={} M;1000000000={} G").split(";")):
        size, pattern = unit.split("=")
        if count >= max(int(size), 10_000):
            return pattern.format(f"{count / int(size):g}")
    return f"{count:,.0f}"


def rank(text: str) -> str:
    """The name of a rank that a spec writes as `5k` or `1d`."""
    return (_("{number} kyu") if text.endswith("k") else _("{number} dan")).format(number=text[:-1])


def level(number: int) -> str:
    return _("Level {number}").format(number=number)


def standing(level_set: LevelSet, rating: float) -> str:
    """A person's rating, after its rank where the board has ranks."""
    figure = f"{rating:,.0f}"
    return f"{rank(rank_of(rating))} · {figure}" if level_set.levels[0].rank else figure


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"


def percent(value: float) -> str:
    """A value from -1 to 1, written as a win rate."""
    return f"{(value + 1) * 50:.0f}%"


def win_rate(candidate: Candidate) -> str:
    return ("" if candidate.exact else "≤") + percent(candidate.value)


def lead(points: float) -> str:
    """An estimated lead, which has a decimal while there is room for one."""
    return f"{points:+z.{int(abs(points) < 100)}f}".replace("-", "−")


def outlook(candidate: Candidate, result: SearchResult) -> str:
    """A candidate's lead or proven result, or else its win rate.

    Where a search can prove values, it marks the others as estimates.
    """
    mark = "≤" if not candidate.exact else "≈" * (result.depth is not None)
    if candidate.lead is not None and candidate.confidence:
        return f"{signed(candidate.lead)}?"
    if candidate.lead is not None:
        return signed(candidate.lead) if candidate.is_proven else mark + lead(candidate.lead)
    if not candidate.is_proven:
        return mark + percent(candidate.value)
    if candidate.plies:
        text = _("Wins in {count}") if candidate.value > 0 else _("Loses in {count}")
        return text.format(count=candidate.moves_to_end)
    return _("Win") if candidate.value > 0 else _("Loss") if candidate.value else _("Draw")


UNITS = {"points": N_("Lead (points)"), "discs": N_("Lead (discs)")}
PLAYER_NAMES = {
    "human": N_("Person"),
    "level": N_("Level"),
    "adaptive": N_("Adaptive"),
    "random": N_("Random"),
    "minimax": N_("Minimax"),
    "alphabeta": N_("Alpha-beta"),
    "mcts": N_("MCTS"),
    "gtp": N_("Engine"),
    "bot": N_("Bot"),
}
PLAYER_NOTES = {
    "human": N_("Plays with the mouse or the keyboard."),
    "adaptive": N_("Rates your games, and picks the level that suits you for the next."),
    "random": N_("Plays any legal move, without thinking."),
    "minimax": N_("Tries every move and every reply, as far ahead as it may."),
    "alphabeta": N_("Like minimax, but skips what cannot matter, and so sees further."),
    "mcts": N_("Plays out many quick games, and picks the move that does best."),
    "gtp": N_("Another program on this computer that speaks GTP. Type the command that starts it."),
    "bot": N_("Your own player: a Python file that defines choose_move(position)."),
}
EVALUATIONS = {
    Evaluation.TEXTBOOK: N_("simple evaluation"),
    Evaluation.TUNED: N_("tuned evaluation"),
    Evaluation.PATTERNS: N_("learned patterns"),
    Evaluation.NETWORK: N_("network"),
    Evaluation.PLAYOUTS: N_("playouts"),
    Evaluation.OWN_MODEL: N_("your model"),
    Evaluation.OWN_CODE: N_("your code"),
}
LIMIT_NAMES = {"time": N_("Time"), "depth": N_("Depth"), "sims": N_("Simulations")}
RANK_FIELD = Field(N_("Plays like"), names={None: N_("Its best")}, show=rank)
NETWORK_NOTE = N_("Reads ahead with a network that has learned to judge the board.")
RANK_NOTE = N_("Chooses its moves as people of this rank do. The rank is an estimate.")
PLAYER_FIELDS = {
    "time": Field(
        N_("Time per move"), show=seconds, steps=(0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 30, 60)
    ),
    "depth": Field(N_("Moves ahead"), steps=range(1, 21)),
    "sims": Field(
        N_("Simulations"),
        show=short_number,
        steps=[lead * 10**power for power in range(1, 7) for lead in (1, 2, 5)],
    ),
    "c": Field(N_("Exploration"), names={None: N_("Automatic")}, steps=[n / 10 for n in range(31)]),
    "threads": Field(N_("Threads"), steps=range(1, max(os.cpu_count() or 1, 2) + 1)),
    "plain": Field(N_("Textbook form, without refinements")),
}

ILLEGAL = {
    Illegal.GAME_OVER: N_("The game is over."),
    Illegal.OFF_BOARD: N_("That is not on the board."),
    Illegal.OCCUPIED: N_("That place is taken."),
    Illegal.BLOCKED: N_("That cell is blocked."),
    Illegal.KO: N_("Ko: play elsewhere before you take back."),
    Illegal.SUPERKO: N_("Superko: that would repeat an earlier position."),
    Illegal.SUICIDE: N_("Suicide: the stone would have no liberties."),
    Illegal.FLIPS_NOTHING: N_("A disc there flips nothing."),
    Illegal.NOT_ALLOWED: N_("The rules do not allow that."),
    Illegal.OVERLINE: N_("Forbidden: Black may not make a row of more than five."),
    Illegal.DOUBLE_FOUR: N_("Forbidden: Black may not make two fours at once."),
    Illegal.DOUBLE_THREE: N_("Forbidden: Black may not make two open threes at once."),
    Illegal.NO_PASS: N_("You cannot pass now."),
    Illegal.NOT_IN_LINE: N_("A queen moves in a straight line."),
    Illegal.NOT_A_JUMP: N_("That is not a knight's jump away."),
    Illegal.PATH_BLOCKED: N_("The path is blocked."),
}


def move_name(position: Position, move: int) -> str:
    return _("Pass") if move == position.pass_move else position.format_move(move)


def sentence(note: Note) -> str:
    text = str(_translated(note))
    if not _(note.template).startswith(("{name}", "{move}", "{reply}", "{corner}")):
        text = text[:1].upper() + text[1:]
    return text + ("" if text.endswith((".", "。")) else _("."))


def _translated(value: object) -> object:
    if isinstance(value, Note):
        return _(value.template).format(**{k: _translated(v) for k, v in value.values.items()})
    return _(ILLEGAL[value]) if isinstance(value, Illegal) else value


def cause(error: Exception) -> str:
    if isinstance(error, NotedError):
        return shorten(sentence(error.note), LONGEST_CAUSE)
    kind = "" if isinstance(error, PlygroundError) else f"{type(error).__name__}: "
    return shorten(f"{kind}{error}".removesuffix(": "), LONGEST_CAUSE)


def player_name(player: Spec) -> str:
    """A player's name: for an engine that of its program, and for a bot that of its file."""
    if player.name == LEVEL.name:
        return level(player.values[NUMBER.key])
    if file := player.values.get("file"):
        return PurePath(BotSpec.parse(file).file).name
    with suppress(KeyError, SpecError):
        return parse_command(player.values["command"]).name
    return _(PLAYER_NAMES[player.name])


def player_limit(player: Spec) -> str:
    """A machine's search limit or rank, or nothing for a player with no such setting."""
    values = player.values
    if values.get("rank"):
        return rank(values["rank"])
    if depth := values.get("depth"):
        return ngettext("{count} move ahead", "{count} moves ahead", depth).format(count=depth)
    if sims := values.get("sims"):
        return simulations(sims)
    if "time" in values:
        return _("{time} a move").format(time=seconds(values["time"] or 1))
    return ""


def _player_traits(player: Spec, position: Position | None) -> tuple[str, str, str]:
    """The words for a search's limit, its form and its evaluation, each of which may be empty."""
    evaluation = evaluation_of(player, position) if position else None
    if player.values.get("model") not in (None, NO_FILE):
        evaluation = Evaluation.OWN_MODEL
    form = _("textbook form") if player.values.get("plain") else ""
    if player.name == BOT.name:
        bot = BotSpec.parse(player.values["file"])
        return ", ".join(f"{key}={value}" for key, value in bot.parameters.items()), "", ""
    file = "".join(PurePath(each).name for each in own_files(player).values())
    return player_limit(player), form, file or (_(EVALUATIONS[evaluation]) if evaluation else "")


def player_detail(player: Spec, position: Position | None = None, has_clock: bool = False) -> str:
    """A player's settings in words. A level's rank and a search's evaluation need `position`."""
    if player.name == LEVEL.name and position is not None:
        if (level_set := level_set_of(position)).fallback and fallback_note():
            return _("Playouts")
        estimate = level_set.level(player.values[NUMBER.key]).rank
        return estimate and _("about {rank}").format(rank=rank(estimate))
    limit, form, evaluation = _player_traits(player, position)
    if has_clock and not any(map(player.values.get, (*LIMIT_NAMES, "rank"))):
        limit = ""
    return " · ".join(filter(None, (evaluation, limit, form)))


def distinct_names(players: Sequence[Spec], position: Position) -> list[str]:
    """Each player's name, with what sets it apart from the others of that name."""
    names = [*map(player_name, players)]
    traits = [(*_player_traits(p, position), *_other_keys(p)) for p in players]
    longer = []
    for name, own in zip(names, traits, strict=True):
        alike = [other for each, other in zip(names, traits, strict=True) if each == name]
        apart = (trait for n, trait in enumerate(own) if any(o[n] != trait for o in alike))
        longer.append(" · ".join(filter(None, (name, *apart))))
    return longer


def _other_keys(player: Spec) -> tuple[str, ...]:
    """What else can tell two players apart: the folder of a file, and keys that have no words."""
    values = player.values
    file = (
        BotSpec.parse(values["file"]).file
        if "file" in values
        else "".join(own_files(player).values())
    )
    keys = (
        f"{key}={format_value(values[key])}" if values.get(key) is not None else ""
        for key in ("c", "threads")
    )
    return *keys, PurePath(file).parent.name


def clock_time(left: float) -> str:
    """A clock's reading. The last ten seconds have tenths."""
    if left < LAST_SECONDS:
        return f"0:{math.ceil(left * 10) / 10:04.1f}"
    minutes, rest = divmod(math.ceil(left), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def duration(count: float) -> str:
    return (
        seconds(count)
        if count % 60 or not count
        else _("{minutes} min").format(minutes=f"{count / 60:g}")
    )


def time_control(start: Clock) -> str:
    text = duration(main_time(start))
    if start.periods:
        return f"{text} + {start.periods}×{seconds(start.period)}"
    return f"{text} + {seconds(start.increment)}" if start.increment else text


def effort(result: SearchResult) -> str:
    """The size of a search: its simulations, or its depth and nodes."""
    if result.depth is None:
        return simulations(result.nodes) if result.candidates else _("at random")
    depth = _("depth {depth}").format(depth=result.depth)
    return depth + " · " + _("{count} positions").format(count=short_number(result.nodes))


def simulations(count: int) -> str:
    text = ngettext("{count} simulation", "{count} simulations", count)
    return text.format(count=short_number(count))


def games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=f"{count:,}")


THEMES = {
    Theme.CAPTURE: N_("Capturing stones"),
    Theme.LADDER: N_("Ladders"),
    Theme.KILLING: N_("Killing a group"),
    Theme.RESCUE: N_("Saving stones"),
    Theme.LIVING: N_("Making a group live"),
    Theme.CUT: N_("Cutting and connecting"),
    Theme.BORDER: N_("Closing territory"),
    Theme.SLOW_MOVE: N_("Slow moves"),
    Theme.CORNER: N_("Corners"),
    Theme.MOBILITY: N_("Mobility"),
    Theme.FRONTIER: N_("The frontier"),
    Theme.ENDGAME: N_("Reading to the end"),
    Theme.WALL: N_("Walls"),
    Theme.TRAP: N_("Traps"),
    Theme.ROW: N_("Completing a row"),
    Theme.BLOCK: N_("Blocking a threat"),
    Theme.FORK: N_("Forks"),
    Theme.FOUR_THREE: N_("Four-three"),
    Theme.THREATS: N_("Series of threats"),
    Theme.DEFENCE: N_("Defence"),
}
