import pytest

from plyground.games import Side, new_game
from plyground.play.controller import GameController
from plyground.play.lineup import Lineup
from plyground.records.tree import GameTree
from tests.play.helpers import ManualTasks


@pytest.fixture
def tasks():
    return ManualTasks()


@pytest.fixture
def start(tasks):
    """Makes a controller for a game, its two players and the moves so far."""

    def start_(game, first="human", second="human", moves=""):
        lineup = Lineup({Side.FIRST: first, Side.SECOND: second}, dict.fromkeys(Side, 1))
        return GameController(GameTree.from_position(new_game(game, moves)), lineup, tasks)

    return start_
