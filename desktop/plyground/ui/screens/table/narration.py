"""What the table says, and sounds like, about the game."""

from typing import NamedTuple

from plyground.games import Cell, Side
from plyground.play.line import Turn
from plyground.play.sitting import Sitting
from plyground.play.table import Hint, News, Result, Table
from plyground.players import SearchResult, parse_player
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.i18n import _


def subtitle(sitting: Sitting) -> str:
    line = view_for(sitting.start.spec).describe()
    if not sitting.is_series:
        return line
    number, games = sitting.pairing.index + 1, sitting.series.games
    return _("game {number} of {games}").format(number=number, games=games) + " · " + line


def seat_name(sitting: Sitting, side: Side) -> str:
    """Who plays `side`. In a series, two machines of one kind are A and B."""
    table = sitting.table
    if table.humans == [side]:
        return _("You")
    if side in table.humans:
        return side_name(table, side)
    if sitting.is_series:
        return rival_names(sitting)[side is not sitting.pairing.a_side]
    return words.player_name(table.seats[side])


def rival_names(sitting: Sitting) -> tuple[str, str]:
    a, b = (words.player_name(parse_player(spec)) for spec in (sitting.a, sitting.b))
    return (f"{a} A", f"{b} B") if a == b else (a, b)


def side_name(table: Table, side: Side) -> str:
    return view_for(table.position.spec).side_name(side)


def move_name(table: Table, move: int) -> str:
    return words.move_name(table.position, move)


def status(table: Table, side: Side) -> str:
    """What `side` is doing, or did last, and how it plays. The least important part is last."""
    if side is table.to_move:
        return _turn_status(table, side)
    parts = [_deed(table, side), words.player_detail(table.seats[side], table.position)]
    return " · ".join(filter(None, parts)) or _("Waiting")


def _deed(table: Table, side: Side) -> str:
    if table.is_over and table.result is not None:
        if table.result.winner is side:
            return _("Won")
        if table.result.resigned:
            return _("Resigned")
        return _("Drew") if table.result.winner is None else _("Lost")
    last = table.line.last
    if last is None or not (last.side is side or table.is_counting):
        return ""
    if last.move == table.position.pass_move:
        return _("Passed")
    return _("Played {move}").format(move=move_name(table, last.move))


def _turn_status(table: Table, side: Side) -> str:
    if table.is_hinting:
        return _("Looking for a hint…")
    if table.awaits_human:
        return _("Your turn")
    if table.must_pass:
        return _("No move: must pass")
    if table.failed:
        return _("Stopped by an error")
    if table.paused and not table.is_thinking:
        return _("Paused")
    if not table.line.at_end:
        return _("To move")
    if table.progress is None or not table.progress.nodes:
        return _("Thinking…")
    return _("Thinking · {effort}").format(effort=effort(table.progress))


def effort(thought: SearchResult) -> str:
    if thought.depth is None:
        return words.simulations(thought.nodes) if thought.candidates else _("at random")
    depth = _("depth {depth}").format(depth=thought.depth)
    return depth + " · " + _("{count} positions").format(count=words.figure(thought.nodes))


class Verdict(NamedTuple):
    icon: str
    headline: str
    how: str
    why: str
    """A line more, where the board alone would leave a newcomer wondering."""


def verdict(sitting: Sitting, result: Result) -> Verdict:
    table, winner, view = sitting.table, result.winner, view_for(sitting.start.spec)
    why = "" if result.resigned or result.count else view.why_over(table.position)
    if result.forfeited and winner is not None:
        why = _("{side} forfeited.").format(side=side_name(table, winner.other))
    if sitting.is_series and sitting.is_over:
        why = _series_verdict(sitting)
    if winner is None:
        return Verdict("handshake", _("A draw"), "", why)
    how = ""
    if result.resigned:
        how = view.resignation_name()
        if not how and not why:
            why = _("{side} resigned.").format(side=side_name(table, winner.other))
    elif result.margin is not None:
        how = view.margin_name(abs(result.margin))
    if table.humans == [winner]:
        return Verdict("trophy", _("You win"), how, why)
    icon = "flag" if table.humans == [winner.other] else "trophy"
    return Verdict(icon, _("{side} wins").format(side=side_name(table, winner)), how, why)


def _series_verdict(sitting: Sitting) -> str:
    score = sitting.series.score
    if score.wins == score.losses:
        return _("The series is drawn.")
    player = rival_names(sitting)[score.wins < score.losses]
    return _("{player} wins the series.").format(player=player)


def why_not_now(table: Table) -> str:
    """Why a click on the board does nothing."""
    if table.is_over:
        return _("The game is over.")
    if not table.line.at_end:
        return _("This is an earlier position. Go forward, or play on from here.")
    return _("Wait for your turn.")


def announcement(news: News, table: Table) -> str:
    """Words for what the board does not show by itself."""
    if isinstance(news, Hint):
        return _("Hint: {move}").format(move=move_name(table, news.move))
    if not isinstance(news, Turn) or news.move != table.position.pass_move:
        return ""
    name = side_name(table, news.side)
    if not news.forced:
        return _("{side} passes.").format(side=name)
    if table.humans == [news.side]:
        return _("You have no move, so you pass.")
    return _("{side} has no move, and passes.").format(side=name)


def sound_of(news: News, table: Table) -> str:
    if isinstance(news, Result):
        if news.winner is None or len(table.humans) != 1:
            return "end"
        return "win" if news.winner in table.humans else "loss"
    if not isinstance(news, Turn) or news.move == table.position.pass_move:
        return "notice"
    if news is not table.line.last:
        return "move"
    before, victim = table.position.copy(), Cell.of(news.side.other)
    before.undo()
    took = table.position.cells().count(victim) < before.cells().count(victim)
    return "capture" if took else "move"
