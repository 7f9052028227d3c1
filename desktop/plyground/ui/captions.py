"""The text that describes a recorded game: its players, result and length."""

from plyground.errors import PlygroundError
from plyground.games import Side
from plyground.players import parse_player
from plyground.rating.profiles import Profile
from plyground.records.record import DRAW, GameInfo
from plyground.spec import HUMAN
from plyground.ui import words
from plyground.ui.boards.view import BoardView
from plyground.ui.i18n import _, ngettext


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
    method = info.result[2:]
    if text := win_without_score(view, info.winner, method):
        return text
    how = view.margin_name(float(method)) if method else ""
    text = _("{side} wins {by_margin}") if how else _("{side} wins")
    return text.format(side=view.side_name(info.winner), by_margin=how)


def win_without_score(view: BoardView, winner: Side, method: str) -> str:
    """The words for a win by the method that a record writes as R, T or F, or else nothing."""
    texts = {
        "R": view.win_by_resignation(),
        "T": _("{side} wins on time"),
        "F": _("{side} wins by forfeit"),
    }
    return texts.get(method, "").format(side=view.side_name(winner))


def length(moves: int) -> str:
    return ngettext("{count} move", "{count} moves", moves).format(count=f"{moves:,}")


def profile(person: Profile) -> str:
    return person.name or _("Player {number}").format(number=person.id)
