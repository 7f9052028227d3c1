from dataclasses import replace

import pytest

from plyground.errors import EngineError, ForfeitError, IllegalMoveError
from plyground.games import GAMES, Side, new_game
from plyground.play.controller import MOVE_DELAY, PASS_DELAY, Hint
from plyground.play.game_loop import Result, Termination, play_game
from plyground.players import StopFlag, new_player
from plyground.records.formats.sgf import markup
from tests.play.helpers import FORCED_PASS, WALLS, main_line, play, played, run, variations

GO = "go:size=5,komi=0.5"


class Scripted:
    """A machine that gives its answers in turn: a move's name, "resign", or an error to raise."""

    def __init__(self, *answers):
        self.answers = list(answers)

    def think(self, position, **_options):
        if isinstance(answer := self.answers.pop(0), Exception):
            raise answer
        result = new_player("random", seed=1).think(position)
        if answer == "resign":
            return replace(result, resign=True)
        return replace(result, move=position.parse_move(answer))


@pytest.fixture
def against(start):
    """A person as the first side, against a scripted machine."""

    def against_(game, *answers, moves=""):
        controller = start(game, "human", "random", moves)
        controller.lineup.machines[Side.SECOND] = Scripted(*answers)
        return controller

    return against_


@pytest.mark.parametrize("game", ["go:size=5", "othello:size=4", "isolation", "tictactoe"])
def test_two_machines_play_the_game_that_a_match_would(start, game):
    controller, position = start(game, "random", "mcts:sims=5"), new_game(game)
    run(controller)
    players = {Side.FIRST: new_player("random", 1), Side.SECOND: new_player("mcts:sims=5", 1)}
    result = play_game(position, players, StopFlag())
    assert (controller.position.moves, controller.result.text) == (position.moves, result.text)
    assert controller.events == [*controller.tree.main_line[1:], controller.result]
    assert all(node.analysis.move == node.move for node in controller.tree.main_line[1:])


@pytest.mark.parametrize(
    ("answer", "text", "fault"),
    [("resign", "W+R", ""), (ForfeitError("it hung"), "W+F", "it hung")],
)
def test_a_resignation_and_a_forfeit_end_a_game_as_in_a_match(start, answer, text, fault):
    controller = start("tictactoe", "random", "human")
    controller.lineup.machines[Side.FIRST] = Scripted(answer)
    run(controller)
    result = play_game(new_game("tictactoe"), {Side.FIRST: Scripted(answer)}, StopFlag())
    assert controller.events == [result]
    assert (result.text, result.fault, controller.can_undo) == (text, fault, False)


def test_a_machine_that_may_not_resign_plays_on(against):
    controller = against("tictactoe", "resign")
    controller.may_resign = False
    play(controller, "b2")
    assert (controller.result, controller.tree.cursor) == (None, 2)


def test_an_illegal_move_changes_nothing_even_at_an_earlier_position(start):
    controller = start("othello", moves="f5 d6")
    controller.seek(1)
    with pytest.raises(IllegalMoveError):
        controller.play(0)
    assert (played(controller), main_line(controller.tree)) == ("f5", "f5 d6")
    assert (controller.events, controller.was_helped) == ([], False)


def test_a_person_cannot_move_for_the_machine(start):
    controller = start("tictactoe", "random", "human")
    controller.play(0)
    assert played(controller) == ""


@pytest.mark.parametrize(
    ("game", "players", "moves", "delay"),
    [
        ("tictactoe", ("random", "human"), "", MOVE_DELAY),
        ("othello", ("human", "human"), FORCED_PASS, PASS_DELAY),
        ("othello", ("random", "human"), FORCED_PASS, PASS_DELAY),
        ("othello", ("random", "random"), FORCED_PASS, MOVE_DELAY),
    ],
)
def test_a_move_that_nobody_clicked_waits_to_be_seen(start, game, players, moves, delay):
    controller = start(game, *players, moves)
    for now in (0, 0, delay - 0.01):
        controller.update(now)
    assert controller.events == []
    assert controller.update(delay)
    assert controller.events == [controller.tree.node]


