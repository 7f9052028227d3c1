"""The text that describes a recorded game: its players, result and length."""

from plyground.errors import PlygroundError
from plyground.games import Side
from plyground.players import parse_player
from plyground.rating.profiles import Profile
from plyground.records.record import DRAW, GameInfo
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import N_, _, ngettext

WIN_METHODS = {"R": N_("by resignation"), "T": N_("on time"), "F": N_("by forfeit")}


def player(view: BoardView, info: GameInfo, side: Side, has_specs: bool) -> tuple[str, str]:
    """A side's name, and its rank or a machine's settings."""
    names, index = (info.first, info.second), side is Side.SECOND
    if not has_specs:
        return names[index] or view.side_name(side), (info.first_rank, info.second_rank)[index]
    if names[index] == HUMAN:
        return view.side_name(side) if names[not index] == HUMAN else _("You"), ""
    return machine(names[index])


def machine(spec: str) -> tuple[str, str]:
    """The name and the settings of the player of a spec."""
    try:
        parsed = parse_player(spec)
    except PlygroundError:
        return spec, ""
    return words.player_name(parsed), words.player_detail(parsed)


def result(view: BoardView, info: GameInfo, is_own: bool) -> str:
    if info.winner is None:
        no_result = _("Unfinished") if is_own else _("No result")
        return _("A draw") if info.result == DRAW else no_result
    if (method := info.result[2:]) in WIN_METHODS:
        how = _(WIN_METHODS[method])
    else:
        how = view.margin_name(float(method)) if method else ""
    return " ".join((_("{side} wins").format(side=view.side_name(info.winner)), how)).rstrip()


def length(moves: int) -> str:
    return ngettext("{count} move", "{count} moves", moves).format(count=f"{moves:,}")


def profile(person: Profile) -> str:
    return person.name or _("Player {number}").format(number=person.id)
