"""The words and the sounds with which the table describes its game."""

from typing import NamedTuple

from plyground.games import Cell, Side
from plyground.play.controller import Event, GameController, Hint
from plyground.play.game_loop import Result, Termination
from plyground.play.session import Session
from plyground.players import parse_player
from plyground.players.bots import BOT
from plyground.records.formats.sgf.node import Node
from plyground.ui import captions, words
from plyground.ui.boards import view_for
from plyground.ui.i18n import _


def subtitle(session: Session) -> str:
    line = view_for(session.start.spec).describe()
    line += f" · {words.time_control(session.clock)}" if session.clock else ""
    if not session.is_series:
        return (
            f"{_('Coach')} · {line}" if session.is_coached and session.controller.humans else line
        )
    number, games = session.pairing.index + 1, session.series.games
    return _("game {number} of {games}").format(number=number, games=games) + " · " + line


def player_name(session: Session, side: Side) -> str:
    """The name of a side's player. In a series, two machines that are alike are A and B."""
    controller = session.controller
    if controller.humans == [side]:
        return _("You")
    if side in controller.humans:
        return side_name(controller, side)
    if session.is_series:
        return series_player_names(session)[side is not session.pairing.a_side]
    names = words.distinct_names([*map(controller.lineup.specs.__getitem__, Side)], session.start)
    return names[side is Side.SECOND]


def series_player_names(session: Session) -> tuple[str, str]:
    a, b = words.distinct_names([*map(parse_player, (session.a, session.b))], session.start)
    return (f"{a} A", f"{b} B") if a == b else (a, b)


def side_name(controller: GameController, side: Side) -> str:
    return view_for(controller.position.spec).side_name(side)


def move_name(controller: GameController, move: int) -> str:
    return words.move_name(controller.position, move)


def status(controller: GameController, side: Side) -> str:
    """The line on a side's card: what it does or did, and then its player's settings."""
    if side is controller.to_move:
        return _turn_status(controller, side)
    player = controller.lineup.specs[side]
    detail = words.player_detail(player, controller.position, has_clock=bool(controller.clock))
    return " · ".join(filter(None, (_last_action(controller, side), detail))) or _("Waiting")


def _last_action(controller: GameController, side: Side) -> str:
    if controller.is_over and controller.result is not None:
        if controller.result.winner is side:
            return _("Won")
        if controller.result.termination is Termination.RESIGNATION:
            return _("Resigned")
        if controller.result.termination is Termination.TIME:
            return _("Out of time")
        return _("Drew") if controller.result.winner is None else _("Lost")
    last = controller.tree.node
    if last.move is None or not (last.side is side or controller.is_counting):
        return ""
    if last.move == controller.position.pass_move:
        return _("Passed")
    played = _("Played {move}").format(move=move_name(controller, last.move))
    if (
        last.analysis
        and last.analysis.candidates
        and controller.lineup.specs[side].name == BOT.name
    ):
        score = round(last.analysis.candidates[0].score or 0, 2)
        played += " · " + _("value {score}").format(score=words.signed(score))
    return played


def _turn_status(controller: GameController, side: Side) -> str:
    if controller.is_hinting:
        return _("Looking for a hint…")
    if controller.awaits_human:
        return view_for(controller.position.spec).prompt(controller.position)
    if controller.must_pass:
        return _("No move: must pass")
    if controller.startup:
        return _("Starting…")
    if controller.is_start_cancelled:
        return _("Stopped")
    if controller.failed:
        return _("Stopped by an error")
    if controller.is_held:
        return _("Waiting")
    if controller.paused and not controller.is_thinking:
        return _("Paused")
    if not controller.tree.is_at_end:
        return _("To move")
    if controller.progress is None or not controller.progress.nodes:
        return _("Thinking…")
    return _("Thinking · {effort}").format(effort=words.effort(controller.progress))


class ResultText(NamedTuple):
    """The icon and the words on the card of a finished game."""

    icon: str
    headline: str
    how: str
    why: str
    """A line more, where the board alone would leave a newcomer wondering."""


def describe_result(session: Session, result: Result) -> ResultText:
    controller, winner, view = session.controller, result.winner, view_for(session.start.spec)
    why = "" if result.termination or result.count else view.why_over(controller.position)
    if session.is_series and session.is_over:
        why = _series_result(session)
    if winner is None:
        return ResultText("handshake", _("A draw"), "", why)
    how = "" if result.margin is None else view.margin_name(abs(result.margin))
    headline = captions.win_without_score(view, winner, result.termination)
    if controller.humans == [winner]:
        return ResultText("trophy", _("You win"), how, headline or why)
    headline = headline or _("{side} wins").format(side=side_name(controller, winner))
    return ResultText(
        "flag" if controller.humans == [winner.other] else "trophy", headline, how, why
    )


def _series_result(session: Session) -> str:
    score = session.series.score
    if score.wins == score.losses:
        return _("The series is drawn.")
    player = series_player_names(session)[score.wins < score.losses]
    return _("{player} wins the series.").format(player=player)


def why_not_now(controller: GameController) -> str:
    """The sentence that says why a click on the board does nothing."""
    if controller.is_over:
        return _("The game is over.")
    if not controller.tree.is_at_end:
        return _("This is an earlier position. Go forward, or play on from here.")
    return _("Wait for your turn.")


def announcement(event: Event, controller: GameController) -> str:
    """Words for what the board does not show by itself."""
    if isinstance(event, Hint):
        return _("Hint: {move}").format(move=move_name(controller, event.move))
    if not isinstance(event, Node) or not event.side or event.move != controller.position.pass_move:
        return ""
    name = side_name(controller, event.side)
    if not event.is_forced or view_for(controller.position.spec).may_pass:
        return _("{side} passes.").format(side=name)
    if controller.humans == [event.side]:
        return _("You have no move, so you pass.")
    return _("{side} has no move, and passes.").format(side=name)


def sound_of(event: Event, controller: GameController) -> str:
    if isinstance(event, Result):
        if event.winner is None or len(controller.humans) != 1:
            return "end"
        return "win" if event.winner in controller.humans else "loss"
    if not isinstance(event, Node) or event.move == controller.position.pass_move:
        return "notice"
    if event is not controller.tree.node or not (event.side and controller.position.moves):
        return "move"
    before, victim = controller.position.copy(), Cell.of(event.side.other)
    before.undo()
    took = controller.position.cells().count(victim) < before.cells().count(victim)
    return "capture" if took else "move"
