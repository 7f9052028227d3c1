"""What the table says, and sounds like, about the game."""

from typing import NamedTuple

from plyground.games import Cell, Side
from plyground.play.controller import GameController, Hint, News, Result
from plyground.play.line import Turn
from plyground.play.session import Session
from plyground.players import parse_player
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.i18n import _


def subtitle(session: Session) -> str:
    line = view_for(session.start.spec).describe()
    if not session.is_series:
        return line
    number, games = session.pairing.index + 1, session.series.games
    return _("game {number} of {games}").format(number=number, games=games) + " · " + line


def seat_name(session: Session, side: Side) -> str:
    """Who plays `side`. In a series, two machines of one kind are A and B."""
    controller = session.controller
    if controller.humans == [side]:
        return _("You")
    if side in controller.humans:
        return side_name(controller, side)
    if session.is_series:
        return rival_names(session)[side is not session.pairing.a_side]
    return words.player_name(controller.seats[side])


def rival_names(session: Session) -> tuple[str, str]:
    a, b = (words.player_name(parse_player(spec)) for spec in (session.a, session.b))
    return (f"{a} A", f"{b} B") if a == b else (a, b)


def side_name(controller: GameController, side: Side) -> str:
    return view_for(controller.position.spec).side_name(side)


def move_name(controller: GameController, move: int) -> str:
    return words.move_name(controller.position, move)


def status(controller: GameController, side: Side) -> str:
    """What `side` is doing, or did last, and how it plays. The least important part is last."""
    if side is controller.to_move:
        return _turn_status(controller, side)
    parts = [
        _deed(controller, side),
        words.player_detail(controller.seats[side], controller.position),
    ]
    return " · ".join(filter(None, parts)) or _("Waiting")


def _deed(controller: GameController, side: Side) -> str:
    if controller.is_over and controller.result is not None:
        if controller.result.winner is side:
            return _("Won")
        if controller.result.resigned:
            return _("Resigned")
        return _("Drew") if controller.result.winner is None else _("Lost")
    last = controller.line.last
    if last is None or not (last.side is side or controller.is_counting):
        return ""
    if last.move == controller.position.pass_move:
        return _("Passed")
    return _("Played {move}").format(move=move_name(controller, last.move))


def _turn_status(controller: GameController, side: Side) -> str:
    if controller.is_hinting:
        return _("Looking for a hint…")
    if controller.awaits_human:
        return _("Your turn")
    if controller.must_pass:
        return _("No move: must pass")
    if controller.failed:
        return _("Stopped by an error")
    if controller.paused and not controller.is_thinking:
        return _("Paused")
    if not controller.line.at_end:
        return _("To move")
    if controller.progress is None or not controller.progress.nodes:
        return _("Thinking…")
    return _("Thinking · {effort}").format(effort=words.effort(controller.progress))


class Verdict(NamedTuple):
    icon: str
    headline: str
    how: str
    why: str
    """A line more, where the board alone would leave a newcomer wondering."""


def verdict(session: Session, result: Result) -> Verdict:
    controller, winner, view = session.controller, result.winner, view_for(session.start.spec)
    why = "" if result.resigned or result.count else view.why_over(controller.position)
    if result.forfeited and winner is not None:
        why = _("{side} forfeited.").format(side=side_name(controller, winner.other))
    if session.is_series and session.is_over:
        why = _series_verdict(session)
    if winner is None:
        return Verdict("handshake", _("A draw"), "", why)
    how = ""
    if result.resigned:
        how = view.resignation_name()
        if not how and not why:
            why = _("{side} resigned.").format(side=side_name(controller, winner.other))
    elif result.margin is not None:
        how = view.margin_name(abs(result.margin))
    if controller.humans == [winner]:
        return Verdict("trophy", _("You win"), how, why)
    icon = "flag" if controller.humans == [winner.other] else "trophy"
    return Verdict(icon, _("{side} wins").format(side=side_name(controller, winner)), how, why)


def _series_verdict(session: Session) -> str:
    score = session.series.score
    if score.wins == score.losses:
        return _("The series is drawn.")
    player = rival_names(session)[score.wins < score.losses]
    return _("{player} wins the series.").format(player=player)


def why_not_now(controller: GameController) -> str:
    """Why a click on the board does nothing."""
    if controller.is_over:
        return _("The game is over.")
    if not controller.line.at_end:
        return _("This is an earlier position. Go forward, or play on from here.")
    return _("Wait for your turn.")


def announcement(news: News, controller: GameController) -> str:
    """Words for what the board does not show by itself."""
    if isinstance(news, Hint):
        return _("Hint: {move}").format(move=move_name(controller, news.move))
    if not isinstance(news, Turn) or news.move != controller.position.pass_move:
        return ""
    name = side_name(controller, news.side)
    if not news.forced:
        return _("{side} passes.").format(side=name)
    if controller.humans == [news.side]:
        return _("You have no move, so you pass.")
    return _("{side} has no move, and passes.").format(side=name)


def sound_of(news: News, controller: GameController) -> str:
    if isinstance(news, Result):
        if news.winner is None or len(controller.humans) != 1:
            return "end"
        return "win" if news.winner in controller.humans else "loss"
    if not isinstance(news, Turn) or news.move == controller.position.pass_move:
        return "notice"
    if news is not controller.line.last:
        return "move"
    before, victim = controller.position.copy(), Cell.of(news.side.other)
    before.undo()
    took = controller.position.cells().count(victim) < before.cells().count(victim)
    return "capture" if took else "move"
