"""The end of a game of Go at the table."""

import dataclasses

import pygame
import pytest

from plyground.players import new_player

# Black has the E file and two stones behind it; White has the F file and a lost stone on A9.
FINISHED = "E9 F9 E8 F8 E7 F7 E6 F6 E5 F5 E4 F4 E3 F3 E2 F2 E1 F1 C7 A9 C3"


@pytest.fixture
def counting(start_game):
    def count(game="go"):
        window = start_game(game, moves=FINISHED)
        window.click("Pass")
        window.click("Pass")
        window.wait_until(lambda: "Total" in window.text)
        return window

    return count


def test_the_proposal_is_shown_and_accepted(counting):
    window = counting()
    assert "Black leads by 1.5 points" in window.text
    assert "Total 45 43.5" in window.text
    window.click("Accept")
    assert "Black wins by 1.5 points" in window.text


def test_japanese_rules_count_territory_and_prisoners(counting):
    window = counting("go:rules=japanese,komi=6.5")
    assert "Territory 34 27 Prisoners and dead stones 1 0" in window.text


def test_a_click_changes_a_groups_fate_and_another_changes_it_back(counting):
    window = counting()
    stone = window.position.parse_move("A9")
    window.click_cell(stone)
    assert "White leads by 33.5 points" in window.text
    window.click_cell(stone)
    assert "Black leads by 1.5 points" in window.text


def test_resuming_takes_the_passes_back(counting):
    window = counting()
    window.click("Resume play")
    window.play("B9")
    assert len(window.position.moves) == len(FINISHED.split()) + 1


def test_the_accepted_count_survives_a_look_back_but_not_a_new_move(counting):
    window = counting()
    window.click_cell(window.position.parse_move("A9"))
    window.press(pygame.K_a, pygame.K_HOME, pygame.K_END)
    assert "White wins by 33.5 points" in window.text
    window.click("Undo")
    assert "White leads by 33.5 points" in window.text
    window.press(pygame.K_HOME, pygame.K_END)
    assert "White leads by 33.5 points" in window.text
    window.click("Undo")
    window.play("B9")
    assert window.controller.result is None


def test_resuming_after_the_machines_pass_gives_the_person_the_move(start_game):
    window = start_game("go", "human", "mcts:sims=10", f"{FINISHED} pass")
    window.click("Pass")
    window.click("Resume play")
    assert window.controller.awaits_human


def test_two_machines_need_nobody_to_accept(start_game):
    window = start_game("go:size=5", "random", "random")
    window.wait_until(lambda: window.controller.is_over)
    assert window.controller.result.count is not None


def test_a_finished_game_opens_at_its_count_and_a_rematch_starts_afresh(start_game):
    window = start_game("go", moves=f"{FINISHED} pass pass")
    window.wait_until(lambda: "Total" in window.text)
    window.click("Accept")
    window.click("Rematch")
    assert not window.position.moves


@pytest.mark.parametrize("may_resign", [True, False])
def test_the_machine_resigns_only_if_it_may(start_game, monkeypatch, may_resign):
    kind = type(new_player("random"))
    think = kind.think
    monkeypatch.setattr(
        kind, "think", lambda *a, **k: dataclasses.replace(think(*a, **k), resign=True)
    )
    window = start_game("go", "human", "random")
    window.app.settings.change(may_resign=may_resign)
    window.play("E5")
    window.wait_until(lambda: window.controller.awaits_human or window.controller.is_over)
    assert ("You win Black wins the game by resignation" in window.text) == may_resign


def test_two_people_are_shown_the_moves_and_an_estimate_only_on_request(start_game):
    window = start_game("go", moves="E5")
    assert (bool(window.find("1 E5")), "Estimating…" in window.text) == (True, False)


@pytest.mark.parametrize("first", ["mcts:sims=10", "level:2"])
def test_the_machine_proves_its_case_by_capturing_what_is_disputed(start_game, first):
    window = start_game("go", first, "human", f"{FINISHED} pass pass")
    window.wait_until(lambda: window.controller.count)
    window.click_cell(stone := window.position.parse_move("A9"))
    window.click("Resume play")
    while not window.controller.is_counting:
        window.wait_until(lambda: window.controller.awaits_human or window.controller.is_counting)
        window.controller.play(window.position.pass_move)
    assert not window.position.cells()[stone]


def test_unsettled_stones_are_marked_with_the_offer_to_play_on(start_game):
    moves = "A3 A4 B3 B4 C3 C4 D3 D4 E3 D5 E4 pass E5 pass C1 pass pass"
    window = start_game("go:size=5", moves=moves)
    window.wait_until(lambda: "Total" in window.text)
    assert "Stones marked ? are not settled. Resume play" in window.text
    assert len(window.controller.unsettled) == 5
    window.click("Accept")
    assert not window.controller.unsettled


def test_under_tromp_taylor_rules_nothing_can_be_marked(counting):
    window = counting("go:rules=tromp-taylor")
    window.click_cell(window.position.parse_move("A9"))
    assert "White leads by 33.5 points" in window.text
    assert "every stone on the board is alive" in window.text


def test_under_aga_rules_whites_last_pass_is_made_for_it(counting):
    window = counting("go:rules=aga")
    assert window.position.moves[-3:] == [window.position.pass_move] * 3
    assert "Black leads by 1.5 points" in window.text
    window.click("Resume play")
    assert len(window.position.moves) == len(FINISHED.split())
