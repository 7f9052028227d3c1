import pygame
import pytest


@pytest.fixture
def lab(window):
    window.click("Hill climbing")
    return window


def test_the_preset_climbs_steps_back_and_says_why_it_stopped(lab):
    assert "h = 17" in lab.text
    assert lab.frame.texts.count("12") == 8
    lab.press(pygame.K_RIGHT)
    assert "h falls from 17 to 12" in lab.text
    lab.press(pygame.K_SPACE)
    lab.wait_until(lambda: "stuck" in lab.text or "solved" in lab.text)
    lab.press(pygame.K_HOME)
    assert lab.screen.at == 0


def test_a_queen_is_dragged_within_its_column_or_moved_by_keys(lab):
    box = lab.find("problem").box
    lab.send(pygame.MOUSEBUTTONDOWN, pos=(box.x + 5, box.centery + 5), button=1)
    lab.hover((box.right, box.y - 50))
    lab.send(pygame.MOUSEBUTTONUP, pos=box.topright, button=1)
    assert lab.screen.steps[0].state == (0, 5, 6, 3, 4, 5, 6, 5)
    lab.app.controls.focus = "problem"
    lab.press(pygame.K_RIGHT, pygame.K_DOWN)
    assert lab.screen.steps[0].state[:2] == (0, 6)


def test_a_typed_puzzle_is_solved_or_called_unsolvable(lab):
    lab.click("problems 1")
    for tiles, words in (
        ("123 456 078", "solution: 2 moves"),
        ("213456780", "unsolvable"),
        ("1", "once"),
    ):
        lab.click("tiles")
        lab.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        lab.type(tiles)
        lab.settle()
        assert words in lab.text


def test_the_landscape_names_its_features_and_its_shoulder_stops_a_climb(lab):
    lab.click("method min-conflicts")
    lab.click("problems 2")
    lab.press(pygame.K_END)
    for words in ("Global maximum", "Local maximum", "Flat maximum", "Shoulder", "plateau"):
        assert words in lab.text


def test_many_runs_compare_the_methods(lab):
    lab.click("Run 10,000")
    lab.settle()
    rates = [each.success_rate for each in lab.app.popups.dialogs[0].found]
    assert rates[:2] == pytest.approx([0.14, 0.944], abs=0.025)
    assert f"{rates[-1]:.1%}" in lab.text
