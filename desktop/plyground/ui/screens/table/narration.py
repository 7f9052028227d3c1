"""What the table says, and sounds like, about the game."""

from plyground.games import Cell, Side
from plyground.play.line import Turn
from plyground.play.sitting import Sitting
from plyground.play.table import Hint, News, Result, Table
from plyground.players import SearchResult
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
    name = words.player_name(table.seats[side])
    if sitting.is_series and table.seats[side].name == table.seats[side.other].name:
        return f"{name} {'A' if side is sitting.pairing.a_side else 'B'}"
    return name


def side_name(table: Table, side: Side) -> str:
    return view_for(table.position.spec).side_name(side)


def move_name(table: Table, move: int) -> str:
    return _("Pass") if move == table.position.pass_move else table.position.format_move(move)


def status(table: Table, side: Side) -> str:
    """What `side` is doing, or did last."""
    if table.is_over and table.result is not None:
        if table.result.winner is side:
            return _("Won")
        if table.result.resigned:
            return _("Resigned")
        return _("Drew") if table.result.winner is None else _("Lost")
    if side is table.to_move:
        return _turn_status(table, side)
    parts = [words.player_limit(table.seats[side])]
    last = table.line.last
    if last is not None and (last.side is side or table.is_counting):
        played = _("played {move}").format(move=move_name(table, last.move))
        parts.append(_("passed") if last.move == table.position.pass_move else played)
    line = " · ".join(filter(None, parts)) or _("Waiting")
    return line[0].upper() + line[1:]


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
    if table.progress is None:
        return _("Thinking…")
    return _("Thinking · {effort}").format(effort=effort(table.progress))


def effort(thought: SearchResult) -> str:
    if thought.depth is None:
        return words.simulations(thought.nodes) if thought.candidates else _("at random")
    depth = _("depth {depth}").format(depth=thought.depth)
    return depth + " · " + _("{count} positions").format(count=words.figure(thought.nodes))


def verdict(sitting: Sitting, result: Result) -> tuple[str, str]:
    """A headline, and a line that says how."""
    table, winner = sitting.table, result.winner
    if winner is None:
        return _("A draw"), ""
    how = ""
    if result.resigned:
        how = _("by resignation")
    elif result.margin is not None:
        how = view_for(table.position.spec).margin_name(abs(result.margin))
    if table.humans == [winner]:
        return _("You win"), how
    return _("{side} wins").format(side=side_name(table, winner)), how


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
