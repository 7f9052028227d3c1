"""The settings, in their file and in the window."""

import errno
import json
import os
import subprocess
import sys

import pygame
import pytest

from plyground.ui.platform import sounds
from plyground.ui.services.settings import ProblemKind, Settings, SettingsFile, Setup

VERSION_1 = """{
  "version": 1, "language": "ko", "theme": "light", "text_size": 1.15, "sound": false,
  "motion": false, "may_resign": false, "full_screen": true, "speed": 4,
  "setups": {"go": {"game": "go:size=13", "playing": ["mcts:sims=500", "human"],
                    "watching": ["random", "minimax:depth=2"], "games": 10}}
}"""
SETUP = Setup("go:size=13", ("mcts:sims=500", "human"), ("random", "minimax:depth=2"), 10)
SETTINGS = Settings("ko", "light", 1.15, False, False, False, True, 4, {"go": SETUP})


@pytest.fixture
def file(tmp_path):
    return SettingsFile(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole(file, encoding):
    file.path.write_text(VERSION_1, encoding=encoding)
    assert file.load() == SETTINGS
    assert not file.problems


def test_what_is_saved_comes_back(file):
    file.save(SETTINGS)
    assert json.loads(file.path.read_text()) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00\xfe",
        b"[]",
        b"[" * 100_000,
        b'{"theme": "dark"}',
        b'{"version": "1"}',
        b'{"version": 1, "theme": "pink"}',
        b'{"version": 1, "setups": 3}',
        VERSION_1[:150].encode(),
        VERSION_1.replace("size=13", "size=99").encode(),
        VERSION_1.replace("go:size=13", "othello").encode(),
        VERSION_1.replace('"random", ', "").encode(),
        VERSION_1.replace('"games": 10', '"games": 0').encode(),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_damaged_file_is_set_aside(file, content):
    for number in (1, 2):
        file.path.write_bytes(content)
        assert file.load() == Settings()
        problem = file.problems.pop()
        assert problem.kind is ProblemKind.DAMAGED
        assert problem.path.name == f"settings.damaged-{number}.json"
        assert problem.path.read_bytes() == content


def test_a_newer_file_is_never_overwritten(file):
    file.path.write_text('{"version": 2}')
    file.load()
    file.save(SETTINGS)
    assert file.path.read_text() == '{"version": 2}'
    assert [problem.kind for problem in file.problems] == [ProblemKind.NEWER]


def test_a_failed_write_leaves_the_old_file(file, monkeypatch):
    def fill_the_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.save(SETTINGS)
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    file.save(Settings())
    assert file.load() == SETTINGS
    assert list(file.path.parent.glob("settings*")) == [file.path]
    assert file.problems[0].cause == "No space left on device"


def test_the_window_reports_a_damaged_file(open_window, tmp_path):
    (tmp_path / "settings.json").write_text("{")
    window = open_window()
    assert "damaged" in window.text
    window.click("Close")
    assert window.find("go play")


def test_a_folder_that_cannot_be_written_is_mentioned_once(open_window, tmp_path):
    (tmp_path / "file").touch()
    window = open_window(tmp_path / "file" / "folder")
    window.click("Mute")
    window.wait()
    assert "cannot be saved" in window.text
    window.click("Close")
    window.click("Sound on")
    window.click("tictactoe play")
    window.play("b2")
    assert len(window.position.moves) == 1


def test_theme_and_text_size_change_at_once_and_last(open_window):
    window = open_window()
    window.click("Settings")
    window.click("Light")
    window.click("Largest")
    window = open_window()
    assert min(window.app.display.surface.get_at((0, 0))[:3]) > 200
    assert window.frame.scale == pytest.approx(1.3)


def test_the_question_mark_lists_the_keys(window):
    window.send(pygame.KEYDOWN, key=pygame.K_MINUS, mod=pygame.KMOD_SHIFT, unicode="?")
    assert "Move the cursor" in window.text
    window.press(pygame.K_ESCAPE)
    assert "Move the cursor" not in window.text


def test_moves_make_sounds_unless_muted(start_game, monkeypatch):
    heard = []
    monkeypatch.setattr(sounds.SoundPlayer, "play", lambda _self, name: heard.append(name))
    window = start_game("go:size=5")
    window.play("A2 A1 B1 B1")
    window.click("Mute")
    window.play("E5")
    assert heard == ["move", "move", "capture", "refusal"]


def test_with_no_audio_device_sounds_are_skipped(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "there-is-none")
    speaker = sounds.SoundPlayer()
    speaker.play("move")
    speaker.close()
    assert not pygame.mixer.get_init()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_one_line_says_what_to_do():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "plyground"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert run.stderr.splitlines()[-1].startswith("plyground: there is no display")
    assert "Traceback" not in run.stderr