def test_undo_and_redo_cross_replies_and_forced_passes(against):
    controller = against("othello", "c5", moves=FORCED_PASS)
    run(controller)
    assert played(controller) == f"{FORCED_PASS} pass c5"
    controller.undo()
    run(controller)
    assert (played(controller), controller.was_helped) == ("c4 c3 c2 b2 e6 c1", True)
    controller.undo()
    controller.redo()
    assert played(controller) == "c4 c3 c2 b2 e6 c1"
    controller.redo()
    assert controller.tree.is_at_end


def test_there_is_nothing_to_undo_before_a_persons_first_move(start):
    controller = start("tictactoe", "random", "human")
    run(controller)
    controller.undo()
    assert (controller.can_undo, controller.was_helped, controller.tree.cursor) == (False, False, 1)


def test_undo_stops_the_search_for_a_reply(against, tasks):
    controller = against("tictactoe", "a1")
    controller.play(4)
    controller.update(0)
    assert controller.is_thinking
    controller.undo()
    assert not tasks.busy


def test_a_move_after_undo_becomes_the_game_and_the_old_moves_a_variation(against):
    controller = against("tictactoe", "a2", "b2", "c3")
    play(controller, "a1 b1")
    controller.undo()
    play(controller, "c1")
    assert main_line(controller.tree) == "a1 a2 c1 c3"
    controller.undo()
    assert variations(controller.tree) == ["c1 c3", "b1 b2"]


def test_the_same_move_after_undo_is_answered_anew_and_not_stored_twice(against):
    controller = against("tictactoe", "a2", "b2")
    play(controller, "a1")
    controller.undo()
    play(controller, "a1")
    controller.seek(1)
    assert (variations(controller.tree), len(controller.tree.root.children)) == (["b2", "a2"], 1)


def test_looking_at_a_variation_changes_nothing_until_one_plays_on(start):
    controller = start("tictactoe", moves="a1 a2 b1 b2 c1")
    controller.undo()
    play(controller, "c3")
    controller.seek(4)
    controller.follow(controller.tree.node.variations[1])
    run(controller)
    assert (controller.result, main_line(controller.tree)) == (None, "a1 a2 b1 b2 c3")
    controller.return_to_main_line()
    assert (played(controller), controller.tree.line[-1].move) == ("a1 a2 b1 b2", 8)
    controller.follow(controller.tree.node.variations[1])
    controller.play_on()
    assert (controller.result.winner, main_line(controller.tree)) == (Side.FIRST, "a1 a2 b1 b2 c1")


def test_the_machine_waits_at_an_earlier_position_until_asked_to_play_on(against):
    controller = against("tictactoe", "c3", moves="a1 a2")
    controller.seek(1)
    run(controller)
    assert (played(controller), controller.was_helped) == ("a1", False)
    controller.play_on()
    run(controller)
    assert (played(controller), controller.was_helped) == ("a1 c3", True)


def test_resigning_on_the_machines_turn_stops_it_and_can_be_undone(against, tasks):
    controller = against("tictactoe", "a1")
    controller.play(4)
    controller.update(0)
    controller.resign()
    assert (controller.result, tasks.busy) == (Result(Side.SECOND, Termination.RESIGNATION), False)
    controller.undo()
    run(controller)
    assert (controller.result, played(controller)) == (None, "b2 a1")


def test_undo_after_the_machine_resigns_takes_the_persons_move_back(against):
    controller = against("tictactoe", "resign")
    play(controller, "b2")
    controller.undo()
    assert (played(controller), controller.result.text, controller.is_over) == ("", "B+R", False)


