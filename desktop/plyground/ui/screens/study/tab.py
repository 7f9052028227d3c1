"""The base class of the study board's tabs."""

from collections.abc import Callable
from dataclasses import dataclass

from plyground.games import Position
from plyground.play.study import Study
from plyground.records.tree import GameTree
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Marks
from plyground.ui.boards.view import BoardView
from plyground.ui.kit import Box, Frame
from plyground.ui.services.popups import Popups
from plyground.ui.services.settings import SettingsStore


@dataclass(eq=False)
class StudyTab:
    """A tab of the side panel. Only the one that is shown draws on the board."""

    study: Study
    popups: Popups
    settings: SettingsStore
    play: Callable[[int], object]
    """Plays a move at the cursor, or tells the user why not."""

    @property
    def tree(self) -> GameTree:
        return self.study.tree

    @property
    def position(self) -> Position:
        return self.study.tree.position

    @property
    def view(self) -> BoardView:
        return view_for(self.position.spec)

    def draw(self, frame: Frame, column: Box) -> None:
        """Draws its content, taking its rows from the top of `column`."""
        raise NotImplementedError

    def marks(self, record: Marks) -> Marks:
        """What the board is to show, given the record's own marks. It is called after `draw`."""
        return record

    def choose(self, cell: int) -> None:
        """Handles a click on the board."""
        self.play(cell)

    def update(self) -> bool:
        """Works while the tab is shown, and says whether it has changed."""
        return False

    def hide(self) -> None:
        """Stops that work."""
