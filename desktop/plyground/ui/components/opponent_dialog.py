"""The dialog that replaces a player of a saved game, whose model, bot or engine is gone."""

from collections.abc import Callable
from dataclasses import dataclass

from plyground.errors import PlygroundError
from plyground.games import Side
from plyground.play.session import Session
from plyground.players import parse_player
from plyground.players.levels import ADAPTIVE
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.player_form import PlayerForm, launch_problem, nearest_valid_player
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Frame
from plyground.ui.kit.theme import GAP, PAD, SMALL
from plyground.ui.services.popups import Popups


@dataclass(eq=False)
class OpponentDialog(Dialog):
    title = N_("Choose another opponent")
    width = 640
    popups: Popups
    session: Session
    side: Side
    problem: str
    on_replaced: Callable[[], object]

    def __post_init__(self) -> None:
        start = self.session.start
        self._player = nearest_valid_player(view_for(start.spec).opponent, start)
        self._form = PlayerForm("opponent", start.copy, lambda: self._player, self._choose)

    def body(self, frame: Frame, column: Box) -> None:
        side = view_for(self.session.start.spec).side_name(self.side)
        text = _("{side} cannot play on. Choose who takes over, and the game goes on where it was.")
        frame.paragraph(text.format(side=side), column)
        column.take_top(GAP)
        frame.note(str(self.session.controller.lineup.specs[self.side]), column)
        frame.paragraph(self.problem, column, SMALL, frame.theme.danger)
        column.take_top(PAD)
        self._form.draw(frame, column, (ADAPTIVE.name,))

    def actions(self) -> list[Action]:
        can_play = not launch_problem(parse_player(self._player))
        return [Action(_("Continue"), self._go_on, None, can_play, primary=True, is_default=True)]

    def _choose(self, player: str) -> None:
        self._player = player

    def _go_on(self) -> None:
        self.popups.close()
        self.session.replace_player(self.side, self._player)
        self.on_replaced()


def ask_for_opponent(popups: Popups, session: Session, on_replaced: Callable[[], object]) -> bool:
    """Opens the dialog if a player of `session` cannot play on, and says whether it did."""
    for side in Side:
        try:
            session.controller.lineup.load(side, session.start)
            problem = launch_problem(session.controller.lineup.specs[side])
        except PlygroundError as error:
            problem = words.cause(error)
        if problem:
            popups.open(OpponentDialog(popups, session, side, problem, on_replaced))
            return True
    return False