def test_a_hint_is_the_best_move_and_lasts_until_the_next(start):
    controller = start("tictactoe", moves="a1 a2 b1 b2")
    controller.ask_hint()
    assert controller.is_hinting
    run(controller)
    assert (controller.hint, controller.events, controller.was_helped) == (2, [Hint(2)], True)
    play(controller, "c3")
    assert controller.hint is None


def test_move_now_ends_a_search_that_has_no_end(start):
    controller = start("go", "mcts:time=600", "human")
    controller.update(0)
    controller.move_now()
    run(controller)
    assert controller.tree.cursor == 1


def test_a_failed_search_is_reported_once_and_tried_again_on_request(against):
    controller = against("tictactoe", error := EngineError("it died"), "a1")
    play(controller, "b2")
    assert (controller.events[1:], controller.failed, controller.result) == ([error], True, None)
    controller.play_on()
    run(controller)
    assert (played(controller), controller.was_helped) == ("b2 a1", False)


def test_a_count_is_proposed_corrected_accepted_and_reopened(start):
    controller = start(GO, moves=WALLS)
    play(controller, "pass pass")
    assert (controller.is_counting, controller.count.outcome.margin) == (True, 4.5)
    controller.toggle_dead(controller.position.parse_move("D1"))
    controller.seek(0)
    assert (controller.is_counting, controller.count) == (False, None)
    controller.seek(99)
    controller.accept_count()
    assert controller.result.text == "B+24.5"
    assert set(markup.shapes(controller.snapshot().node, controller.position).values()) == {"TB"}
    controller.undo()
    assert (controller.is_counting, len(controller.count.dead)) == (True, 5)
    assert markup.shapes(controller.snapshot().node, controller.position) == {}


@pytest.mark.parametrize(("first", "left"), [("human", WALLS), ("random", f"{WALLS} pass")])
def test_play_resumes_before_the_persons_pass_and_is_no_help(start, first, left):
    controller = start(GO, first, "human", f"{WALLS} pass pass")
    controller.resume_play()
    assert (main_line(controller.tree), controller.awaits_human) == (left, True)
    assert not controller.was_helped


def test_when_the_proposal_fails_every_stone_is_alive(start, monkeypatch):
    monkeypatch.setattr(GAMES["go"].scorer, "assess", lambda _position: 1 / 0)
    controller = start(GO, moves=f"{WALLS} pass pass")
    run(controller)
    assert (list(map(type, controller.events)), controller.count.dead) == (
        [ZeroDivisionError],
        set(),
    )


def test_pause_step_and_resume(start):
    controller = start("tictactoe", "random", "random")
    controller.update(0)
    controller.pause()
    run(controller)
    assert controller.tree.cursor == 0
    for moves in (1, 2):
        controller.step()
        run(controller)
        assert controller.tree.cursor == moves
    controller.seek(0)
    controller.step()
    run(controller)
    assert (controller.tree.cursor, len(controller.tree.main_line)) == (1, 3)
    controller.resume()
    run(controller)
    assert (controller.is_over, controller.tree.has_variations) == (True, False)


def test_a_side_is_taken_over_and_handed_back(start):
    controller = start("tictactoe", "random", "minimax:depth=1")
    controller.pause()
    controller.take_over()
    play(controller, "b2")
    assert (controller.snapshot().info[:2], controller.tree.cursor) == (
        ("human", "minimax:depth=1"),
        2,
    )
    controller.hand_back()
    run(controller)
    assert (controller.is_over, controller.lineup.is_taken_over) == (True, False)
    assert controller.snapshot().info.first == "random"


def test_a_snapshot_has_the_whole_game_and_leaves_it_alone(start):
    controller = start("othello", "human", "random", "f5 d6")
    controller.resign()
    controller.seek(1)
    tree = controller.snapshot()
    tree.play(tree.position.parse_move("f6"))
    assert (main_line(tree), tree.to_record().info[:5]) == (
        "f5 d6",
        ("human", "random", "", "", "W+R"),
    )
    assert (played(controller), controller.tree.has_variations) == ("f5", False)
